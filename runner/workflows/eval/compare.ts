import { sum } from "../../../shared/sum.ts";
import { UsageError } from "../../config/errors.ts";
import type { Plan } from "./results.ts";
import { type Estimate, meanDifference, pairedPValue } from "./statistics.ts";
import type { Summary, TaskScore } from "./summary.ts";

export interface Side {
  plan: Plan;
  summary: Summary;
}

export interface Comparison {
  a: Standing;
  b: Standing;
  /** B's pass@1 less A's. */
  difference: Estimate;
  p_value: number;
  /** At the 5% level. */
  better: "a" | "b" | null;
  /** Each side's share of passes. */
  tasks: { task: string; a: number; b: number }[];
  /** Only one side has run them, or they have changed in between. */
  left_out: string[];
}

interface Standing extends Pick<Plan, "agent" | "verifier">, Pick<Summary, "model" | "scripted"> {
  pass_at_1: number;
}

const SIGNIFICANT = 0.05;

/** Task by task, so that how hard each task is cancels out. */
export function compare(a: Side, b: Side): Comparison {
  const names = [...new Set([...a.plan.tasks, ...b.plan.tasks].map(({ name }) => name))];
  const tasks = names.flatMap((task) => {
    const [first, second] = [scoreOf(a, task), scoreOf(b, task)];
    if (!first || !second || first.fingerprint !== second.fingerprint) return [];
    return { task, a: first.passes / first.runs, b: second.passes / second.runs };
  });
  if (tasks.length === 0) throw new UsageError("These results have no unchanged task in common.");

  const differences = tasks.map((task) => task.b - task.a);
  const [difference, p_value] = [meanDifference(differences), pairedPValue(differences)];
  const standing = ({ plan, summary }: Side, side: "a" | "b"): Standing => ({
    agent: plan.agent,
    verifier: plan.verifier,
    model: summary.model,
    scripted: summary.scripted,
    pass_at_1: sum(tasks.map((task) => task[side])) / tasks.length,
  });
  return {
    a: standing(a, "a"),
    b: standing(b, "b"),
    difference,
    p_value,
    better: p_value >= SIGNIFICANT ? null : difference.value > 0 ? "b" : "a",
    tasks,
    left_out: names.filter((name) => !tasks.some(({ task }) => task === name)),
  };
}

function scoreOf({ plan, summary }: Side, name: string): (TaskScore & { fingerprint: string }) | undefined {
  const score = summary.tasks.find(({ task, runs }) => task === name && runs > 0);
  const planned = plan.tasks.find((task) => task.name === name);
  return score && planned && { ...score, fingerprint: planned.fingerprint };
}
