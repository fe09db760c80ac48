import { hashJson } from "../../shared/hash.ts";
import { entryId } from "../../shared/ids.ts";
import { isoTime } from "../../shared/time.ts";
import type { Chain, Link } from "../../shared/wire/checkpoint.ts";
import type { Entry, EntryContent } from "../../shared/wire/ledger.ts";
import { selectBodies, selectNumber } from "../objects/select.ts";
import { post } from "./outbox.ts";
import type { Books } from "./storage.ts";

/** Gives an entry the next place in the token's hash chain, and posts it to the ledger. */
export function appendEntry(books: Books, content: EntryContent, now: number): void {
  const { sql, tokenId } = books;
  const previous = sql.exec<{ seq: number; head: string }>("SELECT seq, head FROM account").one();
  const seq = previous.seq + 1;
  const entry = {
    id: entryId(tokenId, seq),
    token_id: tokenId,
    seq,
    ts: isoTime(now),
    witness: content.kind === "run" ? "runner" : "gateway",
    ...content,
    prev_hash: previous.head,
  };
  const hash = hashJson(entry);
  sql.exec("UPDATE account SET seq = ?, head = ?", seq, hash);
  post(books, "entry", { ...entry, hash });
}

/** As much of the chain as D1 should have: from where it was pruned, up to the first entry that still waits. */
export function deliveredChain(books: Books): Chain {
  const { seq, head, start_seq, start_hash } = books.sql
    .exec<{ seq: number; head: string; start_seq: number; start_hash: string }>("SELECT * FROM account")
    .one();
  const [waiting] = selectBodies<Entry>(
    books,
    "SELECT body FROM outbox WHERE kind = 'entry' ORDER BY n LIMIT 1",
  );
  const delivered = waiting ? { seq: waiting.seq - 1, hash: waiting.prev_hash } : { seq, hash: head };
  return {
    token_id: books.tokenId,
    start: { seq: start_seq, hash: start_hash },
    head: delivered,
    waiting: seq - delivered.seq,
  };
}

export function startChainAt(books: Books, { seq, hash }: Link): number {
  const dropped = Math.max(0, seq - selectNumber(books, "SELECT start_seq FROM account"));
  if (dropped > 0) books.sql.exec("UPDATE account SET start_seq = ?, start_hash = ?", seq, hash);
  return dropped;
}
