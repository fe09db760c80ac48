import { editFile, readFile, search, writeFile } from "../../shared/capabilities.ts";
import type { Action } from "../../shared/wire/actions.ts";
import { type LaterEvent, NOT_TAKEN, type Opening } from "./events.ts";

/** A stretch of one turn in which the run was at work. What changed between two spans is somebody else's doing. */
export interface Span {
  /** Counted from 1. */
  turn: number;
  /** The snapshot that it began with, and when that was, in milliseconds. */
  from: string;
  startedAt: number;
  /** The snapshot that it ended with, or, if it was killed, the next that was taken. */
  to: string | undefined;
  /** It has not reached its end: it is going on, or was killed. */
  isCut: boolean;
  /** The hash that a file tool last left each file with, by absolute path. */
  written: ReadonlyMap<string, string>;
  /** Snapshots of files that `from` does not cover, from just before a file tool edited them. */
  followed: ReadonlyMap<string, string>;
  /** It ran something that could have changed any file. */
  ranCommands: boolean;
  /** Calls of file tools that have started and not finished. */
  writing: readonly string[];
  /** Calls that were let out of the sandbox, or that the gateway sent. */
  outward: readonly Action[];
}

/** An undo that stands. `spans` are places in the run's list. */
export interface Undo {
  spans: readonly number[];
  from: string;
  to: string;
}

export interface Spans {
  /** There is none until the first snapshot has been taken, and the run does nothing before that. */
  spans: readonly Span[];
  undos: readonly Undo[];
}

const READERS: readonly string[] = [readFile.name, search.name];
const WRITERS: readonly string[] = [writeFile.name, editFile.name];

export function firstSpan(start: Opening, turn: number): Spans {
  return { spans: start.snapshot === NOT_TAKEN ? [] : [newSpan(turn, start)], undos: [] };
}

/** `turn` is the one that the run was in, and `calls` are those of the model's that had no result yet. */
export function spansAfter(
  { spans, undos }: Spans,
  event: LaterEvent,
  { turn, calls }: { turn: number; calls: readonly Action[] },
): Spans {
  const last = spans.at(-1);
  const amended = (change: (open: Span) => Partial<Span>): Span[] =>
    spans.map((span) => (span.to === undefined ? { ...span, ...change(span) } : span));

  switch (event.type) {
    case "snapshot_taken":
      return firstSpan(event, turn);
    case "run_resumed":
      if (event.starts_afresh) return firstSpan(event, turn);
      return { undos, spans: [...amended(() => ({ to: event.snapshot })), newSpan(turn, event)] };
    case "turn_started": {
      const closed = amended(() => ({ to: event.snapshot, isCut: false }));
      // A resume that begins with a new turn has done nothing for the turn before.
      const isEmpty = last?.to === undefined && last?.from === event.snapshot && !last.ranCommands;
      return { undos, spans: [...(isEmpty ? closed.slice(0, -1) : closed), newSpan(turn + 1, event)] };
    }
    case "run_ended":
      return { undos, spans: amended(() => ({ to: event.snapshot, isCut: false })) };
    case "undone":
      return {
        spans: amended(() => ({ to: event.from })),
        undos: event.redo ? undos.slice(0, -1) : [...undos, event],
      };
    case "file_followed":
      return {
        undos,
        spans: amended(({ followed }) => ({ followed: new Map(followed).set(event.path, event.snapshot) })),
      };
    case "action_started": {
      const call = calls.find(({ action_id }) => action_id === event.action_id);
      return { undos, spans: amended((span) => afterStarting(span, call)) };
    }
    case "action_finished":
      return { undos, spans: amended((span) => afterFinishing(span, event)) };
    default:
      return { spans, undos };
  }
}

/** Every snapshot that a run relies on. */
export function snapshotsOf({ spans, undos }: Spans): string[] {
  const ids = [
    ...spans.flatMap(({ from, to, followed }) => [from, to ?? from, ...followed.values()]),
    ...undos.flatMap(({ from, to }) => [from, to]),
  ];
  return [...new Set(ids)];
}

/** What the run's work is compared with. The loop waits for it before it releases or verifies anything. */
export function firstSnapshotId({ spans: [first] }: Spans): string {
  if (first === undefined) throw new Error("The run's first snapshot was needed before it was taken.");
  return first.from;
}

/** Those that have not been undone. */
export function standingSpans({ spans, undos }: Spans): Span[] {
  return spans.filter((_, place) => !undos.some((undo) => undo.spans.includes(place)));
}

function newSpan(turn: number, { snapshot, taken_at }: Opening): Span {
  return {
    turn,
    from: snapshot,
    startedAt: taken_at,
    to: undefined,
    isCut: true,
    written: new Map(),
    followed: new Map(),
    ranCommands: false,
    writing: [],
    outward: [],
  };
}

/** With no `call`, the action is one that no model proposed, such as a check. */
function afterStarting({ writing, outward }: Span, call: Action | undefined): Partial<Span> {
  if (call === undefined) return { ranCommands: true };
  const { name } = call.tool_call.function;
  if (READERS.includes(name)) return {};
  if (WRITERS.includes(name)) return { writing: [...writing, call.action_id] };
  if (call.runs_in === "worker") return { outward: [...outward, call] };
  return { ranCommands: true, outward: call.lifts === "nothing" ? outward : [...outward, call] };
}

function afterFinishing(
  { writing, written }: Span,
  { action_id, result: { details } }: LaterEvent & { type: "action_finished" },
): Partial<Span> {
  return {
    writing: writing.filter((id) => id !== action_id),
    written: details?.kind === "write" ? new Map(written).set(details.path, details.sha256) : written,
  };
}
