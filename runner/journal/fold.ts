import { afterSaying } from "./conversation.ts";
import type { Ending, LaterEvent, Request, RunSettings } from "./events.ts";
import { isDone } from "./events.ts";
import { withAnswer, withCompaction, withReply, withResult } from "./fold-steps.ts";
import { spansAfter } from "./spans.ts";
import { SILENCE } from "./speech.ts";
import type { RunState } from "./state.ts";
import { afterRejection, NO_TALLIES } from "./tallies.ts";
import { afterProposing, afterResuming, afterVerifying, NEW_VERIFIER } from "./verification.ts";

/** The state after one more event. */
export function applyEvent(state: RunState, event: LaterEvent): RunState {
  const spans = spansAfter(state, event, { turn: state.turns.length, calls: state.unanswered });
  return { ...withEvent(state, event), ...spans };
}

function withEvent(state: RunState, event: LaterEvent): RunState {
  switch (event.type) {
    case "run_resumed":
      return withResume(event.starts_afresh ? afresh(state) : state, event);
    case "turn_started":
      return withTurn(state, event);
    case "steered":
      return withSteering(state, event);
    case "tools_added":
      return { ...state, start: { ...state.start, tools: [...state.start.tools, ...event.tools] } };
    case "model_replied":
      return withReply(state, event.reply);
    case "model_told":
      return { ...state, ...afterSaying(state, { kind: "note", text: event.text }) };
    case "window_overflowed":
      return { ...state, fill: { ...state.fill, overflow: { tokens: event.tokens, isFresh: true } } };
    case "compacted":
      return withCompaction(state, event.compaction);
    case "snapshot_taken":
    case "undone":
      return state;
    case "action_proposed":
      return { ...state, verifier: afterProposing(state.verifier, event.action) };
    case "redeem_started":
      return { ...state, redeemKeys: new Map(state.redeemKeys).set(event.approval_id, event.key) };
    case "action_started":
      return { ...state, running: [...state.running, event.action_id] };
    case "action_finished":
      return withAnswer(withResult(state, event.action_id, event.result), event.action_id, event.result);
    case "file_followed":
      return { ...state, followedFiles: new Map([[event.path, event.snapshot], ...state.followedFiles]) };
    case "baseline_taken":
    case "checks_finished":
    case "weakening_decided":
      return { ...state, verifier: afterVerifying(state.verifier, event) };
    case "stop_rejected":
      return withRejection(state, event);
    case "results_reported":
      return { ...state, unreported: [], endingReported: state.ending !== undefined };
    case "run_ended":
      return withEnding(state, event.ending);
  }
}

function withResume(
  state: RunState,
  { settings, system = state.start.system }: { settings: RunSettings; system?: string },
): RunState {
  const fill = settings.model === state.settings.model ? state.fill : {};
  return {
    ...state,
    start: { ...state.start, system },
    settings,
    fill,
    verifier: afterResuming(state.verifier),
    tallies: NO_TALLIES,
    ending: undefined,
    endingReported: false,
  };
}

function afresh(state: RunState): RunState {
  return { ...state, startedAfresh: true, verifier: NEW_VERIFIER, followedFiles: new Map() };
}

function withTurn(state: RunState, { request, images }: Request): RunState {
  return {
    ...state,
    ...afterSaying(state, { kind: "request", text: request, images }),
    reminders: [],
    speech: SILENCE,
    turns: [...state.turns, request],
    tallies: NO_TALLIES,
  };
}

function withSteering(state: RunState, { text, images }: { text: string; images?: string[] }): RunState {
  const current = state.turns.slice(-1).map((request) => `${request}\n\n${text}`);
  return {
    ...state,
    ...afterSaying(state, { kind: "request", text, images }),
    turns: [...state.turns.slice(0, -1), ...current],
  };
}

function withRejection(
  state: RunState,
  { guard, feedback, keep, reminder }: LaterEvent & { type: "stop_rejected" },
): RunState {
  return {
    ...state,
    ...afterSaying(state, { kind: "note", text: feedback }),
    turnsDone: Math.min(state.turnsDone, state.turns.length - 1),
    objection: keep ? feedback : state.objection,
    ...(reminder === undefined
      ? { tallies: afterRejection(state.tallies, guard) }
      : { reminders: [...state.reminders, reminder] }),
  };
}

function withEnding(state: RunState, ending: Ending): RunState {
  return { ...state, ending, ...(isDone(ending) && { turnsDone: state.turns.length, objection: undefined }) };
}
