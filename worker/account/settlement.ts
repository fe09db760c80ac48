import { costOf, type Nano, toUsd, type Usage } from "../../shared/money.ts";
import type { Action } from "../../shared/wire/actions.ts";
import type { Problem } from "../../shared/wire/errors.ts";
import type { CallStatus, Transcript } from "../../shared/wire/ledger.ts";
import type { Origin } from "./actions.ts";
import { warnIfLow } from "./budget-warnings.ts";
import { appendEntry } from "./chain.ts";
import { type Hold, takeExpiredHolds, takeHold } from "./holds.ts";
import { chargeRuns } from "./runs.ts";
import { addSpend } from "./spend.ts";
import type { Books } from "./storage.ts";

/** How an attempt ended. */
export interface AttemptResult {
  status: Exclude<CallStatus, "refused">;
  usage: Usage;
  /** The provider did not say what it used. */
  estimated: boolean;
  firstTokenMs: number | null;
  problem?: Problem;
  content?: Transcript;
}

export interface Settlement {
  cost: Nano | null;
  /** For each choice of the reply. */
  actions: Action[][];
}

/** Undefined if the hold is gone: it was settled before, or charged as lost. */
export function settleHold(
  books: Books,
  id: string,
  result: AttemptResult,
  now: number,
): { origin: Origin; cost: Nano | null } | undefined {
  const hold = takeHold(books, id);
  if (hold === undefined) return undefined;
  const { run_id, request_id } = hold.attempt;
  return { origin: { run_id, request_id }, cost: charge(books, hold, result, now) };
}

/** Turns a hold into spend and one ledger entry. Gives the cost, or null where there is no price. */
export function charge(books: Books, hold: Hold, result: AttemptResult, now: number): Nano | null {
  const { status, estimated, problem } = result;
  const { price } = hold.attempt;
  // What a provider reports is recorded in full. Our own guess may not break the budget.
  const usage = estimated ? within(hold.worstCase, result.usage) : result.usage;
  const cost = price && costOf(usage, price);
  if (cost) addSpend(books, cost, now);
  if (cost && hold.budget) warnIfLow(books, hold.budget, now);
  chargeRuns(books, hold.lineage, { cost, usage });
  appendEntry(
    books,
    {
      kind: "model_call",
      ...hold.attempt,
      status,
      ...usage,
      cost_usd: cost === null ? null : toUsd(cost),
      estimated,
      first_token_ms: result.firstTokenMs,
      duration_ms: now - hold.placedAt,
      error: problem ? { code: problem.code, message: problem.message } : null,
      content: result.content,
    },
    now,
  );
  return cost;
}

/** Nobody knows what these attempts used, so each is charged all that it could have. */
export function chargeLostHolds(books: Books, now: number): void {
  for (const hold of takeExpiredHolds(books, now)) {
    charge(books, hold, { status: "lost", usage: hold.worstCase, estimated: true, firstTokenMs: null }, now);
  }
}

function within(most: Usage, usage: Usage): Usage {
  return {
    prompt_tokens: Math.min(usage.prompt_tokens, most.prompt_tokens),
    cached_tokens: Math.min(usage.cached_tokens, most.prompt_tokens),
    completion_tokens: Math.min(usage.completion_tokens, most.completion_tokens),
  };
}
