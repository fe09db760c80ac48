import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod";
import { ownerOf } from "../../shared/ids.ts";
import { tryParseJson } from "../../shared/json.ts";
import { UsageError } from "../config/errors.ts";
import { explainFault } from "../config/faults.ts";
import { refuseNewer } from "../config/refuse-newer.ts";
import { toRawPath } from "../workspace/raw-path.ts";
import { ifReadable, readRegularFile } from "../workspace/readable.ts";
import { JOURNAL_FORMAT, LaterEvent, RunStarted } from "./events.ts";
import { applyEvent } from "./fold.ts";
import { showsGap } from "./gaps.ts";
import { initialState, type RunState } from "./state.ts";

export interface StoredRun {
  id: string;
  updatedAt: Date;
}

const REMEDY = "Restore the file, or delete its folder and start a new run.";

export function runFolder(home: string, runId: string): string {
  return join(home, "runs", runId);
}

export function journalPath(home: string, runId: string): string {
  return join(runFolder(home, runId), "journal.jsonl");
}

/** The runs that have a journal in this state folder, the most recently active first. */
export function listRuns(home: string): StoredRun[] {
  const folder = join(home, "runs");
  return (statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [])
    .filter((id) => ownerOf("run", id) !== undefined)
    .flatMap((id) => {
      const stats = ifReadable(() => statSync(journalPath(home, id)));
      return stats ? { id, updatedAt: stats.mtime } : [];
    })
    .sort((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime());
}

/** Folds a journal. A last line with no newline was torn by a crash; `wholeBytes` is what comes before it. */
export function readJournal(home: string, runId: string): { state: RunState; wholeBytes: number } {
  const path = journalPath(home, runId);
  const bytes = readBytes(path);
  const wholeBytes = bytes.lastIndexOf("\n") + 1;
  if (wholeBytes === 0)
    throw new UsageError(`${path} holds no event. Restore the file, or delete its folder.`);
  const [first, ...later] = bytes
    .toString("utf8", 0, wholeBytes)
    .split("\n")
    .slice(0, -1)
    .map((line) => tryParseJson(line));
  for (const line of [first, ...later]) refuseNewer(path, line, JOURNAL_FORMAT);
  const read = <Event>(schema: z.ZodType<Event>, json: unknown, line: number): Event => {
    const event = schema.safeParse(json);
    if (event.success) return event.data;
    throw new UsageError(`Line ${line} of ${path} is damaged. ${REMEDY}`);
  };
  let state = initialState(read(RunStarted, first, 1));
  const proposed = new Set<string>();
  for (const [index, json] of later.entries()) {
    const line = index + 2;
    const event = read(LaterEvent, json, line);
    if (showsGap(state, event, proposed))
      throw new UsageError(`A line is missing before line ${line} of ${path}. ${REMEDY}`);
    if (event.type === "action_proposed") proposed.add(event.action.action_id);
    state = applyEvent(state, event);
  }
  return { state, wholeBytes };
}

/** As `readJournal`, for looking through many: one that cannot be read is reported and passed over. */
export function* readRuns(
  home: string,
  onUnreadable: (why: string, run: StoredRun) => void,
): Generator<StoredRun & { state: RunState }> {
  for (const run of listRuns(home)) {
    try {
      yield { ...run, state: readJournal(home, run.id).state };
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      onUnreadable(error.message, run);
    }
  }
}

/** Whether a journal that cannot be read as a whole may be of the user's own run in this workspace. */
export function mayBeIn(workspace: string, path: string): boolean {
  const text = readRegularFile(toRawPath(path))?.toString();
  // Its first line is about to be written, or never was.
  if (text === "") return false;
  const start = RunStarted.safeParse(tryParseJson(text?.split("\n", 1)[0] ?? "")).data;
  return start === undefined || (start.workspace === workspace && !start.settings.aside);
}

function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const fault = error instanceof Error && explainFault(Object.assign(error, { path }));
    throw fault ? new UsageError(fault, { cause: error }) : error;
  }
}

/** Whether it is the user's own work in this folder: no review, no sub-agent, and no chat that had only commands. */
export function isConversationIn(workspace: string, { start, settings, turns }: RunState): boolean {
  return (
    start.workspace === workspace && !settings.aside && start.parent_id === undefined && turns.length > 0
  );
}
