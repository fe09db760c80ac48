import { resolve } from "node:path";
import type { Command } from "commander";
import { installation } from "../../../config/installation.ts";
import { CTRL_C_EXIT_CODE, stopSignal } from "../../../config/stop-signals.ts";
import { print, printJson } from "../../../terminal/output.ts";
import { safeText } from "../../../terminal/safe-text.ts";
import { Prober } from "../../../workflows/eval/probe.ts";
import { withStage } from "../../../workflows/eval/stage.ts";
import { lackedBy, loadTasks, type Task } from "../../../workflows/eval/task.ts";
import { faultsOf } from "../../../workflows/eval/validate.ts";
import { commaList } from "../../flags.ts";
import { type JsonFlag, printList } from "../../listing.ts";

export interface TaskFlags extends JsonFlag {
  task?: string[];
}

/** Adds what every command takes that works on some tasks. */
export function choosingTasks(command: Command): Command {
  return command
    .argument("[folder]", "a folder of your own tasks (default: those that come with Gatehouse)")
    .option("-t, --task <names>", "only those with this name, glob or tag; repeatable", addToList)
    .option("--json", "print JSON");
}

export function tasksFolder(folder: string | undefined): string {
  return folder === undefined ? installation.evalTasks : resolve(folder);
}

export function addToList(text: string, earlier: string[] = []): string[] {
  return [...new Set([...earlier, ...commaList(text)])];
}

export function defineTaskList(parent: Command): void {
  choosingTasks(parent.command("list").description("List the tasks")).action(
    (folder: string | undefined, { task, json }: TaskFlags) => {
      const rows = loadTasks(tasksFolder(folder), task).map((each) => {
        const { name, prompt, tags, fingerprint } = each;
        return { name, prompt, tags, fingerprint, lacks: lackedBy(each) };
      });
      printList(rows, {
        json,
        empty: "There are no tasks.",
        columns: [
          { title: "task", cell: ({ name }) => name },
          { title: "tags", cell: ({ tags }) => tags.join(", ") },
          { title: "not installed", cell: ({ lacks }) => lacks.join(", ") },
        ],
      });
    },
  );
}

export function defineValidate(parent: Command): void {
  choosingTasks(parent.command("validate"))
    .description("Check that each probe fails untouched, and passes with its solution")
    .option("--no-sandbox", "run the probes with no sandbox")
    .action(validate);
}

interface Validated {
  name: string;
  lacks: string[];
  faults: string[];
}

async function validate(folder: string | undefined, flags: TaskFlags & { sandbox: boolean }): Promise<void> {
  const tasks = loadTasks(tasksFolder(folder), flags.task);
  const signal = stopSignal();
  const rows: Validated[] = [];
  await withStage(tasks, async (stage) => {
    const prober = await Prober.open(stage, flags);
    const examine = async (task: Task): Promise<Validated> => {
      const lacks = lackedBy(task);
      const faults = lacks.length > 0 ? [] : await faultsOf(task, { stage, prober, signal });
      return { name: task.name, lacks, faults };
    };
    for (const task of tasks) {
      const row = await examine(task);
      rows.push(row);
      if (!flags.json) print(safeText(describe(row)));
    }
  }).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (flags.json) printJson({ data: rows, next_cursor: null });
  process.exitCode = signal.aborted ? CTRL_C_EXIT_CODE : Number(rows.some(({ faults }) => faults.length > 0));
}

function describe({ name, lacks, faults }: Validated): string {
  if (lacks.length > 0) return `skipped  ${name}: it needs ${lacks.join(" and ")}`;
  return faults.length > 0 ? `faulty   ${name}: ${faults.join("\n")}` : `sound    ${name}`;
}
