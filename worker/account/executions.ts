import { hashText } from "../../shared/hash.ts";
import type { Execution, Order } from "../../shared/wire/capabilities.ts";
import { ApiError, conflict } from "../../shared/wire/errors.ts";
import { MAX_TIMEOUT_S } from "../../shared/wire/request-template.ts";
import { selectBodies, selectNumber } from "../objects/select.ts";
import { APPROVAL_LIFETIME_MS, getApproval } from "./approvals.ts";
import { appendEntry } from "./chain.ts";
import { excerptOfText } from "./excerpt.ts";
import type { Books } from "./storage.ts";

/** What came of trying. */
export type Sighting = Omit<Execution, "action_id" | "capability">;

export interface StoredExecution {
  action_id: string;
  run_id: string | null;
  approval_id: string | undefined;
  order: Order;
  judged_at: number;
  started_at?: number;
  result?: Execution;
}

export const LOST = noReply(
  "unknown",
  "The gateway was stopped while it sent this. The request may have arrived.",
);

/** By then any request has run into its own time limit. */
const GIVE_UP_AFTER_MS = (MAX_TIMEOUT_S + 30) * 1000;

export function noReply(status: "refused" | "unknown", error: string): Sighting {
  return { status, http_status: null, body: "", truncated: false, error };
}

/** Only an action that runs in the Worker, and is or may be released, has a row. */
export function saveExecution({ sql }: Books, stored: StoredExecution): void {
  const giveUpAt = stored.started_at && !stored.result ? stored.started_at + GIVE_UP_AFTER_MS : null;
  sql.exec(
    "INSERT OR REPLACE INTO executions VALUES (?, ?, ?)",
    stored.action_id,
    giveUpAt,
    JSON.stringify(stored),
  );
}

/** Only the first to claim an action may send it. */
export function claimExecution(
  books: Books,
  actionId: string,
  now: number,
): StoredExecution & { isFirst: boolean } {
  const stored = findExecution(books, actionId);
  if (stored.started_at !== undefined) return { ...stored, isFirst: false };
  const approval = stored.approval_id ? getApproval(books, stored.approval_id) : undefined;
  if (approval && approval.status !== "redeemed") {
    const next = approval.status === "approved" ? " Redeem it first." : "";
    throw conflict(`That action is not released: approval ${approval.id} is ${approval.status}.${next}`);
  }
  const releasedAt = approval?.decided_at ? Date.parse(approval.decided_at) : stored.judged_at;
  if (now - releasedAt > APPROVAL_LIFETIME_MS)
    throw conflict("That action was released too long ago. Propose the call again.");
  saveExecution(books, { ...stored, started_at: now });
  return { ...stored, isFirst: true };
}

/** The first result is the only one. */
export function finishExecution(books: Books, actionId: string, sighting: Sighting, now: number): Execution {
  const stored = findExecution(books, actionId);
  if (stored.result) return stored.result;
  const { action_id, run_id, order, started_at = now } = stored;
  const result = { action_id, capability: order.capability, ...sighting };
  saveExecution(books, { ...stored, order: { ...order, arguments: {} }, result });
  appendEntry(
    books,
    {
      kind: "execution",
      run_id,
      ...result,
      body: excerptOfText(result.body),
      body_hash: hashText(result.body),
      duration_ms: now - started_at,
    },
    now,
  );
  return result;
}

/** So that a request which was cut short reaches the ledger even if nobody asks about it again. */
export function giveUpExecutions(books: Books, now: number): void {
  const query = "SELECT body FROM executions WHERE give_up_at <= ?";
  for (const { action_id } of selectBodies<StoredExecution>(books, query, now))
    finishExecution(books, action_id, LOST, now);
}

export function nextExecutionExpiry(books: Books): number {
  const query = "SELECT min(give_up_at) FROM executions WHERE give_up_at IS NOT NULL";
  return selectNumber(books, query) || Number.POSITIVE_INFINITY;
}

/** Actions that picked up the same approval are one execution: that of the action which first asked for it. */
function findExecution(books: Books, actionId: string): StoredExecution {
  const [stored] = selectBodies<StoredExecution>(books, "SELECT body FROM executions WHERE id = ?", actionId);
  if (stored === undefined) {
    const message = `The Worker has nothing to send for "${actionId.slice(0, 200)}". It sends only a released call to a capability that runs in it.`;
    throw new ApiError({ code: "not_found", message });
  }
  const first = stored.approval_id ? getApproval(books, stored.approval_id).action_id : actionId;
  return first === actionId ? stored : findExecution(books, first);
}
