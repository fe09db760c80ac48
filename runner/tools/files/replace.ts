import { ToolError } from "../../loop/tool.ts";
import { countNewlines } from "../clip.ts";
import { exactMatches, looseMatches, type Match } from "./matches.ts";
import { describeNearest } from "./nearest.ts";
import { CHUNK_BYTES } from "./regular-file.ts";
import { type LineEnding, lineEndingOf } from "./text-file.ts";

export interface Edit {
  old_string: string;
  new_string: string;
  replace_all?: boolean | undefined;
}

export interface Edited {
  text: string;
  /** Such as "lines 3, 9". */
  where: string;
  /** Whether whitespace had to be overlooked. */
  loose: boolean;
}

const MOST_LINES_NAMED = 20;

/** Matches against the text as the model sees it, and changes only the characters that differ. */
export function replaceText(original: string, edit: Edit, { isRead = true } = {}): Edited {
  const ending = lineEndingOf(original) ?? "\n";
  const asSeen = (text: string): string =>
    text.toWellFormed().replace(ending === "\r" ? /\r/g : /\r\n/g, "\n");
  const [view, before, after] = [asSeen(original), asSeen(edit.old_string), asSeen(edit.new_string)];
  if (before === "" && view !== "") {
    throw new ToolError(
      "old_string is empty. Give the text to replace, or use write_file to replace the whole file.",
    );
  }
  if (before === after)
    throw new ToolError("old_string and new_string are the same. Put the changed text in new_string.");

  const exact = exactMatches(view, before, after);
  const found = exact.length > 0 ? exact : looseMatches(view, before, after);
  if (found.length === 0) {
    const guessed = isRead ? "" : ", which you have not read. Call read_file first";
    throw new ToolError(`old_string is not in the file${guessed}. ${describeNearest(view, before)}`);
  }
  if (found.length > 1 && !edit.replace_all) {
    throw new ToolError(
      `old_string matches ${found.length} places, at ${nameLines(view, found)}. Add neighbouring lines to pick one, or set replace_all.`,
    );
  }
  const matches = withoutOverlaps(found);
  if (matches.length * (after.length - before.length) > CHUNK_BYTES) {
    throw new ToolError("That would make the file too large to edit. Use bash, with sed or a script.");
  }
  const text = splice(
    original,
    matches.map((match) => narrow(view, match)),
    ending,
  );
  if (text === original) {
    throw new ToolError(
      "The edit changes nothing. To change whitespace, copy old_string exactly from read_file.",
    );
  }
  return { text, where: nameLines(view, matches), loose: exact.length === 0 };
}

function withoutOverlaps(matches: Match[]): Match[] {
  const kept: Match[] = [];
  for (const match of matches) if (match.start >= (kept.at(-1)?.end ?? 0)) kept.push(match);
  return kept;
}

/** Leaves out the unchanged start and end, which so keep their stray bytes and odd line endings. */
function narrow(view: string, { start, end, replacement }: Match): Match {
  const most = Math.min(end - start, replacement.length);
  let head = 0;
  while (head < most && view[start + head] === replacement[head]) head++;
  let tail = 0;
  while (head + tail < most && view[end - 1 - tail] === replacement.at(-1 - tail)) tail++;
  return {
    start: start + head,
    end: end - tail,
    replacement: replacement.slice(head, replacement.length - tail),
  };
}

/** The matches count a CRLF as one character, so the two texts are walked side by side. */
function splice(original: string, matches: Match[], ending: LineEnding): string {
  let inView = 0;
  let inOriginal = 0;
  const advanceTo = (offset: number): number => {
    for (; inView < offset; inView++) inOriginal += original.startsWith("\r\n", inOriginal) ? 2 : 1;
    return inOriginal;
  };
  const parts = matches.map(({ start, end, replacement }) => {
    const kept = original.slice(inOriginal, advanceTo(start));
    advanceTo(end);
    return kept + replacement.replaceAll("\n", ending);
  });
  return parts.join("") + original.slice(inOriginal);
}

function nameLines(view: string, matches: Match[]): string {
  const named = matches
    .slice(0, MOST_LINES_NAMED)
    .map(({ start }) => countNewlines(view.slice(0, start)) + 1);
  const lines = [...new Set(named)];
  return `${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")}${matches.length > named.length ? " and more" : ""}`;
}
