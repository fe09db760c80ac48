import { GatewayError } from "../client/api.ts";
import { messageOf, UsageError } from "../config/errors.ts";
import { explainFault } from "../config/faults.ts";
import type { Ending } from "../journal/events.ts";
import type { RunState } from "../journal/state.ts";
import { repeatsOfLastFailure } from "../journal/tallies.ts";

const MAX_FAILURES_IN_A_ROW = 10;
const MAX_REPEATS = 5;
const MAX_FRUITLESS_COMPACTIONS = 3;

export const UNVERIFIED: Ending = {
  outcome: "unverified",
  reason: "The model finished, and nothing shows that it is right.",
};

export function limitReached({ tallies, settings }: RunState, maxSteps: number): Ending | undefined {
  const { steps, failures, fruitless } = tallies;
  const repeats = repeatsOfLastFailure(tallies);
  if (steps >= maxSteps) return incomplete("max_steps", `The run reached its limit on steps (${maxSteps}).`);
  if (repeats >= MAX_REPEATS)
    return incomplete("tool_failures", `The model made the same failing call ${repeats} times.`);
  if (failures.length >= MAX_FAILURES_IN_A_ROW)
    return incomplete("tool_failures", `The model's last ${failures.length} calls all failed.`);
  if (fruitless < MAX_FRUITLESS_COMPACTIONS) return undefined;
  return incomplete(
    "context_length_exceeded",
    `The conversation is too long for ${settings.model}, and ${fruitless} compactions in a row freed next to nothing. The request, the instructions and the tools cannot be made smaller.`,
  );
}

/** Whatever stops the loop, the journal is whole and the run can be resumed. */
export function endingForError(error: unknown, signal: AbortSignal): Ending {
  if (signal.aborted) {
    const timedOut = signal.reason instanceof DOMException && signal.reason.name === "TimeoutError";
    return timedOut
      ? incomplete("max_time", "The run reached its limit on time.")
      : incomplete("interrupted", "The run was interrupted.");
  }
  if (!(error instanceof GatewayError))
    return endingForFault(error) ?? incomplete("runner_error", `The runner failed: ${messageOf(error)}`);
  const isRunLimit = error.code === "budget_exhausted" && error.param === "max_cost_usd";
  return incomplete(isRunLimit ? "max_cost" : error.code, error.message);
}

/** Undefined unless it is something that the user can put right, such as a full disk. */
export function endingForFault(error: unknown): Ending | undefined {
  const reason = error instanceof UsageError ? error.message : explainFault(error);
  return reason === undefined ? undefined : incomplete("runner_error", reason);
}

export function workspaceGone(workspace: string): Ending {
  return incomplete(
    "runner_error",
    `The workspace ${workspace} has been deleted or moved. Put it back to go on.`,
  );
}

function incomplete(cause: string, reason: string): Ending {
  return { outcome: "incomplete", cause, reason };
}
