import { VERSION } from "../../../shared/version.ts";
import type { Model } from "../../../shared/wire/models.ts";
import { UsageError } from "../../config/errors.ts";
import { isScripted } from "../demo/scripted-model.ts";
import { type Plan, RESULTS_FORMAT, type Results } from "./results.ts";
import { loadTasks, type Task } from "./task.ts";

/** An eval with nothing done yet. */
export function newResults(
  tasks: readonly Task[],
  models: readonly Pick<Model, "id" | "routes">[],
  settings: Omit<Plan, "tasks" | "models">,
): Results {
  const plan: Plan = {
    ...settings,
    tasks: tasks.map(({ name, fingerprint }) => ({ name, fingerprint })),
    models: models.map((model) => ({ id: model.id, scripted: isScripted(model) })),
  };
  const started_at = new Date().toISOString();
  return {
    format: RESULTS_FORMAT,
    version: VERSION,
    started_at,
    plan,
    run_id: null,
    spent_usd: null,
    trials: [],
  };
}

/** Its tasks, which must be as they were, or its runs would not be of one thing. */
export function tasksOfPlan({ tasks, tasks_folder }: Plan): Task[] {
  const present = loadTasks(tasks_folder);
  return tasks.map(({ name, fingerprint }) => {
    const task = present.find((each) => each.name === name && each.fingerprint === fingerprint);
    if (task) return task;
    throw new UsageError(
      `The task ${name} has changed or gone since this eval began. Restore it, or start anew.`,
    );
  });
}
