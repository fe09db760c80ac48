import { toNano, toUsd } from "../../shared/money.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import type { BudgetStanding } from "../../shared/wire/webhooks.ts";
import { postNotice } from "./notices.ts";
import { resetTime, spentIn } from "./spend.ts";
import type { Books } from "./storage.ts";

const THRESHOLDS_PERCENT = [80, 95];

export type Budget = Pick<Token, "budget_usd" | "budget_period">;

/** After a charge: tells of each threshold that spending has reached. */
export function warnIfLow(books: Books, budget: Budget, now: number): void {
  const standing = describeBudget(books, budget, now);
  if (standing === undefined) return;
  for (const threshold_percent of THRESHOLDS_PERCENT) {
    const isReached = toNano(standing.spent_usd) >= (toNano(standing.budget_usd) / 100) * threshold_percent;
    if (isReached && isFirst(books, standing, threshold_percent))
      postNotice(books, { type: "budget.low", data: { ...standing, threshold_percent } }, now);
  }
}

/** After the budget has refused a call. */
export function warnOfExhaustion(books: Books, budget: Budget, now: number): void {
  const standing = describeBudget(books, budget, now);
  if (standing && isFirst(books, standing, "exhausted"))
    postNotice(books, { type: "budget.exhausted", data: standing }, now);
}

function describeBudget(
  books: Books,
  { budget_usd, budget_period }: Budget,
  now: number,
): BudgetStanding | undefined {
  if (budget_usd === null) return undefined;
  const spent_usd = toUsd(spentIn(books, budget_period, now));
  const resets_at = resetTime(budget_period, now);
  return { token_id: books.tokenId, budget_usd, budget_period, spent_usd, resets_at };
}

/** Each warning is given once a period. A budget that was changed is warned of anew. */
function isFirst({ sql }: Books, standing: BudgetStanding, level: number | "exhausted"): boolean {
  const key = [standing.budget_period, standing.resets_at, standing.budget_usd, level].join();
  return sql.exec("INSERT OR IGNORE INTO warnings VALUES (?) RETURNING key", key).toArray().length > 0;
}
