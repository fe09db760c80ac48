import * as z from "zod";

/** The names along a path. In a glob, they may have wildcards. */
export type Names = readonly string[];

const MAX_ALTERNATIVES = 64;
const TOO_MANY = `its braces stand for over ${MAX_ALTERNATIVES} globs`;

/** The first list in braces that has no other inside it. */
const LIST = /(?<!\\)\{((?:\\.|[^\\{},])*,(?:\\.|[^\\{}])*)\}/s;

/** An escaped character, a set in brackets, or any other character. */
const TOKEN = /\\.|\[[!^]?.[^[\]]*\]|./gsu;

/** `!(a)`, `?(a)`, `(a|b)`, `{1..3}` and `[[:digit:]]`, which would be taken for plain text and so never match. */
export const SHELL_ONLY = /(?<!\\)(?:[!@?*+]\(|\([^()|]*\||\{\w+\.\.\w+\})|\[:[a-z]+:\]/;

export const Glob = z
  .string()
  .min(1)
  .max(1000, { abort: true })
  .refine((glob) => !SHELL_ONLY.test(glob), "a glob has only *, **, ?, [a-z] and {a,b}")
  .refine((glob) => expand(glob) !== undefined, TOO_MANY);

/** Whether a glob names a path, or a folder that it lies in. */
export function globNames(glob: string, path: string, { anyCase }: { anyCase: boolean }): boolean {
  const fold = (text: string): string => (anyCase ? text.toLowerCase() : text);
  const names = fold(path).split("/");
  return readGlob(fold(glob)).some((wanted) => leadsTo(wanted, names, matchesName));
}

/** The names of each glob that its braces stand for. With no names, one stands for the whole workspace. */
export function readGlob(glob: string): Names[] {
  const globs = expand(glob);
  if (globs === undefined) throw new Error(`The glob ${glob} cannot be used: ${TOO_MANY}.`);
  return globs.map((one) =>
    one
      // People write `**.sql` for `**/*.sql`.
      .replace(/(?<=^|\/)\*\*(?=[^*/])/g, "**/*")
      .split("/")
      // An absolute path starts with an empty name.
      .filter((name, place) => name !== "." && (name !== "" || place === 0)),
  );
}

/** Whether a path starts with what a glob wants. No wildcard stands for `..`. */
export function leadsTo(wanted: Names, names: Names, matches: typeof matchesName): boolean {
  return !names.includes("..") && fits([...wanted, "**"], names, { gap: "**", matches });
}

/** Brackets are read both ways, since folders such as `[id]` are common. */
export function matchesName(wanted: string, name: string): boolean {
  if (wanted === name) return true;
  if (name === "" || !/[*?[\\]/.test(wanted)) return false;
  const readings = wanted.includes("[") ? [wanted, wanted.replace(/\\?\[/g, "\\[")] : [wanted];
  return readings.some((one) => fits(one.match(TOKEN) ?? [], [...name], { gap: "*", matches: matchesToken }));
}

/**
 * A `gap` stands for any number of items. Only the last one passed is ever widened, so no pattern makes this slow;
 * a regular expression made from `*a*a*a*a*a*b` would take minutes over one file name.
 */
function fits(
  pattern: Names,
  items: Names,
  { gap, matches }: { gap: string; matches: typeof matchesName },
): boolean {
  let [place, at] = [0, 0];
  let lastGap: { place: number; end: number } | undefined;
  for (let item = items[0]; item !== undefined; item = items[at]) {
    const wanted = pattern[place];
    if (wanted === gap) lastGap = { place: ++place, end: at };
    else if (wanted !== undefined && matches(wanted, item)) [place, at] = [place + 1, at + 1];
    else if (lastGap) [place, at] = [lastGap.place, ++lastGap.end];
    else return false;
  }
  return pattern.slice(place).every((wanted) => wanted === gap);
}

function matchesToken(token: string, character: string): boolean {
  if (token === "?" || token === character) return true;
  if (token.startsWith("\\")) return token.slice(1) === character;
  const [, negated, members] = /^\[([!^]?)(.+)\]$/s.exec(token) ?? [];
  if (members === undefined) return false;
  const isMember = [...members.matchAll(/\\?(.)(?:-(.))?/gsu)].some(
    ([, first = "", last = first]) => first <= character && character <= last,
  );
  return isMember !== Boolean(negated);
}

/** Undefined if there are too many. */
function expand(glob: string): string[] | undefined {
  const globs = new Set([glob]);
  for (const one of globs) {
    const list = LIST.exec(one);
    if (list === null) continue;
    globs.delete(one);
    const [before, after] = [one.slice(0, list.index), one.slice(list.index + list[0].length)];
    for (const choice of list[1]?.split(/(?<!\\),/) ?? []) globs.add(before + choice + after);
    if (globs.size > MAX_ALTERNATIVES) return undefined;
  }
  return [...globs];
}
