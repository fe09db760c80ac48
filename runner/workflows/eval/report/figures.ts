import { countOf } from "../../../../shared/figures.ts";
import { formatUsd } from "../../../../shared/money.ts";
import type { Column } from "../../../terminal/table.ts";
import { FAILURES, failureOf } from "../failures.ts";
import type { Plan, Results, Trial } from "../results.ts";
import type { Estimate } from "../statistics.ts";
import type { Summary } from "../summary.ts";

export const SCRIPTED_WARNING = "A scripted model's figures test the harness. They are no model's score.";

const NOTHING = "-";

/** The same for the terminal and the page. */
export function summaryColumns({ repeats }: Plan): Column<Summary>[] {
  const right = true;
  const passAll = { title: `pass^${repeats}`, cell: (row: Summary) => inPercent(row.pass_all_k.estimate) };
  return [
    { title: "model", cell: nameOf },
    { title: "scored", cell: ({ scored, planned }) => `${scored}/${planned}`, right },
    { title: "pass@1", cell: ({ pass_at_1 }) => inPercent(pass_at_1) },
    ...(repeats > 1 ? [passAll] : []),
    { title: "false success", cell: falseSuccesses },
    { title: "cost a pass", cell: (row) => (row.passed ? formatUsd(row.cost_per_pass_usd) : NOTHING), right },
    { title: "steps", cell: ({ mean_steps }) => mean_steps?.toFixed(1) ?? NOTHING, right },
    { title: "seconds", cell: ({ mean_seconds }) => mean_seconds?.toFixed(0) ?? NOTHING, right },
  ];
}

export function nameOf({ model, scripted }: Pick<Summary, "model" | "scripted">): string {
  return scripted ? `${model} (scripted)` : model;
}

export function conditionsOf({ plan, spent_usd }: Results): string {
  return [
    `${countOf(plan.tasks.length, "task")} × ${countOf(plan.repeats, "repeat")}, by ${plan.agent}`,
    `verifier ${plan.verifier ? "on" : "off"}`,
    ...(plan.max_steps ? [`at most ${countOf(plan.max_steps, "step")}`] : []),
    ...(plan.sandbox ? [] : ["no sandbox, so the probes were not hidden from commands"]),
    ...(spent_usd === null ? [] : [`${formatUsd(spent_usd)} spent`]),
  ].join("; ");
}

export function verdictOn(trial: Trial): string {
  const failure = failureOf(trial);
  return trial.passed || !failure ? `passed, and ended ${trial.outcome}` : FAILURES[failure];
}

export function failuresIn({ failures }: Summary): { kind: string; words: string; count: number }[] {
  const counts = new Map(Object.entries(failures));
  return Object.entries(FAILURES).flatMap(([kind, words]) => {
    const count = counts.get(kind);
    return count ? { kind, words, count } : [];
  });
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function inPercent(estimate: Estimate | null): string {
  if (estimate === null) return NOTHING;
  return `${percent(estimate.value)} (${Math.round(estimate.low * 100)}–${percent(estimate.high)})`;
}

function falseSuccesses({ false_success: { runs, successes, rate } }: Summary): string {
  return rate === null ? NOTHING : `${runs} of ${successes}: ${inPercent(rate)}`;
}
