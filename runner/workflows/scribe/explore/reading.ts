import { relative } from "node:path";
import { linesShown, type Witness } from "../evidence.ts";
import type { Notes } from "../notes/schema.ts";

/** A file can be mapped once this many of its lines have been shown, or all of a shorter one. */
export const LINES_TO_OPEN = 20;

/** Adds what this run has been shown to what earlier ones were. */
export function recordReading(draft: Notes, witness: Witness): void {
  const { source, shown } = witness;
  const [opened, read] = [new Set(draft.opened), new Set(draft.read)];
  for (const path of new Set(shown.map((lines) => relative(source.root, lines.path)))) {
    if (!source.significant.has(path)) continue;
    const [seen, { length }] = [linesShown(path, witness).size, source.linesOf(path)];
    if (seen >= Math.min(LINES_TO_OPEN, length)) opened.add(path);
    if (seen >= length) read.add(path);
  }
  draft.opened = [...opened].sort();
  draft.read = [...read].sort();
}
