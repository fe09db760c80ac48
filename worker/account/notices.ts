import { randomText } from "../../shared/ids.ts";
import { wellFormedJson } from "../../shared/json.ts";
import { isoTime } from "../../shared/time.ts";
import type { Approval } from "../../shared/wire/approvals.ts";
import type { News, Notice } from "../../shared/wire/webhooks.ts";
import { excerptOf, excerptOfText } from "./excerpt.ts";
import type { Books } from "./storage.ts";

/** Queues news for channels and webhooks, in the same commit as the change that it tells of. */
export function postNotice({ sql }: Books, news: News, now: number): void {
  const notice: Notice = { id: `evt_${randomText(20)}`, timestamp: isoTime(now), ...news };
  sql.exec("INSERT INTO notices (body) VALUES (?)", wellFormedJson(notice));
}

/** Of the call it tells only what the ledger would keep. Once an approval is decided, its later life is no news. */
export function postApprovalNotice(
  books: Books,
  { would_grant: _, ...approval }: Approval,
  now: number,
): void {
  const { status, decided_at, reason, note } = approval;
  const isDecision = status === "approved" || status === "denied";
  if (decided_at !== null && !isDecision) return;
  const type = isDecision
    ? "approval.decided"
    : status === "pending"
      ? "approval.pending"
      : "approval.expired";
  const data = {
    ...approval,
    arguments: excerptOf(approval.arguments),
    reason: excerptOfText(reason),
    note: note && excerptOfText(note),
  };
  postNotice(books, { type, data }, now);
}
