import { reindent } from "./reindent.ts";

export interface Match {
  start: number;
  end: number;
  replacement: string;
}

/** Overlapping ones too: "aa" is ambiguous in "aaa". */
export function exactMatches(text: string, before: string, after: string): Match[] {
  if (before === "") return [{ start: 0, end: 0, replacement: after }];
  const matches: Match[] = [];
  for (let start = text.indexOf(before); start !== -1; start = text.indexOf(before, start + 1)) {
    matches.push({ start, end: start + before.length, replacement: after });
  }
  return matches;
}

/** Runs of whole lines that differ from `before` in whitespace only. */
export function looseMatches(text: string, before: string, after: string): Match[] {
  if (before.trim() === "") return [];
  const endsLine = before.endsWith("\n");
  const oldLines = (endsLine ? before.slice(0, -1) : before).split("\n");
  const wanted = oldLines.map(squash);
  const lines = text.split("\n");
  // Most lines of a large file lack the longest word, and need not be squashed.
  const words = wanted.map((expected) => expected.split(" ").reduce((a, b) => (b.length > a.length ? b : a)));
  const squashed: string[] = [];
  const isLike = (index: number, offset: number): boolean => {
    const line = lines[index];
    if (line === undefined || !line.includes(words[offset] ?? "")) return false;
    squashed[index] ??= squash(line);
    return squashed[index] === wanted[offset];
  };
  const usesTabs = text.includes("\n\t");

  const matches: Match[] = [];
  let start = 0;
  for (const [index, line] of lines.entries()) {
    if (wanted.every((_, offset) => isLike(index + offset, offset))) {
      const fileLines = lines.slice(index, index + wanted.length);
      const end = start + fileLines.join("\n").length;
      const replacement = reindent({ fileLines, oldLines, newLines: after.split("\n"), usesTabs }).join("\n");
      // A last line that had no newline gains none.
      if (endsLine && end === text.length)
        matches.push({ start, end, replacement: replacement.replace(/\n$/, "") });
      else matches.push({ start, end: endsLine ? end + 1 : end, replacement });
    }
    start += line.length + 1;
  }
  return matches;
}

export function squash(line: string): string {
  return line.trim().replace(/\s+/g, " ");
}
