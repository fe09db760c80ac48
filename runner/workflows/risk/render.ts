import { countOf, formatCount } from "../../../shared/figures.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { type Column, renderTable } from "../../terminal/table.ts";
import type { Backtest, Ranking, Shares } from "./backtest.ts";
import type { Lead } from "./measure.ts";
import type { RiskyFile } from "./risk.ts";

export function renderRanking(files: RiskyFile[]): string {
  const width = files[0]?.score.toFixed(1).length ?? 0;
  return files
    .flatMap(({ path, score, reasons }) => [
      `${score.toFixed(1).padStart(width)}  ${safeLine(path)}`,
      `${" ".repeat(width)}    ${reasons.join("; ")}`,
    ])
    .join("\n");
}

interface Row {
  label: string;
  files?: number;
  fixes?: number;
  shares: Shares;
}

const RANKINGS: Ranking[] = ["risk", "churn", "recent_churn", "size"];
const COLUMNS: Column<Row>[] = [
  { title: "cut-off", cell: ({ label }) => label },
  { title: "files", cell: ({ files }) => (files ? formatCount(files) : ""), right: true },
  { title: "fixes", cell: ({ fixes }) => (fixes ? formatCount(fixes) : ""), right: true },
  ...RANKINGS.map((name) => ({
    title: name.replace("_", " "),
    cell: ({ shares }: Row) => `${(shares[name] * 100).toFixed(1)}%`,
    right: true,
  })),
];

export function renderBacktest({ days, trials, caught, lines, lead }: Backtest): string {
  const rows: Row[] = [
    ...trials.map((trial) => ({
      ...trial,
      label: `${trial.date} ${trial.cutoff.slice(0, 9)}`,
      shares: trial.caught,
    })),
    { label: "mean", shares: caught },
    { label: "their share of lines", shares: lines },
  ];
  return [
    `Of the fixes in the ${countOf(days, "day")} after a cut-off, the share in each ranking's top tenth of files:`,
    renderTable(rows, COLUMNS),
    `Risk was ahead of churn at ${lead.ahead} of ${countOf(trials.length, "cut-off")}, and behind at ${lead.behind}.\n${verdictOn(lead)}`,
  ].join("\n\n");
}

function verdictOn({ mean, interval }: Lead): string {
  if (!interval) return "One cut-off is too few to say which is better.";
  const [low, high] = interval;
  const figures = `Its lead is ${points(mean)} points (95% interval ${points(low)} to ${points(high)})`;
  if (low > 0) return `${figures}: it beats churn here.`;
  return high < 0 ? `${figures}: churn is better here.` : `${figures}: no clear difference.`;
}

function points(share: number): string {
  return `${share > 0 ? "+" : ""}${(share * 100).toFixed(1)}`;
}
