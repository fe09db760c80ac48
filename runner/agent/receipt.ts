import type { Usage } from "../../shared/money.ts";
import { MAX_RESULTS_PER_REPORT, type Run } from "../../shared/wire/runs.ts";
import { GatewayError } from "../client/api.ts";
import type { Ending } from "../journal/events.ts";
import type { RunState } from "../journal/state.ts";
import type { Verification } from "../journal/verification.ts";
import type { Agent } from "../loop/agent.ts";
import type { Change, Snapshots } from "../workspace/snapshots.ts";
import { changesOf, snapshotNow } from "./changes.ts";

/** How a run ended, what shows it, and what it took. */
export interface Receipt extends Ending, Verification {
  run_id: string;
  /** The model's final answer, if the run got as far as one. */
  answer: string | null;
  steps: number;
  compactions: number;
  changes: Change[];
  /** What the snapshots' caps left out of `changes`. */
  omitted: string | undefined;
  cost_usd: number | null;
  max_cost_usd: number | null;
  usage: Usage;
}

const MAX_REASON_CHARACTERS = 2000;

/** Records the ending, here and at the gateway, and draws up the receipt. */
export async function closeRun(agent: Agent, ending: Ending, snapshots: Snapshots): Promise<Receipt> {
  await agent.firstSnapshot.taken();
  const last = await snapshotNow(agent.journal.state, snapshots);
  agent.journal.append({ type: "run_ended", ending, snapshot: last.id });
  const [run, changed] = await Promise.all([
    report(agent, ending),
    changesOf(agent.journal.state, snapshots, last),
  ]);
  return drawUp(agent.journal.state, ending, { run, ...changed });
}

/** For a run whose ending cannot be recorded, as on a full disk. Its journal stays as a kill would have left it. */
export function unrecordedReceipt(state: RunState, ending: Ending): Receipt {
  return drawUp(state, ending, { changes: [], omitted: "The last snapshot could not be taken." });
}

function drawUp(
  state: RunState,
  ending: Ending,
  { run, changes, omitted }: { run?: Run; changes: Change[]; omitted?: string },
): Receipt {
  // The gateway's totals are the ledger's, and include attempts that failed. Ours are the next best.
  const { cost_usd, usage } = run ?? { cost_usd: state.costUsd, usage: state.usage };
  return {
    run_id: state.start.run_id,
    ...ending,
    answer: state.finalReply?.content ?? null,
    steps: state.steps,
    compactions: state.compactions,
    ...state.verifier.latest,
    changes,
    omitted,
    cost_usd,
    max_cost_usd: run?.max_cost_usd ?? null,
    usage,
  };
}

/** Results wait until now, so that a tool call costs no request of its own. */
async function report(
  { journal, gateway, observe }: Agent,
  { outcome, reason }: Ending,
): Promise<Run | undefined> {
  const results = [...journal.state.unreported];
  // A chat has no outcome before its first turn.
  const verdict = journal.state.turns.length > 0 && {
    outcome,
    reason: reason.slice(0, MAX_REASON_CHARACTERS),
  };
  try {
    while (results.length > MAX_RESULTS_PER_REPORT)
      await gateway.update({ results: results.splice(0, MAX_RESULTS_PER_REPORT) });
    const run = await gateway.update({ results, ...verdict });
    journal.append({ type: "results_reported" });
    return run;
  } catch (error) {
    if (!(error instanceof GatewayError)) throw error;
    observe({
      type: "notice",
      text: "The gateway could not be told how the run ended. The cost shown counts finished replies only.",
    });
    return undefined;
  }
}
