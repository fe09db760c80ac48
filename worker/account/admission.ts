import { randomText } from "../../shared/ids.ts";
import { FREE, toNano } from "../../shared/money.ts";
import { ApiError, type Problem } from "../../shared/wire/errors.ts";
import type { RunFacts } from "../../shared/wire/runs.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import { type Allowance, affordableOutput, type Demand, holdFor, worstCase } from "./budget.ts";
import { warnOfExhaustion } from "./budget-warnings.ts";
import { grantedSubjects } from "./grants.ts";
import { type Attempt, amountHeld, placeHold } from "./holds.ts";
import { countCall } from "./rate-limit.ts";
import { recordRefusal } from "./refusals.ts";
import { factsOfRun, lineageOf, type StoredRun } from "./runs.ts";
import { resetTime, spentIn } from "./spend.ts";
import type { Books } from "./storage.ts";

export interface AdmissionRequest {
  /** `rpm` is null for a retry, which is no new call. */
  limits: Pick<Token, "budget_usd" | "budget_period" | "rpm">;
  attempt: Attempt;
  demand: Demand;
}

/** What the gate needs from the Account. */
export interface Standing {
  run: RunFacts | null;
  grants: string[];
}

export interface Admission extends Standing {
  holdId: string;
  /** The output cap that was paid for, which the provider must be sent. */
  outputTokens: number;
}

/** Holds an attempt's worst-case cost, or throws why it may not go ahead. */
export function admit(books: Books, { limits, attempt, demand }: AdmissionRequest, now: number): Admission {
  const lineage = lineageOf(books, attempt.run_id);
  if (limits.rpm !== null) countCall(books, limits.rpm, now);

  const allowances = [
    ...tokenAllowance(books, limits, now),
    ...lineage.flatMap((run) => runAllowance(books, run)),
  ];
  if (attempt.price === null && allowances[0]) {
    const message = `${allowances[0].name} cannot be enforced, because "${attempt.model}" has no price. Give its route one; zero is allowed.`;
    throw new ApiError({ code: "model_unpriced", message, param: "model" });
  }

  const price = attempt.price ?? FREE;
  const outputTokens = affordableOutput(demand, price, allowances);
  const usage = worstCase(demand, outputTokens);
  const holdId = randomText(16);
  placeHold(books, {
    id: holdId,
    attempt,
    worstCase: usage,
    amount: holdFor(usage, price),
    lineage: lineage.map((run) => run.id),
    placedAt: now,
    budget:
      limits.budget_usd === null
        ? undefined
        : { budget_usd: limits.budget_usd, budget_period: limits.budget_period },
  });
  return { holdId, outputTokens, ...standingOf(books, lineage, now) };
}

/** Records that `admit` refused an attempt. It takes a commit of its own, as the refusal undoes that of `admit`. */
export function turnAway(
  books: Books,
  { limits, attempt }: AdmissionRequest,
  problem: Problem,
  now: number,
): void {
  recordRefusal(books, attempt, problem, now);
  if (problem.code === "budget_exhausted" && problem.param === "budget_usd")
    warnOfExhaustion(books, limits, now);
}

export function standingOf(books: Books, lineage: StoredRun[], now: number): Standing {
  return { run: factsOfRun(lineage), grants: grantedSubjects(books, lineage[0]?.id ?? null, now) };
}

function tokenAllowance(
  books: Books,
  { budget_usd, budget_period }: AdmissionRequest["limits"],
  now: number,
): Allowance[] {
  if (budget_usd === null) return [];
  const reset = resetTime(budget_period, now);
  return [
    {
      limit: toNano(budget_usd),
      spent: spentIn(books, budget_period, now),
      held: amountHeld(books),
      param: "budget_usd",
      name: `This token's ${budget_period} budget`,
      remedy: `${reset ? `It resets at ${reset.slice(0, 10)} 00:00 UTC. ` : ""}An admin can raise budget_usd on ${books.tokenId}.`,
    },
  ];
}

function runAllowance(books: Books, run: StoredRun): Allowance[] {
  if (run.max_cost_usd === null) return [];
  return [
    {
      limit: toNano(run.max_cost_usd),
      spent: run.spent,
      held: amountHeld(books, run.id),
      param: "max_cost_usd",
      name: "The run's cost limit",
      remedy: "Raise the limit to go on.",
    },
  ];
}
