import type { Effect, PathEffect } from "./effects.ts";
import { isRelative } from "./folders.ts";
import type { Arg } from "./words.ts";

const TILDES = new Map([
  ["~", "HOME"],
  ["~+", "PWD"],
  ["~-", "OLDPWD"],
]);

/**
 * Marks the paths that could be anywhere because the line sets a variable that they are reckoned from, as in
 * `HOME=db; rm ~/a`, or gives it a fallback. Order is ignored, since a loop or a function may run them after it.
 */
export function withRedefinitions(effects: Effect[]): Effect[] {
  const variables = effects.filter((effect) => effect.kind === "variable");
  const fallbacks = effects.filter((effect) => effect.kind === "fallback");
  const names = new Set([...variables, ...fallbacks].map(({ name }) => name));
  const searchesFolders = variables.some(({ name, value }) => name === "CDPATH" && value !== "");
  const isAdrift = ({ arg, role }: PathEffect): boolean =>
    variablesIn(arg.text).some((name) => names.has(name)) ||
    (role === "folder" && searchesFolders && isSearchedFor(arg));
  const losesFolder = effects.some(
    (effect) => effect.kind === "path" && effect.role === "folder" && isAdrift(effect),
  );
  return effects.map((effect) =>
    effect.kind === "path" && (isAdrift(effect) || (losesFolder && isRelative(effect.arg)))
      ? { ...effect, isAdrift: true }
      : effect,
  );
}

/** `cd` does not look in `CDPATH` for a folder that starts with `.` or `..`. */
function isSearchedFor(folder: Arg): boolean {
  return isRelative(folder) && !/^\.\.?(?:\/|$)/.test(folder.text);
}

function variablesIn(path: string): string[] {
  const [first = ""] = path.split("/", 1);
  return [TILDES.get(first), ...path.matchAll(/(?<=\$\{)\w+(?=\})/g)].flatMap((name) => name ?? []);
}
