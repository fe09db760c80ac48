import { addUsage, toNano, toUsd } from "../../shared/money.ts";
import { afterReply, afterSaying, compacted } from "./conversation.ts";
import type { Bill, Compaction, ModelReply } from "./events.ts";
import { afterSending, afterWriting } from "./speech.ts";
import type { RunState } from "./state.ts";
import { afterCompaction, afterResult } from "./tallies.ts";
import type { ToolResult } from "./tool-result.ts";

export function withReply(state: RunState, reply: ModelReply): RunState {
  const { fill, tallies } = state;
  return {
    ...billed(state, reply),
    ...afterReply(state, reply),
    fill: {
      measured: { tokens: reply.usage.prompt_tokens, exchanges: state.history.length },
      overflow: fill.overflow && { ...fill.overflow, isFresh: false },
    },
    speech: afterWriting(state.speech, reply.content),
    steps: state.steps + 1,
    // A measurement that still stood means that this step needed no compaction.
    tallies: { ...tallies, steps: tallies.steps + 1, fruitless: fill.measured ? 0 : tallies.fruitless },
  };
}

export function withCompaction(state: RunState, compaction: Compaction): RunState {
  const { shrunk, digest, density } = compaction;
  return {
    ...(digest ? billed(state, digest) : state),
    history: compacted(state.history, compaction),
    fill: { density, overflow: state.fill.overflow },
    compactions: state.compactions + (digest || shrunk.length > 0 ? 1 : 0),
    tallies: afterCompaction(state.tallies, compaction),
  };
}

function billed(state: RunState, { usage, cost_usd }: Bill): RunState {
  const { costUsd } = state;
  return {
    ...state,
    usage: addUsage(state.usage, usage),
    costUsd: costUsd === null || cost_usd === null ? null : toUsd(toNano(costUsd) + toNano(cost_usd)),
  };
}

/** Takes in what an action did, if it ran. */
export function withResult(state: RunState, action_id: string, { ok, details, shown }: ToolResult): RunState {
  if (!state.running.includes(action_id)) return state;
  const exit_code = details?.kind === "command" ? (details.exit_code ?? undefined) : undefined;
  const ran = {
    ...state,
    running: state.running.filter((id) => id !== action_id),
    linesRead: shown ? [...state.linesRead, ...shown] : state.linesRead,
    unreported: [...state.unreported, { action_id, ok, exit_code }],
  };
  if (details?.kind === "todos") return { ...ran, todos: details.todos };
  if (details?.kind === "message") return { ...ran, speech: afterSending(state.speech, details.text, ok) };
  if (details === undefined || details.kind === "command") return ran;
  return {
    ...ran,
    sightings: [...state.sightings, [details.path, details.sha256]],
    writtenFiles:
      details.kind === "write" ? new Set(state.writtenFiles).add(details.path) : state.writtenFiles,
  };
}

/** Gives the model its result, if the call was the model's. */
export function withAnswer(state: RunState, actionId: string, result: ToolResult): RunState {
  const action = state.unanswered.find(({ action_id }) => action_id === actionId);
  if (action === undefined) return state;
  return {
    ...state,
    ...afterSaying(state, { kind: "result", action, result }),
    tallies: afterResult(state.tallies, action, result.ok),
  };
}
