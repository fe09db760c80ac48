import { toUsd } from "../../shared/money.ts";
import { sum } from "../../shared/sum.ts";
import type { CallReport } from "../../shared/wire/chat.ts";
import { ApiError, type ErrorCode, type Problem } from "../../shared/wire/errors.ts";
import type { Model } from "../../shared/wire/models.ts";
import type { Admission } from "../account/admission.ts";
import { clientLeft } from "../http/errors.ts";
import type { Answer } from "../objects/answer.ts";
import { type AttemptOutcome, attempt, type Served } from "./attempt.ts";
import type { ChatCall, Target } from "./call.ts";
import type { ProviderFailure } from "./failures.ts";
import type { Client } from "./hear.ts";
import { healthyFirst, noteFailure, noteSuccess } from "./route-memory.ts";
import { demandOf, windowOf } from "./sizing.ts";

export type Completion = Served & { report: CallReport };

interface Try {
  target: Target;
  round: number;
  notBefore: number;
}

/** A cheaper route may be admitted where this one was not. */
const DEPENDS_ON_PRICE = new Set<ErrorCode>(["budget_exhausted", "budget_held", "model_unpriced"]);

const MAX_ROUNDS = 3;
const FIRST_BACKOFF_MS = 250;

/** A provider that asks for longer is not waited for; the client gets its `Retry-After` instead. */
const MAX_WAIT_MS = 20_000;

/** Gets a reply: tries each route in order, then again those whose failure may pass. */
export async function complete(call: ChatCall, client: Client): Promise<Completion> {
  const outcomes: AttemptOutcome[] = [];
  const failures = new Map<Target, Problem>();
  let refusal: Problem | undefined;
  let queue = healthyFirst(call.targets).map((target): Try => ({ target, round: 1, notBefore: 0 }));

  for (let next = queue.shift(); next; next = queue.shift()) {
    const { target, notBefore } = next;
    await pause(notBefore - Date.now(), client.signal);
    const admission = await admit(call, target, { isRetry: outcomes.length > 0 });
    if (!admission.ok) {
      if (!DEPENDS_ON_PRICE.has(admission.problem.code)) throw new ApiError(admission.problem);
      // Of two refusals, the one that may pass is the more useful.
      if (refusal?.code !== "budget_held") refusal = admission.problem;
      continue;
    }

    const outcome = await attempt(call, target, admission.value, client);
    outcomes.push(outcome);
    if ("served" in outcome) {
      noteSuccess(target, outcome.served.reasoningForm);
      return { ...outcome.served, report: reportOn(call, target, outcomes) };
    }

    const { failure } = outcome;
    if (failure.next === "retry" || failure.next === "fall back") noteFailure(target);
    // What the client has seen cannot be taken back, so no other reply may follow it.
    if (failure.next === "stop" || outcome.reachedClient) throw failure;
    failures.set(target, failure.problem);
    queue = requeue(queue, next, failure, call.model);
  }
  throw new ApiError(failures.size === 0 && refusal ? refusal : summarise([...failures.values()]));
}

/** Asks the Account to hold an attempt's worst case. A retry is no new call to the rate limit. */
function admit(
  call: ChatCall,
  { route }: Target,
  { isRetry }: { isRetry: boolean },
): Promise<Answer<Admission>> {
  const { budget_usd, budget_period, rpm } = call.token;
  return call.account.admit({
    limits: { budget_usd, budget_period, rpm: isRetry ? null : rpm },
    attempt: {
      request_id: call.requestId,
      run_id: call.runId,
      model: call.model.id,
      provider: route.provider,
      provider_model: route.model,
      price: route.price ?? null,
    },
    demand: demandOf(call, route),
  });
}

/** What is left to try after a failure. */
function requeue(queue: Try[], failed: Try, { next, problem }: ProviderFailure, model: Model): Try[] {
  if (next === "larger window") {
    return queue.filter(({ target }) => windowOf(model, target.route) > windowOf(model, failed.target.route));
  }
  const waitMs = Math.max((problem.retryAfterS ?? 0) * 1000, backoff(failed.round));
  if (next !== "retry" || failed.round >= MAX_ROUNDS || waitMs > MAX_WAIT_MS) return queue;
  const again = { ...failed, round: failed.round + 1, notBefore: Date.now() + waitMs };
  return [...queue, again].sort((a, b) => a.notBefore - b.notBefore);
}

/** Doubles each round, with jitter so that calls that failed together do not come back together. */
function backoff(round: number): number {
  return FIRST_BACKOFF_MS * 2 ** (round - 1) * (0.5 + Math.random());
}

async function pause(ms: number, signal: AbortSignal): Promise<void> {
  if (ms > 0) await Promise.allSettled([scheduler.wait(ms, { signal })]);
  if (signal.aborted) throw clientLeft();
}

function reportOn(call: ChatCall, { route }: Target, outcomes: AttemptOutcome[]): CallReport {
  const isPriced = outcomes.every(({ cost }) => cost !== null);
  return {
    request_id: call.requestId,
    provider: route.provider,
    provider_model: route.model,
    cost_usd: isPriced ? toUsd(sum(outcomes.map(({ cost }) => cost ?? 0))) : null,
    estimated: outcomes.some(({ estimated }) => estimated),
  };
}

/** Says what became of every route. They keep their own code only where they agree on it. */
function summarise(problems: Problem[]): Problem {
  const [first] = problems;
  const message = problems.map((problem) => problem.message).join(" ");
  const agree = first !== undefined && problems.every(({ code }) => code === first.code);
  // An overflow is the one that the client can do something about.
  const lead =
    problems.findLast(({ code }) => code === "context_length_exceeded") ?? (agree ? first : undefined);
  return { code: "provider_error", ...lead, message };
}
