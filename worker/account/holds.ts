import type { Nano, Price, Usage } from "../../shared/money.ts";
import { ApiError } from "../../shared/wire/errors.ts";
import { selectBodies, selectNumber } from "../objects/select.ts";
import type { Budget } from "./budget-warnings.ts";
import type { Books } from "./storage.ts";

/** A hold that is not renewed for this long is taken to have died with its Worker. */
export const HOLD_LIFETIME_MS = 120_000;

/** Which call an attempt belongs to, and where it goes. */
export interface Attempt {
  request_id: string;
  run_id: string | null;
  model: string;
  provider: string;
  provider_model: string;
  price: Price | null;
}

/** Money reserved for one attempt at a provider. */
export interface Hold {
  id: string;
  attempt: Attempt;
  worstCase: Usage;
  amount: Nano;
  /** The run and its ancestors, whose limits it counts against. */
  lineage: string[];
  placedAt: number;
  /** The token's, if it has one. */
  budget?: Budget;
}

export function placeHold({ sql }: Books, hold: Hold): void {
  const expiry = hold.placedAt + HOLD_LIFETIME_MS;
  sql.exec(
    "INSERT INTO holds VALUES (?, ?, ?, ?, ?)",
    hold.id,
    hold.amount,
    expiry,
    hold.lineage.join(),
    JSON.stringify(hold),
  );
}

/** False if the hold is gone. */
export function renewHold({ sql }: Books, id: string, now: number): boolean {
  const query = "UPDATE holds SET expires_at = ? WHERE id = ? RETURNING id";
  return sql.exec(query, now + HOLD_LIFETIME_MS, id).toArray().length > 0;
}

/** Removing is what makes a hold end once: whoever comes second finds nothing. */
export function takeHold(books: Books, id: string): Hold | undefined {
  return selectBodies<Hold>(books, "DELETE FROM holds WHERE id = ? RETURNING body", id)[0];
}

export function takeExpiredHolds(books: Books, now: number): Hold[] {
  return selectBodies(books, "DELETE FROM holds WHERE expires_at <= ? RETURNING body", now);
}

/** By all calls in flight, or by those of one run and its children. */
export function amountHeld(books: Books, runId = ""): Nano {
  return selectNumber(books, "SELECT sum(amount) FROM holds WHERE instr(lineage, ?)", runId);
}

export function countHolds(books: Books): number {
  return selectNumber(books, "SELECT count(*) FROM holds");
}

export function nextHoldExpiry(books: Books): number {
  return selectNumber(books, "SELECT min(expires_at) FROM holds") || Number.POSITIVE_INFINITY;
}

export function holdLost(): ApiError {
  return new ApiError({
    code: "internal_error",
    message: "The gateway lost track of this call, and has charged for it. Try again.",
  });
}
