import type { Effect, PathEffect } from "./effects.ts";
import { isRelative } from "./folders.ts";

/**
 * Marks the paths that could be anywhere because the line sets a variable that they are reckoned from, as in
 * `HOME=db; rm ~/a`. Order is ignored, since a loop or a function may run them after it.
 */
export function withRedefinitions(effects: Effect[]): Effect[] {
  const names = new Set<string | undefined>(
    effects.flatMap((effect) => (effect.kind === "variable" ? [effect.name] : [])),
  );
  const startsAnywhere = ({ arg, role }: PathEffect): boolean =>
    names.has(variableAtStart(arg.text)) || (role === "folder" && names.has("CDPATH") && isRelative(arg));
  const losesFolder = effects.some(
    (effect) => effect.kind === "path" && effect.role === "folder" && startsAnywhere(effect),
  );
  return effects.map((effect) =>
    effect.kind === "path" && (startsAnywhere(effect) || (losesFolder && isRelative(effect.arg)))
      ? { ...effect, isAdrift: true }
      : effect,
  );
}

function variableAtStart(path: string): string | undefined {
  if (/^~\+(?:\/|$)/.test(path)) return "PWD";
  return /^~(?:\/|$)/.test(path) ? "HOME" : /^\$\{(\w+)\}/.exec(path)?.[1];
}
