import type { Todo } from "../../shared/capabilities.ts";
import { NO_USAGE, type Usage } from "../../shared/money.ts";
import type { ActionResult } from "../../shared/wire/runs.ts";
import { type Conversation, newConversation } from "./conversation.ts";
import type { Ending, Opening, RunSettings, RunStarted } from "./events.ts";
import { firstSpan, type Spans } from "./spans.ts";
import { SILENCE, type Speech } from "./speech.ts";
import { NO_TALLIES, type Tallies } from "./tallies.ts";
import type { Lines } from "./tool-result.ts";
import { NEW_VERIFIER, type VerifierState } from "./verification.ts";

/** Everything that is known about a run: a pure fold over its journal. */
export interface RunState extends Readonly<Conversation>, Readonly<Spans> {
  readonly start: Omit<RunStarted, keyof Opening>;
  /** The run's first snapshots were pruned, so its first span begins at a resume, with some of the run's work in it. */
  readonly startedAfresh: boolean;
  readonly settings: RunSettings;
  /** What the user asked in each turn. */
  readonly turns: readonly string[];
  /** How many of the turns were seen through. The rest are what the run is working on. */
  readonly turnsDone: number;
  /** The latest objection that a compaction must keep, such as a check's output. */
  readonly objection: string | undefined;
  /** The model's to-do list, as it last wrote it. */
  readonly todos: readonly Todo[];
  readonly fill: Fill;
  /** The actions that have started and not finished. On a resume, those that were cut short. */
  readonly running: readonly string[];
  readonly redeemKeys: ReadonlyMap<string, string>;
  /** A file's hash each time that the model read or wrote it. A list is far cheaper to copy at each step than a map. */
  readonly sightings: readonly (readonly [path: string, sha256: string])[];
  readonly writtenFiles: ReadonlySet<string>;
  /** For each ignored file that was edited, the snapshot that has it as it was. */
  readonly followedFiles: ReadonlyMap<string, string>;
  /** Every stretch of a file that the model was shown. */
  readonly linesRead: readonly Lines[];
  readonly verifier: VerifierState;
  /** What the model has been reminded of in this turn. */
  readonly reminders: readonly string[];
  readonly speech: Speech;
  readonly unreported: readonly ActionResult[];
  readonly steps: number;
  readonly compactions: number;
  readonly usage: Usage;
  readonly costUsd: number | null;
  readonly tallies: Tallies;
  readonly ending: Ending | undefined;
  /** The gateway has been told of that ending. */
  readonly endingReported: boolean;
}

/** What the present model's provider has let us know about its window. */
interface Fill {
  /** What it counted in a request with this many of the history's exchanges. */
  measured?: { tokens: number; exchanges: number };
  /** Its tokens for each one that we estimate, as of the last compaction. */
  density?: number;
  /** The smallest request that it refused as too long, and whether that was its last word. */
  overflow?: { tokens: number; isFresh: boolean };
}

export function initialState(start: RunStarted): RunState {
  return {
    ...newConversation(start.task),
    ...firstSpan(start, start.task ? 1 : 0),
    start,
    startedAfresh: false,
    settings: start.settings,
    turns: start.task ? [start.task] : [],
    turnsDone: 0,
    objection: undefined,
    todos: [],
    fill: {},
    running: [],
    redeemKeys: new Map(),
    sightings: [],
    writtenFiles: new Set(),
    followedFiles: new Map(),
    linesRead: [],
    verifier: NEW_VERIFIER,
    reminders: [],
    speech: SILENCE,
    unreported: [],
    steps: 0,
    compactions: 0,
    usage: NO_USAGE,
    costUsd: 0,
    tallies: NO_TALLIES,
    ending: undefined,
    endingReported: false,
  };
}
