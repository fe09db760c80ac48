import { NO_USAGE } from "../../shared/money.ts";
import type { ErrorCode, Problem } from "../../shared/wire/errors.ts";
import { selectNumber } from "../objects/select.ts";
import { appendEntry } from "./chain.ts";
import type { Attempt } from "./holds.ts";
import { findRun } from "./runs.ts";
import type { Books } from "./storage.ts";

export type RefusedCall = Pick<Attempt, "request_id" | "run_id" | "model">;

/** Or a client that retries without pause would fill the ledger. Each code has its own count, so that none hides another. */
const MOST_A_MINUTE = 100;
const LAST_OF_MINUTE = "Further such refusals in this minute are not recorded.";

export function recordRefusal(
  books: Books,
  call: RefusedCall,
  { code, message }: Problem,
  now: number,
): void {
  const count = countRefusal(books, code, now);
  if (count > MOST_A_MINUTE) return;
  appendEntry(
    books,
    {
      kind: "model_call",
      request_id: call.request_id,
      // Anyone can name another token's run, and must not get into its timeline that way.
      run_id: findRun(books, call.run_id)?.id ?? null,
      model: call.model,
      provider: null,
      provider_model: null,
      price: null,
      status: "refused",
      ...NO_USAGE,
      cost_usd: 0,
      estimated: false,
      first_token_ms: null,
      duration_ms: 0,
      error: { code, message: count === MOST_A_MINUTE ? `${message} ${LAST_OF_MINUTE}` : message },
    },
    now,
  );
}

/** A request for a change that the token's role may not make. */
export function recordForbidden(books: Books, target: string, now: number): void {
  const count = countRefusal(books, "forbidden", now);
  if (count > MOST_A_MINUTE) return;
  const details = count === MOST_A_MINUTE ? { note: LAST_OF_MINUTE } : {};
  appendEntry(books, { kind: "admin", run_id: null, change: "request.refused", target, details }, now);
}

/** This one's place among those of its minute. Past the last that is recorded, nothing is written. */
function countRefusal(books: Books, code: ErrorCode, now: number): number {
  const minute = Math.floor(now / 60_000);
  const count =
    1 + selectNumber(books, "SELECT count FROM refusals WHERE code = ? AND minute = ?", code, minute);
  if (count <= MOST_A_MINUTE)
    books.sql.exec("INSERT OR REPLACE INTO refusals VALUES (?, ?, ?)", code, minute, count);
  return count;
}
