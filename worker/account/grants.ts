import { newId } from "../../shared/ids.ts";
import { isoTime } from "../../shared/time.ts";
import type { Approval, Grant, Grantable } from "../../shared/wire/approvals.ts";
import { notFound } from "../../shared/wire/errors.ts";
import { selectBodies } from "../objects/select.ts";
import type { Books } from "./storage.ts";

/** A client that names no run has nothing to end the scope `run`, so time does. */
const RUNLESS_SCOPE_MS = 3_600_000;

const IN_FORCE = "(expires_at IS NULL OR expires_at > ?)";

/** Widens an approval as far as its scope says. */
export function grant(books: Books, approval: Approval, grantable: Grantable[], now: number): void {
  if (approval.scope !== "run" && approval.scope !== "always") return;
  const run_id = approval.scope === "run" ? approval.run_id : null;
  const expiry = approval.scope === "run" && run_id === null ? now + RUNLESS_SCOPE_MS : null;
  for (const { subject, covers } of grantable) {
    const body: Grant = {
      id: newId("grt", books.tokenId),
      token_id: books.tokenId,
      run_id,
      approval_id: approval.id,
      covers,
      created_at: isoTime(now),
      expires_at: expiry === null ? null : isoTime(expiry),
    };
    books.sql.exec(
      "INSERT INTO grants VALUES (?, ?, ?, ?, ?)",
      body.id,
      run_id,
      subject,
      expiry,
      JSON.stringify(body),
    );
  }
}

export function grantedSubjects({ sql }: Books, runId: string | null, now: number): string[] {
  return sql
    .exec<{ subject: string }>(
      `SELECT subject FROM grants WHERE (run_id IS NULL OR run_id = ?) AND ${IN_FORCE}`,
      runId,
      now,
    )
    .toArray()
    .map(({ subject }) => subject);
}

export function listGrants(books: Books, now: number): Grant[] {
  return selectBodies(books, `SELECT body FROM grants WHERE ${IN_FORCE} ORDER BY rowid DESC`, now);
}

export function removeGrant(books: Books, id: string): Grant {
  const [removed] = selectBodies<Grant>(books, "DELETE FROM grants WHERE id = ? RETURNING body", id);
  if (removed === undefined) throw notFound("grant", id);
  return removed;
}
