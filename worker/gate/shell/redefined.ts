import type { Effect, PathEffect } from "./effects.ts";
import { isRelative } from "./folders.ts";

const TILDES = new Map([
  ["~", "HOME"],
  ["~+", "PWD"],
  ["~-", "OLDPWD"],
]);

/**
 * Marks the paths that could be anywhere because the line sets a variable that they are reckoned from, as in
 * `HOME=db; rm ~/a`. Order is ignored, since a loop or a function may run them after it.
 */
export function withRedefinitions(effects: Effect[]): Effect[] {
  const names = new Set(effects.flatMap((effect) => (effect.kind === "variable" ? [effect.name] : [])));
  const isAdrift = ({ arg, role }: PathEffect): boolean =>
    variablesIn(arg.text).some((name) => names.has(name)) ||
    (role === "folder" && names.has("CDPATH") && isRelative(arg));
  const losesFolder = effects.some(
    (effect) => effect.kind === "path" && effect.role === "folder" && isAdrift(effect),
  );
  return effects.map((effect) =>
    effect.kind === "path" && (isAdrift(effect) || (losesFolder && isRelative(effect.arg)))
      ? { ...effect, isAdrift: true }
      : effect,
  );
}

function variablesIn(path: string): string[] {
  const [first = ""] = path.split("/", 1);
  return [TILDES.get(first), ...path.matchAll(/(?<=\$\{)\w+(?=\})/g)].flatMap((name) => name ?? []);
}
