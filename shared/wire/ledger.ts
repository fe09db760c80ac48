import * as z from "zod";
import { Price, Usage } from "../money.ts";
import { ActionSource, ActionState, Judgement, Verdict } from "./actions.ts";
import { Approval, ApprovalStatus } from "./approvals.ts";
import { Execution, ExecutionStatus } from "./capabilities.ts";
import { Id, JsonObject, PastTime, Timestamp } from "./fields.ts";
import { PageQuery } from "./lists.ts";
import { ActionResult, Outcome } from "./runs.ts";

export const CallStatus = z.enum(["ok", "failed", "aborted", "lost", "refused"]);
export type CallStatus = z.infer<typeof CallStatus>;

/** What was said, masked and capped. It is kept only for a token with `store_content`. */
const Transcript = z.object({
  prompt: z.array(z.object({ role: z.string(), text: z.string() })),
  omitted_messages: z.int().describe("How many came before those."),
  reply: z.string(),
});
export type Transcript = z.infer<typeof Transcript>;

/** One attempt at a provider, or a call that was refused before it reached one. */
const ModelCall = z.object({
  kind: z.literal("model_call"),
  request_id: Id,
  model: z.string(),
  provider: z.string().nullable(),
  provider_model: z.string().nullable(),
  status: CallStatus,
  ...Usage.shape,
  price: Price.nullable(),
  cost_usd: z.number().nullable(),
  estimated: z.boolean(),
  first_token_ms: z.number().nullable(),
  duration_ms: z.number(),
  error: z.object({ code: z.string(), message: z.string() }).nullable(),
  content: Transcript.optional(),
});

const ActionRecord = z.object({
  kind: z.literal("action"),
  action_id: Id,
  request_id: Id.nullable().describe("The model call that proposed it."),
  source: ActionSource,
  tool: z.string(),
  arguments: JsonObject.describe("Masked and capped. `arguments_hash` is of the whole."),
  arguments_hash: z.string(),
  ...Judgement.shape,
  policy: z.string(),
  policy_version: z.int(),
  state: ActionState,
  approval_id: Id.nullable(),
});

/** A change to an approval: its decision, its use or its expiry. The `action` entry records the asking. */
const ApprovalRecord = z.object({
  kind: z.literal("approval"),
  approval_id: Id,
  ...Approval.pick({
    action_id: true,
    status: true,
    decided_by: true,
    decided_by_name: true,
    scope: true,
    note: true,
    automatic: true,
  }).shape,
});

/** What the Worker saw when it sent an action. `body` is masked and capped; `body_hash` is of what the agent got. */
const ExecutionRecord = z.object({
  kind: z.literal("execution"),
  ...Execution.shape,
  body_hash: z.string(),
  duration_ms: z.number(),
});

/** Everything in it is the runner's word, not something that the gateway saw. */
const RunRecord = z.object({
  kind: z.literal("run"),
  status: z.enum(["opened", "updated", "ended"]),
  settings: JsonObject.optional(),
  results: z.array(ActionResult).optional(),
  outcome: Outcome.optional(),
  reason: z.string().optional(),
});

/** A change to the configuration, or a try at one that the token's role forbade, in the chain of whoever made it. */
const AdminRecord = z.object({
  kind: z.literal("admin"),
  change: z.string(),
  target: z.string(),
  details: JsonObject,
});

const Content = z.discriminatedUnion("kind", [
  ModelCall,
  ActionRecord,
  ApprovalRecord,
  ExecutionRecord,
  RunRecord,
  AdminRecord,
]);

/** What an entry says, before its Account gives it a place in the chain. */
export type EntryContent = z.infer<typeof Content> & { run_id: string | null };

export const Entry = z
  .looseObject({
    id: Id,
    token_id: Id,
    seq: z.int(),
    ts: Timestamp,
    witness: z
      .enum(["gateway", "runner"])
      .describe("Whether the gateway saw it happen, or has only the runner's word."),
    run_id: Id.nullable(),
    prev_hash: z.string(),
    hash: z.string(),
  })
  .and(Content);
export type Entry = z.infer<typeof Entry>;

export const LedgerFilters = z.strictObject({
  kind: z.enum(Content.options.map((option) => option.shape.kind.value)).optional(),
  token_id: Id.optional(),
  run_id: Id.optional(),
  model: z.string().max(300).optional(),
  status: z
    .enum([
      ...CallStatus.options,
      ...ApprovalStatus.options,
      ...ExecutionStatus.options,
      ...RunRecord.shape.status.options,
    ])
    .optional(),
  verdict: Verdict.optional(),
  since: PastTime.optional(),
  until: PastTime.optional(),
});
export type LedgerFilters = z.infer<typeof LedgerFilters>;

export const LedgerQuery = PageQuery.extend(LedgerFilters.shape);
export type LedgerQuery = z.infer<typeof LedgerQuery>;

export const ExportQuery = LedgerFilters.extend({ format: z.enum(["jsonl", "csv"]).default("jsonl") });
export type ExportQuery = z.infer<typeof ExportQuery>;

/** What is left after a flush. A gateway can stop safely when both are zero. */
export const Backlog = z.object({ undelivered: z.int(), open_requests: z.int() });
export type Backlog = z.infer<typeof Backlog>;

export const FlushQuery = PageQuery.pick({ cursor: true });

/** The answer to `POST /v1/ledger/flush`, which takes the tokens a page at a time. */
export const Flushed = Backlog.extend({ next_cursor: z.string().nullable() });
export type Flushed = z.infer<typeof Flushed>;
