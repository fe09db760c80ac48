import { countOf } from "../../../shared/figures.ts";
import { formatUsd } from "../../../shared/money.ts";
import { describeLeftOut, type GitDiff } from "../../workspace/git/diff.ts";
import type { Finding } from "./findings.ts";
import { costOf, type Report } from "./review.ts";

/** The text is the model's and the repository's, and not yet safe for a terminal. */
export function renderReport(report: Report, diff: GitDiff): string {
  return [
    ...report.findings.map(renderFinding),
    summaryOf(report, diff.paths.length),
    ...describeLeftOut(diff),
  ].join("\n");
}

/** As compilers write it, so that editors and CI can link to the line. */
export function renderFinding({ file, line, severity, message }: Finding): string {
  return `${file}:${line}: ${severity}: ${message}`;
}

function summaryOf(report: Report, files: number): string {
  const { findings, stopped, parts, receipts } = report;
  if (parts === 0) return "There are no changes to review.";
  const cost = costOf(report);
  const spent = cost === null ? "" : ` It cost ${formatUsd(cost)}.`;
  if (stopped)
    return `The review is not complete (${receipts.length} of ${countOf(parts, "part")} begun). ${stopped.reason}${spent}`;
  return `${findings.length === 0 ? "No findings" : countOf(findings.length, "finding")} in ${countOf(files, "changed file")}.${spent}`;
}
