import { type Command, Option } from "commander";
import { type UndoReport, undo } from "../../agent/undo/undo.ts";
import { hint } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import { stopSignal } from "../../config/stop-signals.ts";
import { Journal } from "../../journal/journal.ts";
import { snapshotsOf } from "../../journal/spans.ts";
import { print, printJson, tell } from "../../terminal/output.ts";
import { painterFor } from "../../terminal/style.ts";
import { renderUndo, undoJson } from "../../terminal/undo.ts";
import { openSnapshots } from "../../workspace/snapshots.ts";
import { findRun } from "../running/find-run.ts";

interface UndoFlags {
  C?: string;
  lastTurn?: boolean;
  redo?: boolean;
  dryRun?: boolean;
  keep?: boolean;
  force?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument("[run]", "its id (default: the last run in this folder)")
    .option("-C <dir>", "the folder (default: the current one)")
    .option("--last-turn", "take back only its last turn; again, the one before")
    .addOption(new Option("--redo", "take back the last undo").conflicts(["lastTurn", "force"]))
    .option("--dry-run", "show what would happen, and change nothing")
    .option("--keep", "leave files that you have changed as they are, and take back the rest")
    .addOption(
      new Option("--force", "overwrite files that you have changed; --redo brings them back").conflicts(
        "keep",
      ),
    )
    .option("--json", "print JSON")
    .action(takeBack);
}

async function takeBack(runId: string | undefined, flags: UndoFlags): Promise<void> {
  const home = stateFolder();
  const { state, workspace } = findRun(home, runId, flags.C);
  const journal = Journal.open(home, state.start.run_id, () => undefined);
  try {
    const snapshots = await openSnapshots({ workspace, home, earlier: snapshotsOf(journal.state) });
    // Ctrl-C waits: half an undo is worse than a whole one, which can be taken back.
    stopSignal();
    const report = await undo(journal, snapshots, {
      scope: flags.redo ? "redo" : flags.lastTurn ? "turn" : "run",
      conflicts: flags.force ? "overwrite" : flags.keep ? "keep" : undefined,
      dryRun: flags.dryRun,
    });
    if (flags.json) printJson(undoJson(report));
    else print(renderUndo(report, painterFor(process.stdout)));
    for (const step of nextSteps(report)) tell(step);
    process.exitCode = report.outcome === "done" ? 0 : 1;
  } finally {
    journal.close();
  }
}

function nextSteps({ run_id, scope, outcome, dry_run, files }: UndoReport): string[] {
  const again = (...flags: string[]): string =>
    hint("undo", run_id, ...{ run: [], turn: ["--last-turn"], redo: ["--redo"] }[scope], ...flags);
  if (outcome === "partial") return [`\nClear the way, and then: ${again()}`];
  if (outcome === "refused") {
    const force = `To overwrite them, keeping a copy for --redo: ${again("--force")}`;
    return [
      `\nTo leave those files and take back the rest:  ${again("--keep")}`,
      ...(scope === "redo" ? [] : [force]),
    ];
  }
  return dry_run || scope === "redo" || files.length === 0
    ? []
    : [`\nTo bring it back: ${hint("undo", run_id, "--redo")}`];
}
