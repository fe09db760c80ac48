import "../running/plain-parsers.ts";
import type { Command } from "commander";
import { startRun } from "../../agent/run.ts";
import { tell } from "../../terminal/output.ts";
import { findWorkspace } from "../find-workspace.ts";
import { defineRunFlags, type RunFlags } from "../running/flags.ts";
import { launch } from "../running/launch.ts";
import { readTask, strayWordsNotice } from "../running/task.ts";

export function define(command: Command): void {
  defineRunFlags(command).argument("[task...]", "what to do; piped input is added to it").action(run);
}

async function run(words: string[], flags: RunFlags): Promise<void> {
  const workspace = findWorkspace(flags.C);
  const task = await readTask(words, flags);
  const notice = strayWordsNotice(words, flags.check || []);
  if (notice) tell(notice);
  await launch({ workspace, flags }, (stint) => startRun(task, stint));
}
