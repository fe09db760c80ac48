import { ApiError, type Problem } from "../../shared/wire/errors.ts";

/** A thrown error leaves a Durable Object as its message alone, so refusals are returned instead. */
export type Answer<Value> = { ok: true; value: Value } | { ok: false; problem: Problem };

export function toAnswer<Value>(work: () => Value): Answer<Value> {
  try {
    return { ok: true, value: work() };
  } catch (error) {
    return toRefusal(error);
  }
}

export function awaitAnswer<Value>(work: () => Promise<Value>): Promise<Answer<Value>> {
  return work().then((value) => ({ ok: true, value }), toRefusal);
}

export function unwrap<Value>(answer: Answer<Value>): Value {
  if (answer.ok) return answer.value;
  throw new ApiError(answer.problem);
}

function toRefusal(error: unknown): Answer<never> {
  if (error instanceof ApiError) return { ok: false, problem: error.problem };
  throw error;
}
