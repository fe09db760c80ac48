import { expireApprovals, nextApprovalExpiry } from "./approvals.ts";
import { giveUpExecutions, nextExecutionExpiry } from "./executions.ts";
import { nextHoldExpiry } from "./holds.ts";
import { chargeLostHolds } from "./settlement.ts";
import type { Books } from "./storage.ts";

/** Ends whatever has waited too long, so that a crash or a silent approver leaves nothing open. */
export function expire(books: Books, now: number): void {
  chargeLostHolds(books, now);
  expireApprovals(books, now);
  giveUpExecutions(books, now);
}

/** When `expire` next has something to do. */
export function nextExpiry(books: Books): number {
  return Math.min(nextHoldExpiry(books), nextApprovalExpiry(books), nextExecutionExpiry(books));
}
