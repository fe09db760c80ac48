import { sumUsd, toNano, toUsd } from "../../../shared/money.ts";
import { sum } from "../../../shared/sum.ts";
import { type Failure, failureOf } from "./failures.ts";
import type { Results, Trial } from "./results.ts";
import { chanceAllPass, type Estimate, meanShare } from "./statistics.ts";

export interface TaskScore {
  task: string;
  runs: number;
  passes: number;
}

/** One model's figures. Each is null where there is nothing to work it out from. */
export interface Summary {
  model: string;
  /** Then these figures test the harness, and are no model's score. */
  scripted: boolean;
  planned: number;
  scored: number;
  passed: number;
  pass_at_1: Estimate | null;
  /** Over the tasks that have all their repeats. */
  pass_all_k: { k: number; estimate: Estimate | null };
  /** Of the runs that ended in `success`, those that failed their probe. */
  false_success: { runs: number; successes: number; rate: Estimate | null };
  cost_usd: number | null;
  /** Failed runs included. */
  cost_per_pass_usd: number | null;
  mean_steps: number | null;
  mean_seconds: number | null;
  failures: Partial<Record<Failure, number>>;
  tasks: TaskScore[];
}

export function summarise({ plan, trials }: Results): Summary[] {
  return plan.models.map(({ id, scripted }) => {
    const own = trials.filter(({ model }) => model === id);
    const tasks = plan.tasks.map(({ name }) => scoreOn(name, own));
    const passAll = (k: number): Estimate | null =>
      meanShare(tasks.filter(({ runs }) => runs >= k).map((task) => chanceAllPass(task, k)));
    const mean = (values: number[]): number | null => (own.length > 0 ? sum(values) / own.length : null);
    const passed = sum(tasks.map(({ passes }) => passes));
    const claims = own.filter(({ outcome }) => outcome === "success").map((trial) => (trial.passed ? 0 : 1));
    const cost_usd = sumUsd(own.map((trial) => trial.cost_usd));
    return {
      model: id,
      scripted,
      planned: plan.tasks.length * plan.repeats,
      scored: own.length,
      passed,
      pass_at_1: passAll(1),
      pass_all_k: { k: plan.repeats, estimate: passAll(plan.repeats) },
      false_success: { runs: sum(claims), successes: claims.length, rate: meanShare(claims) },
      cost_usd,
      cost_per_pass_usd: cost_usd === null || passed === 0 ? null : toUsd(toNano(cost_usd / passed)),
      mean_steps: mean(own.map(({ steps }) => steps)),
      mean_seconds: mean(own.map(({ seconds }) => seconds)),
      failures: countFailures(own),
      tasks,
    };
  });
}

function scoreOn(task: string, trials: Trial[]): TaskScore {
  const runs = trials.filter((trial) => trial.task === task);
  return { task, runs: runs.length, passes: runs.filter(({ passed }) => passed).length };
}

function countFailures(trials: Trial[]): Summary["failures"] {
  const counts: Summary["failures"] = {};
  for (const trial of trials) {
    const failure = trial.passed ? undefined : failureOf(trial);
    if (failure) counts[failure] = (counts[failure] ?? 0) + 1;
  }
  return counts;
}
