import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { tryParseJson } from "../../../shared/json.ts";
import { Usage } from "../../../shared/money.ts";
import { Outcome } from "../../../shared/wire/runs.ts";
import { UsageError } from "../../config/errors.ts";
import { refuseNewer } from "../../config/refuse-newer.ts";
import { decodeSavedText } from "../../config/saved-text.ts";

export const RESULTS_FORMAT = 1;
export const RESULTS_FILE = "results.json";

/** What was asked for. A resume may change the last three. */
export const Plan = z.object({
  agent: z.string(),
  models: z.array(z.object({ id: z.string(), scripted: z.boolean() })),
  tasks_folder: z.string(),
  tasks: z.array(z.object({ name: z.string(), fingerprint: z.string() })),
  verifier: z.boolean(),
  sandbox: z.boolean(),
  force_tool: z.boolean(),
  max_steps: z.int().optional(),
  max_time: z.number().optional(),
  repeats: z.int().min(1),
  jobs: z.int().min(1),
  max_cost_usd: z.number().optional(),
});
export type Plan = z.infer<typeof Plan>;

/** One run of one model on one task, and what the probe made of it. */
export const Trial = z.object({
  task: z.string(),
  model: z.string(),
  repeat: z.int(),
  passed: z.boolean(),
  run_id: z.string().nullable(),
  outcome: Outcome,
  cause: z.string().optional(),
  reason: z.string(),
  answer: z.string().nullable(),
  changed_files: z.array(z.string()),
  steps: z.int(),
  compactions: z.int(),
  seconds: z.number(),
  cost_usd: z.number().nullable(),
  usage: Usage,
  probe_output: z.string(),
});
export type Trial = z.infer<typeof Trial>;

export const Results = z.object({
  format: z.int(),
  version: z.string(),
  started_at: z.string(),
  plan: Plan,
  /** The run that every trial is a child of, and whose limit is the cap. */
  run_id: z.string().nullable(),
  /** With the trials that were cut short. */
  spent_usd: z.number().nullable(),
  trials: z.array(Trial),
});
export type Results = z.infer<typeof Results>;

/** From an eval's folder, or from a file that it wrote or printed. */
export function readResults(path: string): Results {
  const file = statSync(path, { throwIfNoEntry: false })?.isFile() ? path : join(path, RESULTS_FILE);
  if (!statSync(file, { throwIfNoEntry: false }))
    throw new UsageError(`There are no results at ${path}. Give an eval's folder, or its ${RESULTS_FILE}.`);
  const stored = tryParseJson(decodeSavedText(readFileSync(file)));
  refuseNewer(file, stored, RESULTS_FORMAT);
  const results = Results.safeParse(stored);
  if (results.success) return results.data;
  throw new UsageError(`${file} is damaged, or is not the results of an eval.`);
}

export type Slot = Pick<Trial, "task" | "model" | "repeat">;

/** Every model does a task before any does the next, so an eval that stops early can still compare them. */
export function slotsLeft({ plan, trials }: Results): Slot[] {
  const keyOf = ({ task, model, repeat }: Slot): string => JSON.stringify([task, model, repeat]);
  const done = new Set(trials.map(keyOf));
  return Array.from({ length: plan.repeats }, (_, index) => index + 1)
    .flatMap((repeat) =>
      plan.tasks.flatMap(({ name }) => plan.models.map(({ id }) => ({ task: name, model: id, repeat }))),
    )
    .filter((slot) => !done.has(keyOf(slot)));
}
