import { ErrorLines } from "../tools/bash/error-lines.ts";
import { lastBytes, shorten } from "../tools/clip.ts";

const LINE_BYTES = 300;
const LINES_OF_A_FAILURE = 18;
const NOISE =
  /^\s*(?:$|duration_ms:|(?:at |async )?.*\(node:\S+\)$|=== (?:RUN|PAUSE|CONT)|--- PASS|ok \d+ |[✓✔] )/;

/** As much of a check's output as fits, starting from where it speaks of `failures`, and ending with its summary. */
export function failingPart(output: string, failures: readonly string[], bytes: number): string {
  if (Buffer.byteLength(output) <= bytes) return output;
  const lines = output
    .split("\n")
    .map((line) => shorten(line, LINE_BYTES))
    .filter((line) => !NOISE.test(line));
  const text = lines.join("\n");
  if (Buffer.byteLength(text) <= bytes) return text;

  const room = Math.floor(bytes * 0.75);
  const errors = new ErrorLines(1, room * 4);
  errors.add(`${text}\n`);
  // Enough for every line that could fit, with no search for each of thousands of failures.
  const titles = failures.slice(0, 20).map((name) => name.split(/::| [>›] /).at(-1) ?? name);
  const wanted = [
    ...lines.flatMap((line, at) => (titles.some((title) => line.includes(title)) ? stretchFrom(at) : [])),
    ...errors.found.map(({ number }) => number - 1),
  ];
  const kept = new Set<number>();
  let used = 0;
  for (const at of new Set(wanted.filter((place) => place < lines.length))) {
    const size = Buffer.byteLength(`${lines[at]}\n…\n`);
    if (used + size > room) break;
    used += size;
    kept.add(at);
  }
  const shown = [...kept].sort((a, b) => a - b).map((at) => `${lines[at]}\n${kept.has(at + 1) ? "" : "…\n"}`);
  const rest = bytes - Buffer.byteLength(shown.join(""));
  return shown.join("") + lastBytes(text, rest).replace(/^.*\n/, "");
}

function stretchFrom(at: number): number[] {
  return Array.from({ length: LINES_OF_A_FAILURE }, (_, offset) => at + offset);
}
