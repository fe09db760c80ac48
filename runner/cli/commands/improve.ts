import type { Command } from "commander";
import { apiAs } from "../../client/connection.ts";
import { Cancelled, UsageError } from "../../config/errors.ts";
import { stateFolder } from "../../config/home.ts";
import { CTRL_C_EXIT_CODE, stopSignal, withDeadline } from "../../config/stop-signals.ts";
import { print, printJson, tell } from "../../terminal/output.ts";
import { Progress } from "../../terminal/progress.ts";
import { type Commission, improve } from "../../workflows/improve/cycle.ts";
import { renderReport } from "../../workflows/improve/render.ts";
import type { Report } from "../../workflows/improve/report.ts";
import { openCommitted } from "../../workflows/improve/repository.ts";
import { findWorkspace } from "../find-workspace.ts";
import { chooseModel } from "../model-choice/choose-model.ts";
import { howToPrice, isPriced } from "../model-choice/price.ts";
import { EXIT_CODES } from "../running/conduct.ts";
import { openSession } from "../session.ts";
import { defineImproveFlags, type ImproveFlags } from "./improve/flags.ts";
import { configOf, termsOf } from "./improve/terms.ts";

export const EXIT_CODE_OF: Record<Report["outcome"], number> = {
  landed: 0,
  empty: 0,
  planned: 0,
  failed: EXIT_CODES.failed,
  busy: EXIT_CODES.blocked,
  incomplete: EXIT_CODES.incomplete,
};

export function define(command: Command): void {
  defineImproveFlags(command).action(runCycle);
}

async function runCycle(flags: ImproveFlags): Promise<void> {
  const repository = await openCommitted(findWorkspace(flags.C));
  const config = configOf(flags, repository.root);
  const terms = await termsOf(flags, config, repository);
  const stop = stopSignal();
  const progress = new Progress(process.stderr);
  const report = await improve({
    repository,
    terms,
    home: stateFolder(),
    signal: withDeadline(stop, config.values.max_time),
    // Plans and reviews are shown in the report, once they have been checked.
    observe: (observation) => (observation.type === "text" ? undefined : progress.show(observation)),
    connect: () => connect({ ...flags, reviewer: config.values.improve.reviewer }, repository.root),
  }).catch((error: unknown) => {
    // Ctrl-C also ends the git that was reading the repository.
    throw stop.reason === "SIGINT" ? new Cancelled() : error;
  });

  if (flags.json) printJson(report);
  else print(renderReport(report));
  process.exitCode = stop.reason === "SIGINT" ? CTRL_C_EXIT_CODE : EXIT_CODE_OF[report.outcome];
}

async function connect(flags: ImproveFlags, root: string): ReturnType<Commission["connect"]> {
  const connection = await openSession();
  const coder = await chooseModel(connection, flags.model, root);
  const reviewer = flags.reviewer === undefined ? coder : await chooseModel(connection, flags.reviewer);
  // The gateway would refuse the reviewer only after the coder had been paid.
  const unpriced = [coder, reviewer].find((model) => !isPriced(model));
  if (unpriced)
    throw new UsageError(
      `${unpriced.id} has no price, so the cycle's cap cannot be held. ${howToPrice(unpriced)}`,
    );
  if (reviewer.id === coder.id && !flags.dryRun)
    tell(
      `${coder.id} will review its own work, with a fresh context. For a second opinion, give --reviewer.`,
    );
  return { api: apiAs(connection, "agent"), models: { coder, reviewer } };
}
