import { locate } from "../paths.ts";
import { hasWildcard, mayClimb } from "./wildcards.ts";
import { type Arg, FOLDER_VARIABLES, UNKNOWN } from "./words.ts";

/**
 * Where the shell may be, since a `cd` can fail or be skipped. The likeliest is first, and `""` is the workspace.
 * One that a glob led to keeps its wildcards.
 */
export type Folders = readonly string[];

const ROOTED = /^(\/|~(\/|$))/;

const MAX_FOLDERS = 8;
const MAX_FOLDER_CHARACTERS = 1000;

/** Where a `cd` that works leads. */
export function enter(folders: Folders, target: Arg, workspace: string | null): Folders {
  const entered = folders.map((folder) => {
    const path = spell({ ...target, text: withStraysUnknown(target.text) }, folder);
    if (path.includes(UNKNOWN) || path.length > MAX_FOLDER_CHARACTERS) return UNKNOWN;
    const { inWorkspace } = locate(path, workspace);
    // A glob that leaves the workspace may lead back into it.
    const isGlob = target.kind !== "literal" && hasWildcard(target.text);
    return isGlob && (inWorkspace === undefined || mayClimb(target.text)) ? UNKNOWN : (inWorkspace ?? path);
  });
  // A folder that is not known may well be this one.
  return either(entered, entered.includes(UNKNOWN) ? folders : []);
}

export function either(likelier: Folders, others: Folders): Folders {
  if (likelier === others) return likelier;
  const all = [...new Set([...likelier, ...others])];
  return all.length > MAX_FOLDERS ? [...all.slice(0, MAX_FOLDERS - 1), UNKNOWN] : all;
}

/** The path that an argument names from a folder, with its `..` still in it. */
export function spell(arg: Arg, folder: string): string {
  const path = withStartExpanded(arg);
  return folder === "" || ROOTED.test(path) ? path : `${folder}/${path}`;
}

export function isRelative(arg: Arg): boolean {
  return !ROOTED.test(withStartExpanded(arg));
}

/**
 * A variable is known only as the whole first name of a path. Anywhere else its value matters, and may be empty, as in
 * `${TMPDIR}db`. Nor is it known what lies above the temporary folder.
 */
export function withStraysUnknown(path: string): string {
  const names = path.split("/");
  const [first = ""] = names;
  const meaning = FOLDER_VARIABLES.get(first);
  const start = meaning === undefined || (meaning === UNKNOWN && names.includes("..")) ? "" : first;
  return (
    start +
    path.slice(start.length).replace(/\$\{\w+\}/g, (text) => (FOLDER_VARIABLES.has(text) ? UNKNOWN : text))
  );
}

function withStartExpanded({ text }: Arg): string {
  const [first = ""] = text.split("/", 1);
  return meaningOf(first) + text.slice(first.length);
}

function meaningOf(segment: string): string {
  if (segment === "~+") return ".";
  if (segment === "~root") return "/root";
  if (/^~[-+\d]/.test(segment)) return UNKNOWN;
  if (/^~./.test(segment)) return `/home/${segment.slice(1)}`;
  return FOLDER_VARIABLES.get(segment) ?? segment;
}
