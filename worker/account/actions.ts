import { formatCount } from "../../shared/figures.ts";
import { hashJson } from "../../shared/hash.ts";
import { newId } from "../../shared/ids.ts";
import type { JsonObject } from "../../shared/json.ts";
import type { Action, ActionSource, ActionState, Judgement, Verdict } from "../../shared/wire/actions.ts";
import type { Grantable } from "../../shared/wire/approvals.ts";
import type { Order } from "../../shared/wire/capabilities.ts";
import type { ToolCall } from "../../shared/wire/chat.ts";
import { MAX_PENDING_APPROVALS, requestApproval } from "./approvals.ts";
import { appendEntry } from "./chain.ts";
import { excerptOf, excerptOfText } from "./excerpt.ts";
import { saveExecution } from "./executions.ts";
import type { Books } from "./storage.ts";

/** A call that the gate has ruled on. `call` is what would be released. */
export interface JudgedCall {
  call: ToolCall;
  /** The tool that was judged, where `call` only wraps it. */
  tool?: string;
  order?: Order;
  arguments: JsonObject;
  judgement: Judgement;
  grantable: Grantable[];
  separateApprover: boolean;
  policy: { id: string; version: number };
  source: ActionSource;
}

export interface Origin {
  run_id: string | null;
  request_id: string | null;
}

const STATES: Record<Verdict, ActionState> = { allow: "released", ask: "pending", deny: "denied" };

const TOO_MANY: Omit<Judgement, "capability"> = {
  verdict: "deny",
  rule: "approvals.too_many",
  reason: `It needs an approval, and this token already has ${formatCount(MAX_PENDING_APPROVALS)} waiting. An approver must decide some of those first.`,
  lifts: "nothing",
};

/** Records the calls of one reply. After one that is not released the rest are skipped: they may depend on it. */
export function recordActions(books: Books, origin: Origin, calls: JudgedCall[], now: number): Action[] {
  const stop = calls.findIndex(({ judgement }) => judgement.verdict !== "allow");
  return calls.map((judged, index) => {
    const state = stop !== -1 && index > stop ? "skipped" : STATES[judged.judgement.verdict];
    return recordAction(books, { ...judged, ...origin, state }, now);
  });
}

function recordAction(
  books: Books,
  action: JudgedCall & Origin & { state: ActionState },
  now: number,
): Action {
  const { call, judgement, state, run_id, grantable, order } = action;
  const action_id = newId("act", books.tokenId);
  const tool = action.tool ?? call.function.name;
  const { rule, lifts } = judgement;
  const about = {
    run_id,
    action_id,
    source: action.source,
    tool,
    arguments: action.arguments,
    rule,
    reason: judgement.reason,
    lifts,
    separate_approver: action.separateApprover,
  };
  const approval =
    state === "pending"
      ? requestApproval(books, { about, call, grantable, revision: order?.revision }, now)
      : undefined;
  if (state === "pending" && approval === undefined)
    return recordAction(books, { ...action, judgement: { ...judgement, ...TOO_MANY }, state: "denied" }, now);
  if (order && (state === "released" || approval))
    saveExecution(books, { action_id, run_id, approval_id: approval?.id, order, judged_at: now });
  appendEntry(
    books,
    {
      kind: "action",
      run_id,
      request_id: action.request_id,
      action_id,
      source: action.source,
      tool,
      ...judgement,
      reason: excerptOfText(judgement.reason),
      arguments: excerptOf(action.arguments),
      arguments_hash: hashJson(action.arguments),
      policy: action.policy.id,
      policy_version: action.policy.version,
      state,
      approval_id: approval?.id ?? null,
    },
    now,
  );
  const reason =
    state === "skipped" ? "An earlier call in the same reply was not released." : judgement.reason;
  return {
    action_id,
    tool_call: call,
    state,
    approval_id: approval?.id,
    reason,
    lifts,
    runs_in: order && "worker",
  };
}
