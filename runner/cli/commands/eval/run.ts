import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Command } from "commander";
import { UsageError } from "../../../config/errors.ts";
import { hint } from "../../../config/hints.ts";
import { tell } from "../../../terminal/output.ts";
import { newResults, tasksOfPlan } from "../../../workflows/eval/plan.ts";
import { holdRecord } from "../../../workflows/eval/record.ts";
import { RESULTS_FILE, readResults } from "../../../workflows/eval/results.ts";
import { lackedBy, loadTasks, type Task } from "../../../workflows/eval/task.ts";
import { isInside, locate } from "../../../workspace/bounds.ts";
import { seconds, usd, wholeNumber } from "../../flags.ts";
import type { JsonFlag } from "../../listing.ts";
import { lastEval, newEvalFolder } from "./report.ts";
import { openModels, sit } from "./sit.ts";
import { addToList, choosingTasks, type TaskFlags, tasksFolder } from "./tasks.ts";

interface ExtentFlags extends JsonFlag {
  repeats?: number;
  jobs?: number;
  maxCost?: number;
}

interface RunFlags extends ExtentFlags, TaskFlags {
  model?: string[];
  out?: string;
  maxSteps?: number;
  maxTime?: number;
  verifier: boolean;
  sandbox: boolean;
  forceTool?: boolean;
}

const DEFAULT_JOBS = 4;

export function defineRun(parent: Command): void {
  const command = parent.command("run", { isDefault: true }).description("Run an eval (the default)");
  withExtent(choosingTasks(command))
    .option("-m, --model <ids>", "the models; repeatable (default: the one that `run` would use)", addToList)
    .option("-o, --out <folder>", "keep the results here (default: in the state folder)")
    .option("--max-steps <n>", "for each run (default: the task's)", wholeNumber)
    .option("--max-time <seconds>", "for each run", seconds)
    .option("--no-verifier", "take the model's final answer with no checks")
    .option("--force-tool", "make each run's first reply a tool call, for very small models")
    .option("--no-sandbox", "for a disposable machine; commands could then read the probes")
    .action(run);
}

export function defineResume(parent: Command): void {
  withExtent(parent.command("resume").description("Go on with an eval, or add repeats to it"))
    .argument("[results]", "its folder (default: the last eval in the state folder)")
    .option("--json", "print JSON")
    .action(resume);
}

function withExtent(command: Command): Command {
  return command
    .option("-k, --repeats <n>", "runs of each task by each model (default: 1)", wholeNumber)
    .option("-j, --jobs <n>", `runs at once (default: ${DEFAULT_JOBS})`, wholeNumber)
    .option("--max-cost <usd>", "the most that the whole eval may cost", usd);
}

async function run(folder: string | undefined, flags: RunFlags): Promise<void> {
  const tasks = runnable(loadTasks(tasksFolder(folder), flags.task));
  if (flags.out !== undefined) await checkOut(flags.out, tasks);
  const { api, models } = await openModels(flags.model ?? [undefined]);
  const results = newResults(tasks, [...models.values()], {
    agent: "gatehouse",
    tasks_folder: tasksFolder(folder),
    verifier: flags.verifier,
    sandbox: flags.sandbox,
    force_tool: flags.forceTool ?? false,
    max_steps: flags.maxSteps,
    max_time: flags.maxTime,
    repeats: flags.repeats ?? 1,
    jobs: flags.jobs ?? DEFAULT_JOBS,
    max_cost_usd: flags.maxCost,
  });
  const record = holdRecord(flags.out ?? newEvalFolder(results.started_at));
  await sit({ api, models, tasks, results, record }, flags).finally(record.release);
}

async function resume(path = lastEval(), flags: ExtentFlags): Promise<void> {
  const { plan: earlier } = readResults(path);
  const isFile = statSync(path).isFile();
  if (isFile && basename(path) !== RESULTS_FILE)
    throw new UsageError(`${path} is a copy of an eval's results. To go on, give the eval's folder.`);
  if (earlier.agent !== "gatehouse")
    throw new UsageError(`That is an eval of ${earlier.agent}, not of Gatehouse.`);
  const { repeats = earlier.repeats, jobs = earlier.jobs, maxCost = earlier.max_cost_usd } = flags;
  if (repeats < earlier.repeats)
    throw new UsageError(`It has ${earlier.repeats} repeats. They can be added to, but not taken away.`);
  const tasks = runnable(tasksOfPlan(earlier));
  const { api, models } = await openModels(earlier.models.map(({ id }) => id));
  const record = holdRecord(isFile ? dirname(path) : path);
  try {
    const plan = { ...earlier, repeats, jobs, max_cost_usd: maxCost };
    await sit({ api, models, tasks, results: { ...readResults(record.folder), plan }, record }, flags);
  } finally {
    record.release();
  }
}

async function checkOut(out: string, tasks: Task[]): Promise<void> {
  if (statSync(out, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`${out} is a file. Give --out a folder.`);
  if (existsSync(join(out, RESULTS_FILE)))
    throw new UsageError(`${out} has an eval already. To go on: ${hint("eval", "resume", out)}`);
  const { real } = await locate(process.cwd(), out);
  const holder = tasks.find(({ folder }) =>
    ["repo", "probe"].some((part) => isInside(join(folder, part), real)),
  );
  if (holder)
    throw new UsageError(`Results in ${out} would change the task ${holder.name}. Put them elsewhere.`);
}

/** A task whose tools are missing would fail whatever the model did. */
function runnable(tasks: Task[]): Task[] {
  const kept = tasks.filter((task) => {
    const lacks = lackedBy(task);
    if (lacks.length > 0) tell(`Left out: ${task.name}, which needs ${lacks.join(" and ")}.`);
    return lacks.length === 0;
  });
  if (kept.length === 0) throw new UsageError("No task can run here. Install what they need.");
  return kept;
}
