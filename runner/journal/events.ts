import * as z from "zod";
import { Usage } from "../../shared/money.ts";
import { Action, ActionSource } from "../../shared/wire/actions.ts";
import { FinishReason, ToolDefinition } from "../../shared/wire/chat.ts";
import { Outcome } from "../../shared/wire/runs.ts";
import { ToolResult } from "./tool-result.ts";
import { CheckSource, Kind, VERIFIER_EVENTS } from "./verification.ts";

/** Raise it for any change that an older Gatehouse would misread, and keep reading the earlier ones. */
export const JOURNAL_FORMAT = 2;

/** The snapshot of `run_started`, until `snapshot_taken` gives the real one. Format 1 has the real one from the start. */
export const NOT_TAKEN = "0".repeat(40);

/** What `resume` carries over, unless its flags say otherwise. */
export const RunSettings = z.object({
  model: z.string(),
  /** The model's, in tokens. */
  window: z.int(),
  /** The model can see images. */
  vision: z.boolean(),
  checks: z.array(z.string()),
  /** Left out, they are the user's own. */
  check_source: CheckSource.optional(),
  /** Left out, it follows from the diff. */
  kind: Kind.optional(),
  /** Globs of the files whose weakening the user has accepted beforehand. */
  allow_test_changes: z.array(z.string()).optional(),
  /** The user wants no checks, so `unverified` is what they expect. */
  no_check: z.boolean(),
  /** False if the user chose to do without a sandbox. */
  sandbox: z.boolean().default(true),
  /** Real paths that the sandbox hides as well, such as an eval's probes. */
  hidden: z.array(z.string()).optional(),
  /** A read-only child run that its calls are made in, as while it plans. */
  acts_as: z.string().optional(),
  /** The model to go back to when planning ends. */
  model_before_plan: z.string().optional(),
  /** It is not the user's work in the folder, as a review is not, so it is never "the last run". */
  aside: z.boolean().optional(),
});
export type RunSettings = z.infer<typeof RunSettings>;

/** What the user says to start a turn. The images are data URLs. */
const Request = z.object({ request: z.string(), images: z.array(z.string()).optional() });
export type Request = z.infer<typeof Request>;

export const Ending = z.object({
  outcome: Outcome,
  reason: z.string(),
  /** For programs and hints: `approval`, `interrupted`, `max_steps`, or the gateway's error code, for instance. */
  cause: z.string().optional(),
  /** What a blocked run waits for. */
  approval_id: z.string().optional(),
});
export type Ending = z.infer<typeof Ending>;

/** The model saw its turn through, with evidence or without. */
export function isDone({ outcome }: Ending): boolean {
  return outcome === "success" || outcome === "unverified";
}

const Bill = z.object({ usage: Usage, cost_usd: z.number().nullable() });
export type Bill = z.infer<typeof Bill>;

export const ModelReply = Bill.extend({
  content: z.string(),
  /** Some providers refuse a conversation in which these do not come back. */
  reasoning_content: z.string().optional(),
  reasoning_details: z.array(z.unknown()).optional(),
  finish_reason: FinishReason,
  /** Every call that the model proposed, released or not. */
  actions: z.array(Action),
});
export type ModelReply = z.infer<typeof ModelReply>;

/** How the model's view of the history was made smaller. The events that it stood for stay in the journal. */
export const Compaction = z.object({
  /** Shorter contents for some results. */
  shrunk: z.array(z.object({ action_id: z.string(), content: z.string() })),
  /** What takes the place of the first `replaces` exchanges. */
  digest: Bill.extend({ replaces: z.int(), text: z.string(), summary: z.string() }).optional(),
  /** The request's size in tokens, and how many of the provider's there are for each that we estimate. */
  before: z.number(),
  after: z.number(),
  density: z.number(),
});
export type Compaction = z.infer<typeof Compaction>;

/** The workspace as a stretch of work begins, and when that was, in milliseconds. */
const Opening = z.object({ snapshot: z.string(), taken_at: z.number() });
export type Opening = z.infer<typeof Opening>;

export const RunStarted = Opening.extend({
  type: z.literal("run_started"),
  format: z.int(),
  run_id: z.string(),
  /** Only a sub-agent has one. */
  parent_id: z.string().optional(),
  workspace: z.string(),
  task: z.string(),
  /** These two stay the same while the model does, so that providers' prompt caches keep working. */
  system: z.string(),
  tools: z.array(ToolDefinition),
  settings: RunSettings,
  /** Hashes of what the checks rest on and snapshots may lack, such as the installed test runner, by path. */
  footing: z.record(z.string(), z.string()).optional(),
});
export type RunStarted = z.infer<typeof RunStarted>;

export const LaterEvent = z.discriminatedUnion("type", [
  /** The workspace before the run did anything to it. */
  Opening.extend({ type: z.literal("snapshot_taken") }),
  /** With `starts_afresh`, the run's earlier snapshots have been pruned, and this one stands in for them. */
  Opening.extend({
    type: z.literal("run_resumed"),
    settings: RunSettings,
    starts_afresh: z.boolean().optional(),
    /** A shorter system message, for a smaller window. */
    system: z.string().optional(),
  }),
  /** The user has said something more. */
  Opening.extend({ type: z.literal("turn_started"), ...Request.shape }),
  /** What the run's MCP servers turned out to offer. */
  z.object({ type: z.literal("tools_added"), tools: z.array(ToolDefinition) }),
  z.object({ type: z.literal("model_replied"), reply: ModelReply }),
  /** The user has added to the turn while it was going on. */
  z.object({ type: z.literal("steered"), text: z.string(), images: Request.shape.images }),
  /** The harness has something to tell the model. */
  z.object({ type: z.literal("model_told"), text: z.string() }),
  /** The provider refused a request of about this size as too long. */
  z.object({ type: z.literal("window_overflowed"), tokens: z.number() }),
  z.object({ type: z.literal("compacted"), compaction: Compaction }),
  /** An action that no model proposed, such as a check. */
  z.object({ type: z.literal("action_proposed"), action: Action, source: ActionSource }),
  z.object({ type: z.literal("redeem_started"), approval_id: z.string(), key: z.string() }),
  z.object({ type: z.literal("action_started"), action_id: z.string() }),
  /** Also for an action that never started, since the model is owed a result for every call. */
  z.object({ type: z.literal("action_finished"), action_id: z.string(), result: ToolResult }),
  /** An ignored file is about to be edited. `snapshot` has it as it was. */
  z.object({ type: z.literal("file_followed"), path: z.string(), snapshot: z.string() }),
  ...VERIFIER_EVENTS,
  z.object({
    type: z.literal("stop_rejected"),
    guard: z.string(),
    feedback: z.string(),
    keep: z.boolean().optional(),
    reminder: z.string().optional(),
  }),
  /** The gateway has the results so far. */
  z.object({ type: z.literal("results_reported") }),
  z.object({ type: z.literal("run_ended"), ending: Ending, snapshot: z.string() }),
  /** The user took back some of the run's spans, or with `redo` the last undo. The snapshots are from before and after. */
  z.object({
    type: z.literal("undone"),
    redo: z.boolean(),
    spans: z.array(z.int()),
    from: z.string(),
    to: z.string(),
  }),
]);
export type LaterEvent = z.infer<typeof LaterEvent>;

export type JournalEvent = RunStarted | LaterEvent;
