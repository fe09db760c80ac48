import { didYouMean } from "../../../shared/suggest.ts";
import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import type { RunState } from "../../journal/state.ts";
import {
  isConversationIn,
  journalPath,
  listRuns,
  mayBeIn,
  readJournal,
  readRuns,
  type StoredRun,
} from "../../journal/stored-runs.ts";
import { findWorkspace } from "../find-workspace.ts";

/** The run that the user named, or else the last one in `folder`, which is their `-C`. */
export function findRun(
  home: string,
  runId: string | undefined,
  folder: string | undefined,
): { state: RunState; workspace: string } {
  const state = runId === undefined ? lastRunIn(home, findWorkspace(folder)) : runCalled(home, runId);
  if (state.start.parent_id)
    throw new UsageError(
      `${state.start.run_id} is a sub-agent. Name the run that started it, from: ${hint("runs")}`,
    );
  const workspace = findWorkspace(state.start.workspace);
  if (folder !== undefined && findWorkspace(folder) !== workspace)
    throw new UsageError(`${state.start.run_id} works in ${workspace}, and cannot move. Leave out -C.`);
  return { state, workspace };
}

function runCalled(home: string, runId: string): RunState {
  const ids = listRuns(home).map(({ id }) => id);
  if (ids.includes(runId)) return readJournal(home, runId).state;
  throw new UsageError(
    `There is no run "${runId}" on this machine.${didYouMean(runId, ids)} See them all: ${hint("runs")}`,
  );
}

function lastRunIn(home: string, workspace: string): RunState {
  // To pass over the run that the user means would resume, or undo, the one before it.
  const onUnreadable = (why: string, { id }: StoredRun): void => {
    if (mayBeIn(workspace, journalPath(home, id)))
      throw new UsageError(`${why} For another run, name it from: ${hint("runs")}`);
  };
  for (const { state } of readRuns(home, onUnreadable)) if (isConversationIn(workspace, state)) return state;
  throw new UsageError(`There has been no run in ${workspace}. Name one from: ${hint("runs")}`);
}
