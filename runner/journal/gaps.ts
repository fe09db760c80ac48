import type { LaterEvent } from "./events.ts";
import type { RunState } from "./state.ts";

/**
 * Whether no run could have written this event next, so that a line before it has been lost.
 * `proposed` are the ids of the run's actions that no model proposed.
 */
export function showsGap(state: RunState, event: LaterEvent, proposed: ReadonlySet<string>): boolean {
  const { spans, unanswered, finalReply, ending, running, history } = state;
  switch (event.type) {
    case "model_replied":
      return spans.length === 0 || unanswered.length > 0 || finalReply !== undefined || ending !== undefined;
    case "action_started":
      return (
        !proposed.has(event.action_id) && !unanswered.some(({ action_id }) => action_id === event.action_id)
      );
    case "action_finished":
      return event.result.ok && !running.includes(event.action_id);
    case "compacted":
      return history[event.compaction.digest?.replaces ?? 0]?.kind === "result";
    default:
      return false;
  }
}
