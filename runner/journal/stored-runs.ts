import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod";
import { ownerOf } from "../../shared/ids.ts";
import { tryParseJson } from "../../shared/json.ts";
import { UsageError } from "../config/errors.ts";
import { refuseNewer } from "../config/refuse-newer.ts";
import { JOURNAL_FORMAT, LaterEvent, RunStarted } from "./events.ts";
import { applyEvent } from "./fold.ts";
import { initialState, type RunState } from "./state.ts";

export interface StoredRun {
  id: string;
  updatedAt: Date;
}

export function runFolder(home: string, runId: string): string {
  return join(home, "runs", runId);
}

export function journalPath(home: string, runId: string): string {
  return join(runFolder(home, runId), "journal.jsonl");
}

/** The runs that have a journal in this state folder, the most recently active first. */
export function listRuns(home: string): StoredRun[] {
  const folder = join(home, "runs");
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((id) => ownerOf("run", id) !== undefined && existsSync(journalPath(home, id)))
    .map((id) => ({ id, updatedAt: statSync(journalPath(home, id)).mtime }))
    .sort((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime());
}

/** Folds a journal. A last line with no newline was torn by a crash; `wholeBytes` is what comes before it. */
export function readJournal(home: string, runId: string): { state: RunState; wholeBytes: number } {
  const path = journalPath(home, runId);
  const bytes = readFileSync(path);
  const wholeBytes = bytes.lastIndexOf("\n") + 1;
  const [first, ...later] = bytes.toString("utf8", 0, wholeBytes).split("\n").slice(0, -1).map(tryParseJson);
  for (const line of [first, ...later]) refuseNewer(path, line, JOURNAL_FORMAT);
  const read = <Event>(schema: z.ZodType<Event>, json: unknown, line: number): Event => {
    const event = schema.safeParse(json);
    if (event.success) return event.data;
    throw new UsageError(`Line ${line} of ${path} is damaged. Restore the file, or start a new run.`);
  };
  const start = initialState(read(RunStarted, first, 1));
  return {
    state: later.map((json, index) => read(LaterEvent, json, index + 2)).reduce(applyEvent, start),
    wholeBytes,
  };
}

/** As `readJournal`, for looking through many: one that cannot be read is reported and passed over. */
export function* readRuns(
  home: string,
  onUnreadable: (why: string) => void,
): Generator<StoredRun & { state: RunState }> {
  for (const run of listRuns(home)) {
    try {
      yield { ...run, state: readJournal(home, run.id).state };
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      onUnreadable(error.message);
    }
  }
}
