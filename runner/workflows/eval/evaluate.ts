import type { Ending } from "../../journal/events.ts";
import { failureOf } from "./failures.ts";
import { Prober } from "./probe.ts";
import { type Results, type Slot, slotsLeft, type Trial } from "./results.ts";
import { type Copy, commitAll, withCopy, withStage } from "./stage.ts";
import type { Task } from "./task.ts";

/** An agent's go at one task. */
export type Attempt = (occasion: Occasion) => Promise<Attempted>;

export interface Occasion extends Copy {
  slot: Slot;
  task: Task;
  hidden: string[];
  signal: AbortSignal;
}

export type Attempted = Omit<Trial, keyof Slot | "passed" | "probe_output" | "seconds">;

export interface Evaluation {
  /** So far. */
  results: Results;
  tasks: readonly Task[];
  attempt: Attempt;
  signal: AbortSignal;
  /** Awaited, so that a trial is kept before the next begins. */
  onScored(trial: Trial): Promise<void>;
  onUnscored(slot: Slot, ending: Ending): void;
}

/** These would stop every other trial too. */
const FINAL_CAUSES = ["max_cost", "budget_exhausted", "invalid_token", "unreachable"];

/** After this many in a row, a model's provider is taken to be down. */
const MOST_UNSCORED = 3;

/** Runs and scores the trials that are left. Gives the reason if it stopped before it had tried them all. */
export function evaluate(evaluation: Evaluation): Promise<string | undefined> {
  const { results, tasks, attempt, onScored, onUnscored } = evaluation;
  const failed = new AbortController();
  const signal = AbortSignal.any([evaluation.signal, failed.signal]);
  const queue = slotsLeft(results).values();
  const unscored = new Map<string, number>();
  let stop: string | undefined;

  return withStage(tasks, async (stage) => {
    const prober = await Prober.open(stage, results.plan);

    const play = async (slot: Slot, task: Task, copy: Copy): Promise<void> => {
      await commitAll(copy.workspace);
      const began = performance.now();
      const run = await attempt({ ...copy, slot, task, hidden: stage.hidden, signal });
      const seconds = Math.round((performance.now() - began) / 100) / 10;
      signal.throwIfAborted();
      const isScored = failureOf(run) !== undefined;
      unscored.set(slot.model, isScored ? 0 : (unscored.get(slot.model) ?? 0) + 1);
      if (FINAL_CAUSES.includes(run.cause ?? "")) stop ??= run.reason;
      if (!isScored) return onUnscored(slot, run);
      const { passed, output } = await prober.score(task, { ...copy, answer: run.answer ?? "" }, signal);
      await onScored({ ...slot, passed, ...run, seconds, probe_output: output });
    };

    const work = async (): Promise<void> => {
      for (const slot of queue) {
        if (stop !== undefined || signal.aborted) return;
        const task = tasks.find(({ name }) => name === slot.task);
        if (task && (unscored.get(slot.model) ?? 0) < MOST_UNSCORED)
          await withCopy(stage, task, (copy) => play(slot, task, copy));
      }
    };

    const workers = Array.from({ length: results.plan.jobs }, work);
    await Promise.all(workers.map((worker) => worker.catch((error: unknown) => failed.abort(error))));
    if (evaluation.signal.aborted) return "The eval was interrupted.";
    failed.signal.throwIfAborted();
    return stop;
  });
}
