import type { Action, GateReport } from "../../shared/wire/actions.ts";
import type { FinishReason, ToolCall } from "../../shared/wire/chat.ts";
import { ApiError } from "../../shared/wire/errors.ts";
import { redeemWhenDecided } from "../approvals/wait.ts";
import type { ChatCall } from "./call.ts";
import type { Completion } from "./routing.ts";

/** What the client gets. */
export interface Reply extends Omit<Completion, "choices"> {
  choices: ReleasedChoice[];
  /** For a run, which deals with unreleased calls itself, and with any call that runs in the Worker. */
  gate?: GateReport;
}

export interface ReleasedChoice {
  index: number;
  finishReason: FinishReason;
  /** Only ever calls that the gate released. */
  toolCalls: ToolCall[];
  /** Said in place of a call that was not released. */
  notice?: string;
}

type Choice = Completion["choices"][number];

/** A run is answered at once, with every action. Any other client is held while an approver decides. */
export async function release(call: ChatCall, completion: Completion, signal: AbortSignal): Promise<Reply> {
  if (call.runId !== null) {
    const actions = completion.choices.flatMap((choice) => choice.actions);
    return { ...completion, choices: completion.choices.map(releasedPart), gate: { actions } };
  }
  const choices = completion.choices.map(async (choice) => {
    const actions = await Promise.all(choice.actions.map((action) => awaitDecision(call, action, signal)));
    const unreleased = actions.find(({ state }) => state !== "released");
    const notice = unreleased && !choice.cutOff ? noticeOf(unreleased, actions) : undefined;
    return { ...releasedPart({ ...choice, actions }), notice, actions };
  });
  const decided = await Promise.all(choices);
  const actions = decided.flatMap((choice) => choice.actions);
  // To have the Worker send a call, a client needs the action's id.
  const gate = actions.some(({ runs_in }) => runs_in === "worker") ? { actions } : undefined;
  return { ...completion, choices: decided, gate };
}

function releasedPart({ index, finishReason, actions }: Choice): ReleasedChoice {
  const toolCalls = actions.filter(({ state }) => state === "released").map(({ tool_call }) => tool_call);
  return {
    index,
    toolCalls,
    finishReason: finishReason === "tool_calls" && toolCalls.length === 0 ? "stop" : finishReason,
  };
}

async function awaitDecision(
  { account, env, token }: ChatCall,
  action: Action,
  signal: AbortSignal,
): Promise<Action> {
  if (action.approval_id === undefined) return action;
  try {
    const wait = {
      env,
      token,
      approvalId: action.approval_id,
      key: action.action_id,
      waitMs: token.approval_wait_s * 1000,
      signal,
    };
    const { state, reason } = await redeemWhenDecided(account, wait);
    return { ...action, state, reason };
  } catch (error) {
    if (!(error instanceof ApiError && error.problem.code === "conflict")) throw error;
    return {
      ...action,
      state: "denied",
      reason: "Its approval was used by another reply with the same call.",
    };
  }
}

function noticeOf({ tool_call, state, reason, approval_id }: Action, actions: Action[]): string {
  const { name } = tool_call.function;
  if (state === "skipped")
    return `Gatehouse skipped the calls from ${name} on, because an earlier one had to wait. Make them again.`;
  const what =
    state === "pending"
      ? `Gatehouse is holding the call to ${name} until an approver decides (approval ${approval_id}). ${reason} Make the same call again once it is approved.`
      : `Gatehouse denied the call to ${name}. ${reason}`;
  return actions.some((action) => action.state === "skipped")
    ? `${what} The calls after it were skipped.`
    : what;
}
