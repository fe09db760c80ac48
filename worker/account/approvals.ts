import { hashJson } from "../../shared/hash.ts";
import { newId } from "../../shared/ids.ts";
import { isoTime } from "../../shared/time.ts";
import type { ActionState } from "../../shared/wire/actions.ts";
import type {
  Approval,
  ApprovalStatus,
  Decision,
  Grantable,
  Redemption,
} from "../../shared/wire/approvals.ts";
import type { ToolCall } from "../../shared/wire/chat.ts";
import { conflict, notFound } from "../../shared/wire/errors.ts";
import { selectBodies, selectNumber } from "../objects/select.ts";
import { appendEntry } from "./chain.ts";
import { excerptOfText } from "./excerpt.ts";
import { grant } from "./grants.ts";
import { postApprovalNotice } from "./notices.ts";
import { post } from "./outbox.ts";
import type { Books } from "./storage.ts";

/** How long an approval waits for a decision, and then again to be used. */
export const APPROVAL_LIFETIME_MS = 24 * 3_600_000;

/** Each is put before an approver, so a token may not pile them up. */
export const MAX_PENDING_APPROVALS = 1000;

/** For this long a "no" also answers a client that repeats its call, so that it cannot nag. */
const DENIAL_STANDS_MS = 600_000;

export interface Question {
  about: Pick<
    Approval,
    | "run_id"
    | "action_id"
    | "source"
    | "tool"
    | "arguments"
    | "rule"
    | "reason"
    | "lifts"
    | "separate_approver"
  >;
  call: ToolCall;
  grantable: Grantable[];
  /** Of a capability that runs in the Worker. A yes to one revision is not a yes to the next. */
  revision?: string;
}

export type SignedDecision = Decision & { by: { id: string; name: string } };

interface StoredApproval extends Omit<Question, "about"> {
  approval: Approval;
  /** The key that it was released to. */
  key?: string;
  /** Why it was withdrawn. */
  objection?: string;
}

const STATES: Record<ApprovalStatus, ActionState> = {
  pending: "pending",
  approved: "pending",
  redeemed: "released",
  denied: "denied",
  expired: "denied",
};

/** Opens an approval, unless the same call already has one that still stands. Undefined if too many are waiting. */
export function requestApproval(
  books: Books,
  { about, ...question }: Question,
  now: number,
): Approval | undefined {
  const query = "SELECT body FROM approvals WHERE fingerprint = ? ORDER BY rowid DESC LIMIT 1";
  const fingerprint = hashJson([
    about.run_id,
    about.tool,
    about.arguments,
    about.rule,
    about.lifts,
    about.separate_approver,
    question.revision,
  ]);
  const [earlier] = selectBodies<StoredApproval>(books, query, fingerprint);
  if (earlier && stillStands(earlier.approval, now)) return earlier.approval;
  if (isInboxFull(books)) return undefined;

  const approval: Approval = {
    id: newId("apr", books.tokenId),
    token_id: books.tokenId,
    ...about,
    would_grant: question.grantable.map(({ covers }) => covers),
    status: "pending",
    created_at: isoTime(now),
    expires_at: isoTime(now + APPROVAL_LIFETIME_MS),
    decided_by: null,
    decided_by_name: null,
    decided_at: null,
    scope: null,
    note: null,
    automatic: false,
  };
  books.sql.exec("INSERT INTO approvals VALUES (?, ?, NULL, '')", approval.id, fingerprint);
  save(books, { ...question, approval }, now);
  return approval;
}

export function getApproval(books: Books, id: string): Approval {
  return load(books, id).approval;
}

/** The first decision is the only one. */
export function decide(books: Books, id: string, decision: SignedDecision, now: number): Approval {
  const stored = load(books, id);
  if (stored.approval.status !== "pending") {
    throw conflict(`Approval ${id} is already ${stored.approval.status}.`);
  }
  const approved = decision.decision === "approve";
  const approval: Approval = {
    ...stored.approval,
    status: approved ? "approved" : "denied",
    expires_at: isoTime(now + APPROVAL_LIFETIME_MS),
    decided_by: decision.by.id,
    decided_by_name: decision.by.name,
    decided_at: isoTime(now),
    scope: approved ? (decision.scope ?? "once") : null,
    note: decision.note ?? null,
    automatic: decision.automatic ?? false,
  };
  change(books, { ...stored, approval }, now);
  grant(books, approval, stored.grantable, now);
  return approval;
}

/** Releases an approved call to the first key that asks. That key can ask again, in case the answer was lost. */
export function redeem(books: Books, id: string, key: string, now: number): Redemption {
  let stored = load(books, id);
  if (stored.approval.status === "approved") {
    stored = { ...stored, key, approval: { ...stored.approval, status: "redeemed" } };
    change(books, stored, now);
  }
  const { action_id, status, lifts } = stored.approval;
  if (status === "redeemed" && stored.key !== key) {
    throw conflict(`Approval ${id} has been used. Propose the call again.`);
  }
  return {
    action_id,
    approval_id: id,
    status,
    state: STATES[status],
    lifts,
    reason: stored.objection ?? explain(stored.approval),
    tool_call: status === "redeemed" ? stored.call : undefined,
  };
}

/** Ends an approval that is still open, because its call could no longer be released. */
export function withdraw(books: Books, id: string, objection: string, now: number): void {
  const stored = load(books, id);
  if (!isOpen(stored.approval)) return;
  change(books, { ...stored, objection, approval: { ...stored.approval, status: "expired" } }, now);
}

/** Ends the open approvals whose time is up by `dueBy`, and gives their ids. */
export function expireApprovals(books: Books, now: number, dueBy = now): string[] {
  const query = "SELECT id FROM approvals WHERE open_until <= ?";
  const ids = books.sql
    .exec<{ id: string }>(query, dueBy)
    .toArray()
    .map(({ id }) => id);
  // One at a time, since each may hold a whole file.
  for (const id of ids) {
    const stored = load(books, id);
    change(books, { ...stored, approval: { ...stored.approval, status: "expired" } }, now);
  }
  return ids;
}

export function nextApprovalExpiry(books: Books): number {
  const query = "SELECT min(open_until) FROM approvals WHERE open_until IS NOT NULL";
  return selectNumber(books, query) || Number.POSITIVE_INFINITY;
}

/** The first count reads only an index, and is nearly always enough. */
function isInboxFull(books: Books): boolean {
  const open = "SELECT count(*) FROM approvals WHERE open_until IS NOT NULL";
  return [open, `${open} AND json_extract(body, '$.approval.status') = 'pending'`].every(
    (query) => selectNumber(books, query) >= MAX_PENDING_APPROVALS,
  );
}

function isOpen({ status }: Approval): boolean {
  return STATES[status] === "pending";
}

/** A run hears the "no" and its note, and may have reason to ask again; other clients simply retry. */
function stillStands(approval: Approval, now: number): boolean {
  const { status, run_id, decided_at } = approval;
  const justDenied = status === "denied" && now - Date.parse(decided_at ?? "") < DENIAL_STANDS_MS;
  // A runner asks about its MCP servers on every resume, and must hear the "no" that came in between.
  const isDeniedServer = status === "denied" && approval.source === "mcp";
  return isOpen(approval) || isDeniedServer || (justDenied && run_id === null);
}

function explain({ status, reason, note }: Approval): string {
  if (status === "denied") return `An approver denied it.${note ? ` Their note: ${note}` : ""}`;
  if (status === "expired") return "Its approval expired.";
  return status === "pending" ? reason : "An approver allowed it.";
}

function load(books: Books, id: string): StoredApproval {
  const [stored] = selectBodies<StoredApproval>(books, "SELECT body FROM approvals WHERE id = ?", id);
  if (stored === undefined) throw notFound("approval", id);
  return stored;
}

function change(books: Books, stored: StoredApproval, now: number): void {
  const { id, run_id, action_id, status, decided_by, decided_by_name, scope, note, automatic } =
    stored.approval;
  save(books, stored, now);
  appendEntry(
    books,
    {
      kind: "approval",
      approval_id: id,
      run_id,
      action_id,
      status,
      decided_by,
      decided_by_name,
      scope,
      note: note && excerptOfText(note),
      automatic,
    },
    now,
  );
}

function save(books: Books, stored: StoredApproval, now: number): void {
  const { approval } = stored;
  const openUntil = isOpen(approval) ? Date.parse(approval.expires_at) : null;
  books.sql.exec(
    "UPDATE approvals SET open_until = ?, body = ? WHERE id = ?",
    openUntil,
    JSON.stringify(stored),
    approval.id,
  );
  post(books, "approval", approval);
  postApprovalNotice(books, approval, now);
}
