import * as z from "zod";
import { Action, ActionSource, Lift } from "./actions.ts";
import { Id, JsonObject, Timestamp } from "./fields.ts";
import { PageQuery } from "./lists.ts";

export const ApprovalStatus = z.enum(["pending", "approved", "denied", "expired", "redeemed"]);
export type ApprovalStatus = z.infer<typeof ApprovalStatus>;

export const ApprovalScope = z.enum(["once", "run", "always"]);
export type ApprovalScope = z.infer<typeof ApprovalScope>;

export const Approval = z.object({
  id: Id,
  token_id: Id,
  token_name: z.string().optional().describe("What that token is called. Only a list has it."),
  run_id: Id.nullable(),
  action_id: Id,
  source: ActionSource,
  tool: z.string(),
  arguments: JsonObject,
  rule: z.string(),
  reason: z.string(),
  lifts: Lift,
  separate_approver: z.boolean().describe("The agent's owner cannot be the one to approve it."),
  would_grant: z
    .array(z.string())
    .describe("What the scopes `run` and `always` would let through, in words."),
  status: ApprovalStatus,
  created_at: Timestamp,
  expires_at: Timestamp,
  decided_by: Id.nullable(),
  decided_by_name: z.string().nullable().describe("What that token was called at the time."),
  decided_at: Timestamp.nullable(),
  scope: ApprovalScope.nullable(),
  note: z.string().nullable(),
  automatic: z.boolean(),
});
export type Approval = z.infer<typeof Approval>;

/** Whether approving for the run, or always, is any more than approving once. */
export function canGrant({ would_grant }: Approval): boolean {
  return would_grant.length > 0;
}

export const ApprovalQuery = PageQuery.extend({
  status: ApprovalStatus.optional(),
  token_id: Id.optional(),
  run_id: Id.optional(),
});
export type ApprovalQuery = z.infer<typeof ApprovalQuery>;

export const Decision = z.strictObject({
  decision: z.enum(["approve", "deny"]),
  scope: ApprovalScope.optional(),
  note: z.string().max(2000).optional().describe("With a denial, this goes to the model."),
  automatic: z.boolean().optional().describe("No person looked at it, as with `--yes`."),
});
export type Decision = z.infer<typeof Decision>;

export const MAX_REDEEM_WAIT_S = 300;

export const RedeemRequest = z.strictObject({
  key: z.string().min(1).max(200).describe("Make one up, and keep it before you ask."),
});
export const RedeemQuery = z.strictObject({
  wait: z.coerce
    .number()
    .min(0)
    .default(0)
    .describe(`Seconds to wait for a decision. It waits ${MAX_REDEEM_WAIT_S} at most.`),
});

/** The approval's action as it stands now. It carries the call only once it is released. */
export const Redemption = Action.partial({ tool_call: true }).extend({ status: ApprovalStatus });
export type Redemption = z.infer<typeof Redemption>;

/** An approval widened to the rest of a run, or to always. */
export const Grant = z.object({
  id: Id,
  token_id: Id,
  run_id: Id.nullable().describe("Null where it holds in every run."),
  approval_id: Id,
  covers: z.string().describe("What it lets through, in words."),
  created_at: Timestamp,
  expires_at: Timestamp.nullable(),
});
export type Grant = z.infer<typeof Grant>;

/** What a grant would let through: a key that the gate recognises, and the same in words. */
export interface Grantable {
  subject: string;
  covers: string;
}

export const GrantQuery = PageQuery.extend({ token_id: Id.optional() });
