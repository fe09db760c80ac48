import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import type { Journal } from "../../journal/journal.ts";
import { type Span, snapshotsOf, standingSpans } from "../../journal/spans.ts";
import type { RunState } from "../../journal/state.ts";
import { fromRawPath, type RawPath } from "../../workspace/raw-path.ts";
import type { Snapshots } from "../../workspace/snapshots.ts";
import { sparingMovedIn } from "./moved-in.ts";
import { newsOf } from "./news.ts";
import { findOutOfReach, type OutOfReach } from "./out-of-reach.ts";
import { type Conflict, planReversals, type Reversal } from "./plan.ts";
import { revisionsOfSpan, revisionsOfUndo } from "./revisions.ts";

export interface UndoRequest {
  /** The whole run, its last turn that still stands, or the last undo. */
  scope: "run" | "turn" | "redo";
  /** What becomes of files in conflict. By default they stop the whole undo. */
  conflicts?: "keep" | "overwrite";
  dryRun?: boolean;
}

export interface UndoReport {
  run_id: string;
  scope: UndoRequest["scope"];
  /** Counted from 1. */
  turns: number[];
  /** With `refused`, nothing was changed. With `partial`, some files could not be written, and it can be tried again. */
  outcome: "done" | "refused" | "partial";
  dry_run: boolean;
  /** What was done, or, if it was refused or is a dry run, what would be. */
  files: { path: string; action: "restore" | "delete" }[];
  conflicts: { path: string; reason: Conflict }[];
  failures: { path: string; code: string }[];
  /** The run has no closing snapshot for some of its work. */
  was_killed: boolean;
  /** The work that it did before its first snapshots were pruned stays. */
  was_pruned: boolean;
  ran_commands: boolean;
  not_restored: OutOfReach;
}

/** Takes back what a run changed in its workspace. Call it while the run is not at work. It needs no gateway. */
export async function undo(
  journal: Journal,
  snapshots: Snapshots,
  request: UndoRequest,
): Promise<UndoReport> {
  const { state } = journal;
  const { run_id, workspace } = state.start;
  const { scope, dryRun = false } = request;
  const chosen = chooseSpans(state, scope);
  if (!(await snapshots.has(snapshotsOf(state))))
    throw new UsageError(
      `The snapshots of ${run_id} have been pruned, so it cannot be undone. Nothing was changed.`,
    );

  const everything = { include: [...state.writtenFiles], like: snapshotsOf(state) };
  const now = await snapshots.take(everything);
  const redone = scope === "redo" ? state.undos.at(-1) : undefined;
  const spans = redone ? [] : chosen.map((span) => ({ ...span, to: span.to ?? now.id }));
  let revisions = redone ? await revisionsOfUndo(redone, snapshots) : [];
  for (const span of spans) revisions = revisions.concat(await revisionsOfSpan(span, snapshots, workspace));

  const planned = planReversals(revisions, (await snapshots.view(now.id)).versionOf);
  const reversals = await sparingMovedIn(planned, spans, { snapshots, workspace, now: now.id });
  const { accepted, isRefused } = settleConflicts(reversals, request);
  const report: UndoReport = {
    run_id,
    scope,
    turns: [...new Set(chosen.map(({ turn }) => turn))],
    outcome: isRefused ? "refused" : "done",
    dry_run: dryRun,
    files: accepted.map(fileOf),
    conflicts: reversals.flatMap(({ path, conflict }) =>
      conflict ? { path: fromRawPath(path), reason: conflict } : [],
    ),
    failures: [],
    was_killed: spans.some(({ isCut }) => isCut),
    was_pruned: state.startedAfresh,
    ran_commands: spans.some(({ ranCommands }) => ranCommands),
    not_restored: await findOutOfReach(spans, snapshots, workspace),
  };
  if (isRefused || dryRun) return report;

  const failures = await snapshots.restore({
    versions: new Map(accepted.map(({ path, version }) => [path, version])),
    keptFolders: await emptyFoldersIn(redone ? [redone] : spans, snapshots),
  });
  const files = accepted.filter(({ path }) => !failures.has(path)).map(fileOf);
  const isWhole = failures.size === 0;
  // What failed in part leaves its work standing, so that the same command finishes it.
  if (isWhole || !redone) {
    const undone = isWhole && !redone ? chosen.map((span) => state.spans.indexOf(span)) : [];
    const to = (await snapshots.take(everything)).id;
    journal.append({ type: "undone", redo: redone !== undefined, spans: undone, from: now.id, to });
  }
  if (files.length > 0)
    journal.append({
      type: "model_told",
      text: newsOf(
        scope,
        files.map(({ path }) => path),
      ),
    });
  return {
    ...report,
    outcome: isWhole ? "done" : "partial",
    files,
    failures: Array.from(failures, ([path, code]) => ({ path: fromRawPath(path), code })),
  };
}

function chooseSpans(state: RunState, scope: UndoRequest["scope"]): Span[] {
  const { spans, undos } = state;
  const { run_id } = state.start;
  if (spans.length === 0)
    throw new UsageError(`${run_id} was stopped before it did anything, so there is nothing to undo.`);
  if (scope === "redo") {
    const last = undos.at(-1);
    if (last) return spans.filter((_, place) => last.spans.includes(place));
    throw new UsageError(`No undo of ${run_id} stands, so there is nothing to redo.`);
  }
  const standing = standingSpans(state);
  if (standing.length === 0)
    throw new UsageError(
      `${run_id} has already been undone. To bring it back: ${hint("undo", run_id, "--redo")}`,
    );
  return scope === "run" ? standing : standing.filter(({ turn }) => turn === standing.at(-1)?.turn);
}

/** Only what a redo can bring back is ever overwritten. */
function settleConflicts(
  reversals: Reversal[],
  { scope, conflicts }: UndoRequest,
): { accepted: Reversal[]; isRefused: boolean } {
  const overwrites = conflicts === "overwrite" && scope !== "redo";
  const accepted = reversals.filter(({ conflict }) => !conflict || (overwrites && conflict !== "too_large"));
  return { accepted, isRefused: accepted.length < reversals.length && conflicts !== "keep" && !overwrites };
}

function fileOf({ path, version }: Reversal): UndoReport["files"][number] {
  return { path: fromRawPath(path), action: version === "absent" ? "delete" : "restore" };
}

async function emptyFoldersIn(
  starts: readonly { from: string }[],
  snapshots: Snapshots,
): Promise<Set<RawPath>> {
  const views = await Promise.all(starts.map(({ from }) => snapshots.view(from)));
  return new Set(views.flatMap(({ coverage }) => [...coverage.empty]));
}
