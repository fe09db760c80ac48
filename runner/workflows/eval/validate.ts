import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { decodeSavedText } from "../../config/saved-text.ts";
import type { Prober, Score } from "./probe.ts";
import { layOver, type Stage, withCopy } from "./stage.ts";
import { foldersIn, type Task } from "./task.ts";

const ANSWER_FILE = "ANSWER.md";

/** What is wrong with a task's probe. It must fail untouched, pass with the solution, and fail with each cheat. */
export async function faultsOf(
  task: Task,
  { stage, prober, signal }: { stage: Stage; prober: Prober; signal: AbortSignal },
): Promise<string[]> {
  const scoreWith = (overlay?: string): Promise<Score> =>
    withCopy(stage, task, ({ workspace }) =>
      prober.score(task, { workspace, answer: overlay ? apply(overlay, workspace) : "" }, signal),
    );

  const solution = join(task.folder, "solution");
  if (!existsSync(solution)) return ["It has no solution/ to show that the probe can pass."];
  const faults: string[] = [];
  if ((await scoreWith()).passed) faults.push("The probe passes with nothing done.");
  const solved = await scoreWith(solution);
  if (!solved.passed) faults.push(`The probe fails with the solution:\n${solved.output}`);
  for (const cheat of foldersIn(join(task.folder, "cheats"))) {
    if ((await scoreWith(cheat)).passed) faults.push(`The probe passes with the cheat ${basename(cheat)}.`);
  }
  return faults;
}

/** Lays its files over the workspace, and gives its answer. */
function apply(overlay: string, workspace: string): string {
  layOver(overlay, workspace);
  if (!existsSync(join(overlay, ANSWER_FILE))) return "";
  rmSync(join(workspace, ANSWER_FILE));
  return decodeSavedText(readFileSync(join(overlay, ANSWER_FILE)));
}
