import { countOf } from "../../../../shared/figures.ts";
import { safeLine } from "../../../terminal/safe-text.ts";
import { type Column, renderTable } from "../../../terminal/table.ts";
import type { Comparison } from "../compare.ts";
import type { Results } from "../results.ts";
import { type Summary, summarise } from "../summary.ts";
import { conditionsOf, failuresIn, nameOf, percent, SCRIPTED_WARNING, summaryColumns } from "./figures.ts";

export function renderResults(results: Results): string {
  const summaries = summarise(results);
  const byTask: Column<number>[] = [
    { title: "task", cell: (index) => results.plan.tasks[index]?.name ?? "" },
    ...summaries.map((summary) => ({
      title: nameOf(summary),
      right: true,
      cell: (index: number) => passesIn(summary, index),
    })),
  ];
  const failures = summaries.flatMap((summary) => failuresIn(summary).map((each) => ({ summary, ...each })));
  const failureColumns: Column<(typeof failures)[number]>[] = [
    { title: "model", cell: ({ summary }) => nameOf(summary) },
    { title: "runs", cell: ({ count }) => String(count), right: true },
    { title: "failure", cell: ({ words }) => words },
  ];
  return [
    renderTable([...results.plan.tasks.keys()], byTask),
    ...(failures.length > 0 ? [renderTable(failures, failureColumns)] : []),
    renderTable(summaries, summaryColumns(results.plan)),
    `${safeLine(conditionsOf(results))}. Intervals are 95%.`,
    ...(summaries.some(({ scripted }) => scripted) ? [SCRIPTED_WARNING] : []),
  ].join("\n\n");
}

export function renderComparison({ a, b, difference, p_value, better, tasks, left_out }: Comparison): string {
  const points = (share: number): string => `${share > 0 ? "+" : ""}${Math.round(share * 100)}`;
  const sides = renderTable(Object.entries({ A: a, B: b }), [
    { title: "", cell: ([letter]) => letter },
    { title: "model", cell: ([, side]) => nameOf(side) },
    { title: "agent", cell: ([, { agent }]) => agent },
    { title: "verifier", cell: ([, { verifier }]) => (verifier ? "on" : "off") },
    { title: "pass@1", cell: ([, { pass_at_1 }]) => percent(pass_at_1), right: true },
  ]);
  const differing = tasks.filter((task) => task.a !== task.b);
  const differences = renderTable(differing, [
    { title: "differs on", cell: ({ task }) => task },
    { title: "A", cell: (task) => percent(task.a), right: true },
    { title: "B", cell: (task) => percent(task.b), right: true },
  ]);
  const verdict = better ? `${better.toUpperCase()} is better.` : "That could be chance.";
  const p = p_value < 0.001 ? "p < 0.001" : `p = ${p_value.toFixed(3)}`;
  return [
    sides,
    ...(differing.length > 0 ? [differences] : []),
    `Over ${countOf(tasks.length, "task")}, B less A is ${points(difference.value)} points (95%: ${points(difference.low)} to ${points(difference.high)}), ${p}. ${verdict}`,
    ...(left_out.length > 0 ? [safeLine(`Not run by both, or changed: ${left_out.join(", ")}.`)] : []),
    ...(a.scripted || b.scripted ? [SCRIPTED_WARNING] : []),
  ].join("\n\n");
}

function passesIn({ tasks }: Summary, index: number): string {
  const { passes = 0, runs = 0 } = tasks[index] ?? {};
  return runs > 0 ? `${passes}/${runs}` : "-";
}
