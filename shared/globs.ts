import * as z from "zod";

/** The names along a path. In a glob, they may have wildcards. */
export type Names = readonly string[];

const MAX_ALTERNATIVES = 64;
const TOO_MANY = `its braces stand for over ${MAX_ALTERNATIVES} globs`;

/** An escaped character, or a set in brackets. */
const UNIT = /\\.|\[[!^]?(?:\\.|[^\\/])(?:\\.|[^[\]\\/])*\]/su;
const TOKEN = new RegExp(`${UNIT.source}|.`, "gsu");
const LIST_MARK = new RegExp(`${UNIT.source}|[{,}]`, "gsu");

/** What other matchers give a meaning to. Here it would be taken for plain text, and so never match. */
const MISREAD: [pattern: RegExp, fault: string][] = [
  // `!(a)`, `?(a)`, `(a|b)`, `{1..3}` and `[[:digit:]]`
  [
    /[!@?*+]\(|\([^()|]*\||\{-?\w+(\.\.-?\w+){1,2}\}|\[:[a-z]+:\]/,
    "a glob has only *, **, ?, [a-z] and {a,b}",
  ],
  [/^!/, 'a glob cannot be negated; write "\\!" for a name that starts with "!"'],
  [
    /\[[^[\]]*\/[^[\]]*\]|\[[^[\]/]+\[[^[\]/]*\]/,
    'a set in brackets cannot hold "/", and needs "\\[" for "["',
  ],
  [/\{[^{}]*$/, 'a "{" is not closed; write "\\{" for the character itself'],
];

export const Glob = z
  .string()
  .min(1)
  .max(1000, { abort: true })
  .superRefine((glob, context) => {
    const fault = faultOfGlob(glob);
    if (fault) context.addIssue(fault);
  });

/** Why a glob would not match what its author means. */
export function faultOfGlob(glob: string): string | undefined {
  const unescaped = glob.replace(/\\./gs, "_");
  const [, fault] = MISREAD.find(([pattern]) => pattern.test(unescaped)) ?? [];
  return fault ?? (expand(glob) ? undefined : TOO_MANY);
}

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
  return globs
    .filter((one) => one !== "")
    .map((one) =>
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
  const isMember = [...members.matchAll(/\\?(.)(?:-\\?(.))?/gsu)].some(
    ([, first = "", last = first]) => first <= character && character <= last,
  );
  return isMember !== Boolean(negated);
}

/** Undefined if there are too many. */
function expand(glob: string): string[] | undefined {
  const globs = new Set([glob]);
  for (const one of globs) {
    const choices = expandFirstList(one);
    if (choices === undefined) continue;
    globs.delete(one);
    for (const choice of choices) globs.add(choice);
    if (globs.size > MAX_ALTERNATIVES) return undefined;
  }
  return [...globs];
}

/** A glob for each choice of the first list to close. Braces with no comma of their own are plain text. */
function expandFirstList(glob: string): string[] | undefined {
  if (!glob.includes(",")) return undefined;
  // For each open brace, where it and its commas are.
  const open: number[][] = [];
  for (const { 0: token, index } of glob.matchAll(LIST_MARK)) {
    if (token === "{") open.push([index]);
    if (token === ",") open.at(-1)?.push(index);
    const marks = token === "}" ? open.pop() : undefined;
    if (marks === undefined || marks.length === 1) continue;
    const [before, after] = [glob.slice(0, marks[0]), glob.slice(index + 1)];
    return marks.map((mark, place) => before + glob.slice(mark + 1, marks[place + 1] ?? index) + after);
  }
  return undefined;
}
