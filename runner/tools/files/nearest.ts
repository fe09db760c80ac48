import { distance } from "fastest-levenshtein";
import { shorten } from "../clip.ts";
import { squash } from "./matches.ts";
import { numbered } from "./page.ts";

const MOST_LINES_SHOWN = 30;
const MOST_LINES_COMPARED = 8;
const LONGEST_COMPARED = 160;
const MOST_LINES_SEARCHED = 50_000;
const LEAST_LIKENESS = 0.4;

/** Shows the model the lines that it most likely meant. */
export function describeNearest(text: string, wanted: string): string {
  const lines = text.split("\n", MOST_LINES_SEARCHED);
  const wantedLines = wanted.trim().split("\n");
  const probes = wantedLines.slice(0, MOST_LINES_COMPARED).map(comparable);
  const candidates = lines.map(comparable);

  let best = { index: -1, score: LEAST_LIKENESS * probes.filter(Boolean).length };
  for (const index of candidates.keys()) {
    const score = probes.reduce(
      (sum, probe, offset) => sum + likeness(probe, candidates[index + offset] ?? ""),
      0,
    );
    if (score > best.score) best = { index, score };
  }
  if (best.index === -1) return "Nothing in it comes close. Copy the text exactly as read_file shows it.";

  const shown = lines
    .slice(best.index, best.index + Math.min(wantedLines.length, MOST_LINES_SHOWN))
    .map((line, offset) => numbered(best.index + offset + 1, shorten(line, 500)));
  return `The nearest text is below. Copy it exactly, without the line numbers.\n${shown.join("\n")}`;
}

function comparable(line: string): string {
  return squash(line).slice(0, LONGEST_COMPARED);
}

/** From 0 to 1. Being part of a longer line costs a probe only a little. */
function likeness(probe: string, line: string): number {
  if (probe === "" || line === "") return 0;
  const extra = Math.max(0, line.length - probe.length);
  const edits = distance(probe, line) - extra;
  return (1 - edits / probe.length) * (1 - extra / line.length / 2);
}
