import "../running/plain-parsers.ts";
import type { Command } from "commander";
import { resumeRun } from "../../agent/run.ts";
import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import { tell } from "../../terminal/output.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { findRun } from "../running/find-run.ts";
import { defineRunFlags, type RunFlags } from "../running/flags.ts";
import { launch } from "../running/launch.ts";

export function define(command: Command): void {
  defineRunFlags(command)
    .argument("[run]", "its id (default: the last run in this folder)")
    .option("--message <text>", "say something more, as a new turn")
    .action(resume);
}

async function resume(runId: string | undefined, flags: RunFlags & { message?: string }): Promise<void> {
  const { state, workspace } = findRun(stateFolder(), runId, flags.C);
  const { run_id } = state.start;
  if (flags.message?.trim() === "") throw new UsageError("--message is empty. Say what to do next.");
  if (state.ending?.outcome === "success" && state.endingReported && flags.message === undefined)
    throw new UsageError(
      `${run_id} has already ended in success. Start a new run, or give it more to do with --message.`,
    );
  if (state.ending?.cause === "question" && flags.message === undefined)
    throw new UsageError(
      `${run_id} waits for an answer. Give it with --message. It asked: ${safeLine(state.ending.reason)}`,
    );

  if (state.ending?.outcome === "unverified" && flags.message === undefined)
    tell(`${run_id} had finished, so its answer is only judged again. To give it more to do, add --message.`);
  if (state.settings.acts_as !== undefined)
    tell(
      `This chat was left planning, so it can only read. To let it write, use /plan accept in: ${hint("--continue")}`,
    );
  await launch({ workspace, flags, earlier: state }, (stint) => resumeRun(run_id, stint, flags.message));
}
