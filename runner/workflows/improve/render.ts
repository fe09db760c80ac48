import { countOf } from "../../../shared/figures.ts";
import { formatUsd } from "../../../shared/money.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { renderFinding } from "../review/render.ts";
import type { Report, TaskReport } from "./report.ts";
import type { Fate } from "./task.ts";

const LABELS: Record<Fate, string> = {
  landed: "Landed",
  set_aside: "Set aside",
  refused: "Refused",
  waiting: "Waiting",
  planned: "Planned",
};

/** Each line starts with our words, so that no text of a model's can pass for a line of the report, or a command to CI. */
export function renderReport(report: Report): string {
  const blocks = [assessmentOf(report), ...report.tasks.map(linesOf), [report.reason, ...billOf(report)]];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => safeLine(line)).join("\n"))
    .join("\n\n");
}

function assessmentOf({ head, checks, score, risky_files, waiting }: Report): string[] {
  if (checks.length === 0) return [];
  return [
    `At ${head.slice(0, 10)}:`,
    ...checks.map(({ command, status, failures }) => {
      const tests = failures.length > 0 ? ` (${countOf(failures.length, "test")})` : "";
      return `  Check: ${command} ${status}${tests}`;
    }),
    ...field("Score", score),
    ...field("Risky", risky_files.map(({ path }) => path).join(", ")),
    ...field("Not merged yet", waiting.join(", ")),
  ];
}

function linesOf(task: TaskReport): string[] {
  const { outcome, title, source, untrusted } = task;
  const isLanded = outcome === "landed";
  return [
    `${LABELS[outcome]}: ${title}`,
    ...field("From", untrusted ? `${source} (untrusted)` : source),
    ...(outcome === "planned"
      ? field("To do", task.details.replace(/\s+/g, " "))
      : field("Why", task.reason)),
    ...field("Files", task.files.join(", ")),
    ...field("Score", task.score),
    ...task.changed_expectations.flatMap((change) => field("Changed expectation", change)),
    ...(isLanded ? task.findings.flatMap((finding) => field("Note", renderFinding(finding))) : []),
    ...(isLanded ? task.denied.flatMap((reason) => field("Denied", reason)) : []),
    ...(isLanded ? field("Branch", task.branch) : field("Patch", task.patch)),
  ];
}

function billOf({ models, cost_usd, max_cost_usd }: Report): string[] {
  if (models === null) return [];
  const reviewer = models.reviewer === models.coder ? "the same model" : models.reviewer;
  const cost =
    cost_usd === null
      ? "Its cost is unknown"
      : `It cost ${formatUsd(cost_usd)} of ${formatUsd(max_cost_usd)}`;
  return [`${cost}, with ${models.coder}, and ${reviewer} to review.`];
}

function field(name: string, value: string | number | null): string[] {
  return value === null || value === "" ? [] : [`  ${name}: ${value}`];
}
