import { type Command, Option } from "commander";
import type { Stint } from "../../agent/stint.ts";
import { apiAs } from "../../client/connection.ts";
import { modelSettings } from "../../client/model-settings.ts";
import { stateFolder } from "../../config/home.ts";
import { CTRL_C_EXIT_CODE, stopSignal } from "../../config/stop-signals.ts";
import { print, printJson } from "../../terminal/output.ts";
import { Progress } from "../../terminal/progress.ts";
import { safeText } from "../../terminal/safe-text.ts";
import { rankOf, Severity } from "../../workflows/review/findings.ts";
import { renderReport } from "../../workflows/review/render.ts";
import { costOf, type Report, reviewDiff } from "../../workflows/review/review.ts";
import { readGitDiff } from "../../workspace/git/diff.ts";
import { findWorkspace } from "../find-workspace.ts";
import { chooseModel } from "../model-choice/choose-model.ts";
import { chooseApprover } from "../running/approver.ts";
import { EXIT_CODES, limitsOf } from "../running/conduct.ts";
import { configured } from "../running/configured.ts";
import { defineFlagsOf, type RunFlags } from "../running/flags.ts";
import { openSession } from "../session.ts";

interface ReviewFlags extends RunFlags {
  failOn: Severity | "never";
}

export function define(command: Command): void {
  defineFlagsOf(command, ["-C", "--model", "--json", "--max-steps", "--max-cost", "--max-time", "--wait"])
    .argument("[range]", "such as origin/main...HEAD (default: the uncommitted changes)")
    .addOption(
      new Option("--fail-on <severity>", "exit 1 for a finding this bad, or worse")
        .choices([...Severity.options, "never"])
        .default("medium"),
    )
    .action(review);
}

async function review(range: string | undefined, given: ReviewFlags): Promise<void> {
  const workspace = findWorkspace(given.C);
  const flags = configured(given, workspace);
  const diff = await readGitDiff(workspace, range);
  const report: Report =
    diff.patch === ""
      ? { findings: [], parts: 0, receipts: [] }
      : await reviewDiff(diff, await stintFor(flags, workspace));
  const { findings, stopped, receipts } = report;
  const fails = findings.some(
    ({ severity }) => flags.failOn !== "never" && rankOf(severity) <= rankOf(flags.failOn),
  );
  if (flags.json) {
    printJson({
      outcome: stopped?.outcome ?? (fails ? "failed" : "passed"),
      reason: stopped?.reason ?? null,
      findings,
      files: diff.paths,
      withheld: diff.withheld,
      submodules: diff.submodules,
      run_ids: receipts.map(({ run_id }) => run_id),
      cost_usd: costOf(report),
    });
  } else print(safeText(renderReport(report, diff)));
  if (stopped)
    process.exitCode = stopped.cause === "interrupted" ? CTRL_C_EXIT_CODE : EXIT_CODES[stopped.outcome];
  else process.exitCode = fails ? 1 : 0;
}

async function stintFor(flags: RunFlags, workspace: string): Promise<Stint> {
  const connection = await openSession();
  const model = await chooseModel(connection, flags.model, workspace);
  const progress = new Progress(process.stderr);
  return {
    api: apiAs(connection, "agent"),
    home: stateFolder(),
    workspace,
    settings: { ...modelSettings(model), checks: [], no_check: true, sandbox: flags.sandbox !== false },
    approver: await chooseApprover(connection, flags),
    ...limitsOf(flags, stopSignal()),
    // The answer is not shown as it comes: its findings are printed once they have been checked.
    observe: (observation) => (observation.type === "text" ? undefined : progress.show(observation)),
  };
}
