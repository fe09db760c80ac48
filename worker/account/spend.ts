import { type Nano, toUsd } from "../../shared/money.ts";
import { isoTime } from "../../shared/time.ts";
import type { BudgetPeriod, TokenStatus } from "../../shared/wire/tokens.ts";
import { selectNumber } from "../objects/select.ts";
import { amountHeld } from "./holds.ts";
import type { Books } from "./storage.ts";

export type Balance = Pick<TokenStatus, "spent_usd" | "held_usd" | "resets_at">;

/** Counts towards all three periods, so a token's period can be changed without losing what it spent. */
export function addSpend({ sql }: Books, amount: Nano, now: number): void {
  sql.exec(
    `INSERT INTO spend VALUES (?1, ?4), (?2, ?4), (?3, ?4) ON CONFLICT DO UPDATE SET amount = amount + ?4`,
    periodKey("total", now),
    periodKey("monthly", now),
    periodKey("daily", now),
    amount,
  );
}

export function spentIn(books: Books, period: BudgetPeriod, now: number): Nano {
  return selectNumber(books, "SELECT amount FROM spend WHERE period = ?", periodKey(period, now));
}

export function balanceOf(books: Books, period: BudgetPeriod, now: number): Balance {
  return {
    spent_usd: toUsd(spentIn(books, period, now)),
    held_usd: toUsd(amountHeld(books)),
    resets_at: resetTime(period, now),
  };
}

/** When the next period starts, in UTC. A total budget never resets. */
export function resetTime(period: BudgetPeriod, now: number): string | null {
  const date = new Date(now);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth()];
  switch (period) {
    case "total":
      return null;
    case "monthly":
      return isoTime(Date.UTC(year, month + 1));
    case "daily":
      return isoTime(Date.UTC(year, month, date.getUTCDate() + 1));
  }
}

function periodKey(period: BudgetPeriod, now: number): string {
  return period === "total"
    ? period
    : isoTime(now).slice(0, period === "daily" ? "2026-01-31".length : "2026-01".length);
}
