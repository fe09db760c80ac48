import { BYTES_PER_TOKEN } from "../../context/window-share.ts";

/** A diff may fill a quarter of the window. The rest is for reading files and thinking. */
export function roomForDiff(window: number): number {
  return Math.min(Math.floor((window * BYTES_PER_TOKEN) / 4), 120_000);
}

/** Cuts a patch into parts of at most `room` characters, between files where it can. No line is left out. */
export function splitPatch(patch: string, room: number): string[] {
  const files = patch.split(/(?<=\n)(?=diff --git )/).filter(Boolean);
  return pack(
    files.flatMap((file) => piecesOf(file, room)),
    room,
  );
}

/** Each piece has the file's name on top. */
function piecesOf(file: string, room: number): string[] {
  const [title = "", ...lines] = numbered(file.replace(/\n$/, "").split("\n"));
  const left = Math.max(room - title.length, 80);
  const pieces = pack(
    lines.flatMap((line) => line.match(new RegExp(`.{1,${left}}`, "gs")) ?? []),
    left,
  );
  return pieces.map((piece) => title + piece);
}

/** Models miscount from a hunk's header, so each line of the new file is given its number. */
function numbered(lines: string[]): string[] {
  let next: number | undefined;
  return lines.map((line) => {
    const start = /^@@ -\S+ \+(\d+)/.exec(line)?.[1];
    if (start !== undefined) next = Number(start);
    if (next === undefined || start !== undefined) return `${line}\n`;
    return /^[-\\]/.test(line) ? `\t${line}\n` : `${next++}\t${line}\n`;
  });
}

function pack(texts: string[], room: number): string[] {
  const packed: string[] = [];
  for (const text of texts) {
    const last = packed.at(-1);
    if (last !== undefined && last.length + text.length <= room) packed[packed.length - 1] = last + text;
    else packed.push(text);
  }
  return packed;
}
