import type { Approval } from "../../shared/wire/approvals.ts";
import type { RunGateway } from "../client/run-gateway.ts";
import type { JournalEvent, Request } from "../journal/events.ts";
import type { Journal } from "../journal/journal.ts";
import type { Compactor } from "./compactor.ts";
import type { StopGuard } from "./stop-guard.ts";
import type { Tool } from "./tool.ts";
import type { ToolHooks } from "./tool-hooks.ts";

/** Everything that the loop is given. Another kind of agent is another one of these, not another loop. */
export interface Agent {
  journal: Journal;
  gateway: RunGateway;
  firstSnapshot: FirstSnapshot;
  tools: readonly Tool[];
  hooks?: ToolHooks;
  /** Asked in order about each final answer. */
  guards: readonly StopGuard[];
  compactor: Compactor;
  approver: Approver;
  maxSteps: number;
  /** The first reply must be a tool call. It gets very small models going. */
  forceFirstCall: boolean;
  /** Aborts on Ctrl-C, or with a `TimeoutError` when the run is out of time. */
  signal: AbortSignal;
  observe: Observer;
  /** What the user has typed since this was last called. */
  takeSteering?(agent: Agent): AsyncIterable<Request>;
}

/** The workspace as the run found it. It is taken while the model is first asked, and before anything is released. */
export interface FirstSnapshot {
  begin(): void;
  /** Resolves once it is in the journal. It begins it, if nothing has. */
  taken(): Promise<void>;
}

/** How a run gets an approval decided. */
export type Approver = (approval: Approval) => Wait;

export interface Wait {
  /** How long to wait for a decision from anywhere, before the run ends `blocked`. */
  seconds: number;
  /** Gets a decision from this side. `signal` aborts when it is no longer needed. */
  ask?(signal: AbortSignal): Promise<void>;
}

/** Watches a run. It is never awaited, so it cannot hold the loop up. */
export type Observer = (observation: Observation) => void;

/** Every event of the journal, and what is only of use while it happens. */
export type Observation =
  | JournalEvent
  | { type: "text" | "tool_output" | "notice"; text: string }
  | { type: "approval_needed"; approval: Approval };
