import { type Column, renderTable } from "../../runner/terminal/table.ts";
import type { Comparison } from "./comparison.ts";
import type { Peer } from "./peers.ts";

export interface Report {
  benchmark: string;
  comparisons: Comparison[];
  /** Those that were skipped are named, with the reason. */
  peers?: Peer[];
  /** What was checked, and what a reader needs in order to judge a figure. */
  notes?: string[];
}

const COLUMNS: Column<Comparison>[] = [
  { title: "measure", cell: ({ measure }) => measure },
  { title: "gatehouse", cell: ({ ours, unit }) => `${figure(ours)} ${unit}`, right: true },
  { title: "against", cell: ({ against }) => against },
  { title: "theirs", cell: ({ theirs, unit }) => (theirs ? `${figure(theirs)} ${unit}` : ""), right: true },
  { title: "ratio", cell: ({ ratio }) => ratio?.median.toFixed(2) ?? "", right: true },
  {
    title: "spread",
    cell: ({ ratio }) => (ratio ? `${ratio.least.toFixed(2)}–${ratio.most.toFixed(2)}` : ""),
  },
  { title: "target", cell: describeTarget },
  { title: "result", cell: describeResult },
];

/** As a table, or as one line of JSON. */
export function printReport(report: Report, { json }: { json: boolean }): void {
  const { benchmark, comparisons, peers = [], notes = [] } = report;
  const skipped = peers.filter((peer) => "skipped" in peer);
  const lines = json
    ? [JSON.stringify({ benchmark, comparisons, skipped, notes })]
    : [
        `\n${benchmark}\n`,
        renderTable(comparisons, COLUMNS),
        "",
        ...skipped.map((peer) => `${peer.name} was skipped: ${peer.skipped}.`),
        ...notes,
      ];
  console.log(lines.join("\n"));
}

function figure(value: number): string {
  return value.toLocaleString(
    "en",
    value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

function describeTarget({ target }: Comparison): string {
  if (target === undefined) return "";
  return "atMost" in target ? `≤ ${target.atMost}` : `≥ ${target.atLeast}`;
}

function describeResult({ ratio, met }: Comparison): string {
  if (ratio === undefined) return "skipped";
  if (met === undefined) return "";
  return met ? "met" : "missed";
}
