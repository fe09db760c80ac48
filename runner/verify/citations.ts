import { realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { Lines } from "../journal/tool-result.ts";
import { isInside } from "../workspace/bounds.ts";
import { ifReadable } from "../workspace/readable.ts";
import { isCode } from "./paths.ts";
import type { Project } from "./project.ts";

export interface Citation {
  text: string;
  /** Why it is no evidence. */
  fault?: string;
}

/** `path:12`, `path:12-20` or `path#L12`. In backticks, the path may have spaces. */
const CITATION =
  /(?:(?<=`)([^`\n:]{1,300})|(?<![^\s`'"(*<,;[])([^\s`'"()*<>,;:#[](?:(?!\]\()[^\s`'"*<>,;:#]){0,300}))`?(?::|#L)(\d+)(?:[-–]L?(\d+))?/g;

/** Tells an invented file from `localhost:3000` or `12:30`. */
const LOOKS_LIKE_FILE = /^\S*(?:\/[^/]*\.[a-z]\w*|\.(?:md|txt|json|toml|ya?ml|html|css|sql))$/i;

export function checkCitations(answer: string, project: Project, read: readonly Lines[]): Citation[] {
  const citations = [...answer.matchAll(CITATION)].flatMap(([, quoted, bare, first, last = first]) => {
    const name = quoted ?? bare ?? "";
    const text = `${name}:${first === last ? first : `${first}-${last}`}`;
    const path = fileMeant(name, project, read);
    if (path === undefined)
      return isCode(name) || LOOKS_LIKE_FILE.test(name) ? [{ text, fault: "is no file in the project" }] : [];
    return [{ text, fault: faultIn({ path, first: Number(first), last: Number(last) }, project, read) }];
  });
  return [...new Map(citations.map((citation) => [citation.text, citation])).values()];
}

/** The end of a path will do, if only one file that was read has it. */
function fileMeant(name: string, { root }: Project, read: readonly Lines[]): string | undefined {
  const matches = new Set(read.map(({ path }) => path).filter((path) => path.endsWith(`/${name}`)));
  const real = name.includes("\0") ? undefined : ifReadable(() => realpathSync(resolve(root, name)));
  const path = real ?? (matches.size === 1 ? [...matches][0] : undefined);
  return path !== undefined && isInside(root, path) ? path : undefined;
}

function faultIn({ path, first, last }: Lines, project: Project, read: readonly Lines[]): string | undefined {
  const stretches = read.filter((lines) => lines.path === path).sort((a, b) => a.first - b.first);
  const firstUnread = stretches.reduce(
    (next, lines) => (lines.first <= next ? Math.max(next, lines.last + 1) : next),
    first,
  );
  // Unknown for a file that is too large to hold.
  const length = project.text(relative(project.root, path)).match(/[^\n]*\n|[^\n]+$/g)?.length;
  if (length !== undefined && (first < 1 || last < first || last > length))
    return `is not in the file, whose last line is ${length}`;
  return first <= last && last < firstUnread ? undefined : "was not read in this run";
}
