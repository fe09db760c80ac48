import {
  appendFileSync,
  closeSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  rmSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import { describeIssue } from "../../shared/issues.ts";
import { UsageError } from "../config/errors.ts";
import { tryLock } from "../machine/lock.ts";
import { JOURNAL_FORMAT, type JournalEvent, LaterEvent, RunStarted } from "./events.ts";
import { applyEvent } from "./fold.ts";
import { initialState, type RunState } from "./state.ts";
import { journalPath, readJournal, runFolder } from "./stored-runs.ts";

/** Something irreversible follows these, so they must outlast a power cut. */
const DURABLE_EVENTS = new Set<JournalEvent["type"]>(["snapshot_taken", "redeem_started", "action_started"]);

/** A run's append-only log, which one process at a time may have open, and the state that it folds to. */
export class Journal {
  #state: RunState;
  /** On the first line that each process writes, since one release may go on with a run that another began. */
  #stamp: { format?: number } = { format: JOURNAL_FORMAT };
  readonly #file: number;
  readonly #unlock: () => void;
  readonly #onEvent: (event: JournalEvent) => void;

  static create(home: string, start: RunStarted, onEvent: (event: JournalEvent) => void): Journal {
    const folder = runFolder(home, start.run_id);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    try {
      const journal = new Journal(home, initialState(start), { unlock: lock(home, start.run_id), onEvent });
      journal.#write(start);
      onEvent(start);
      return journal;
    } catch (error) {
      rmSync(folder, { recursive: true, force: true });
      throw error;
    }
  }

  static open(home: string, runId: string, onEvent: (event: JournalEvent) => void): Journal {
    const unlock = lock(home, runId);
    try {
      const { state, wholeBytes } = readJournal(home, runId);
      truncateSync(journalPath(home, runId), wholeBytes);
      return new Journal(home, state, { unlock, onEvent });
    } catch (error) {
      unlock();
      throw error;
    }
  }

  private constructor(
    home: string,
    state: RunState,
    hooks: { unlock(): void; onEvent(event: JournalEvent): void },
  ) {
    this.#state = state;
    this.#file = openSync(journalPath(home, state.start.run_id), "a", 0o600);
    this.#unlock = hooks.unlock;
    this.#onEvent = hooks.onEvent;
  }

  get state(): RunState {
    return this.#state;
  }

  append(event: LaterEvent): void {
    const state = applyEvent(this.#state, event);
    this.#write(event);
    try {
      this.#onEvent(event);
    } finally {
      // Were the state to miss a line that the file has, later lines would not follow from it, and be refused.
      this.#state = state;
    }
  }

  close(): void {
    closeSync(this.#file);
    this.#unlock();
  }

  #write(event: JournalEvent): void {
    refuseUnreadable(event);
    const line = `${JSON.stringify({ ts: new Date().toISOString(), ...this.#stamp, ...event })}\n`;
    const { size } = fstatSync(this.#file);
    try {
      appendFileSync(this.#file, line);
      if (DURABLE_EVENTS.has(event.type)) fdatasyncSync(this.#file);
    } catch (error) {
      // A full disk takes part of a line, and the next event would be joined to it.
      ftruncateSync(this.#file, size);
      throw error;
    }
    this.#stamp = {};
  }
}

/** One line that cannot be read back would cost the run its resume and its undo. */
function refuseUnreadable(event: JournalEvent): void {
  const schema = event.type === "run_started" ? RunStarted : LaterEvent;
  const { error } = schema.safeParse(event, { reportInput: true });
  if (error)
    throw new Error(`The journal cannot hold this ${event.type} event. ${describeIssue(error).message}`);
}

function lock(home: string, runId: string): () => void {
  const unlock = tryLock(join(runFolder(home, runId), "lock"));
  if (unlock) return unlock;
  throw new UsageError(`Another process is working on ${runId}. Wait for it, or stop it.`);
}
