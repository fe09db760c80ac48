import { countOf } from "../../shared/figures.ts";
import { someOf } from "../../shared/some-of.ts";
import type { Conflict } from "../agent/undo/plan.ts";
import type { UndoReport } from "../agent/undo/undo.ts";
import { titleOf } from "./calls.ts";
import { renderRows } from "./receipt.ts";
import type { Paint } from "./style.ts";

const MOST_SHOWN = 12;

const CONFLICTS: Record<Conflict, string> = {
  changed: "changed since",
  unclear: "may be your own change",
  moved_in: "moved here from an ignored place, and may be your only copy",
  too_large: "now too large or unreadable, so no copy can be kept",
};

export function renderUndo(report: UndoReport, paint: Paint): string {
  const { files, conflicts, failures, not_restored } = report;
  const isPlan = report.dry_run || report.outcome === "refused";
  const pathsTo = (wanted: string): string[] =>
    files.flatMap(({ path, action }) => (action === wanted ? path : []));
  const touched = new Set(files.map(({ path }) => path));
  const described = (overwritten: boolean): string[] =>
    conflicts
      .filter(({ path }) => touched.has(path) === overwritten)
      .map(({ path, reason }) => `${path} (${CONFLICTS[reason]})`);

  const rows: Record<string, string[]> = {
    [isPlan ? "Restores" : "Restored"]: pathsTo("restore"),
    [isPlan ? "Deletes" : "Deleted"]: pathsTo("delete"),
    Forced: described(true),
    [report.outcome === "refused" ? "Conflict" : "Kept"]: described(false),
    Failed: failures.map(({ path, code }) => `${path} (${code})`),
  };
  const unrestored = [
    not_restored.ignored.map((path) => `${path} (ignored, and may have changed)`),
    not_restored.omitted.map((path) =>
      path === "."
        ? "any change to the part of this folder that is beyond the snapshots' caps"
        : `${path} (not in the snapshots, and may have changed)`,
    ),
    not_restored.outside.map((path) => `${path} (outside the workspace)`),
    not_restored.commits.map((move) => `git ${move}`),
    not_restored.calls.map((call) => `${titleOf(call)} (reached beyond the sandbox)`),
    report.ran_commands ? ["anything that commands did outside the workspace or in .git"] : [],
    report.was_pruned ? ["what the run did before its first snapshots were pruned"] : [],
  ];
  // Whoever asks to see first is shown everything.
  const few = (lines: string[]): string[] => (report.dry_run ? lines : someOf(lines, MOST_SHOWN));
  return [
    headline(report, paint),
    ...(report.was_killed
      ? ["The run was killed, so no snapshot shows where its changes end and yours begin."]
      : []),
    ...renderRows(
      {
        ...Object.fromEntries(Object.entries(rows).map(([label, lines]) => [label, few(lines)])),
        Stays: unrestored.flatMap((lines) => someOf(lines, MOST_SHOWN)),
      },
      paint,
    ),
  ].join("\n");
}

/** What `--json` prints. Programs depend on these fields: add to them, and never change one. */
export function undoJson({ not_restored, ...report }: UndoReport): object {
  return {
    ...report,
    not_restored: { ...not_restored, calls: not_restored.calls.map((call) => titleOf(call)) },
  };
}

function headline(
  { run_id, scope, turns, outcome, dry_run, files, conflicts, failures }: UndoReport,
  paint: Paint,
): string {
  const subject = {
    run: run_id,
    turn: `turn ${turns.join()} of ${run_id}`,
    redo: `the last undo of ${run_id}`,
  }[scope];
  if (outcome === "refused")
    return `${paint(["bold", "red"], "refused")}: Taking back ${subject} could overwrite your work in ${countOf(conflicts.length, "file")}. Nothing was changed.`;
  if (outcome === "partial")
    return `${paint(["bold", "red"], "partial")}: ${countOf(failures.length, "file")} could not be put back.`;
  const count = files.length > 0 ? countOf(files.length, "file") : "no files";
  return dry_run
    ? `${paint(["bold", "yellow"], "dry run")}: Taking back ${subject} would change ${count}.`
    : `${paint(["bold", "green"], "done")}: Took back ${subject}, which changed ${count}.`;
}
