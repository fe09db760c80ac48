import { wellFormedJson } from "../../shared/json.ts";
import { deliver, type Parcel } from "../db/delivery.ts";
import { selectNumber } from "../objects/select.ts";
import type { Books } from "./storage.ts";

const BATCH_ROWS = 500;

/** At up to three bytes a character, this stays under D1's limit of 2 MB for one value. A longer parcel goes alone. */
const BATCH_CHARACTERS = 300_000;

/** Queues something for D1, in the same commit as the change that it records. */
export function post({ sql }: Books, kind: Parcel["kind"], body: object): void {
  sql.exec("INSERT INTO outbox (kind, body) VALUES (?, ?)", kind, wellFormedJson(body));
}

export function countUndelivered(books: Books): number {
  return selectNumber(books, "SELECT count(*) FROM outbox");
}

/** Delivers what was waiting when it was called. A parcel leaves the outbox only once D1 has it. */
export async function emptyOutbox(books: Books, db: D1Database): Promise<void> {
  const last = selectNumber(books, "SELECT max(n) FROM outbox");
  for (let delivered = 0; delivered < last; ) {
    const batch = nextBatch(books);
    await deliver(db, batch);
    delivered = batch.at(-1)?.n ?? last;
    books.sql.exec("DELETE FROM outbox WHERE n <= ?", delivered);
  }
}

function nextBatch({ sql }: Books): (Parcel & { n: number })[] {
  const batch = [];
  let characters = 0;
  for (const parcel of sql.exec<Parcel & { n: number }>(
    "SELECT * FROM outbox ORDER BY n LIMIT ?",
    BATCH_ROWS,
  )) {
    characters += parcel.body.length;
    if (batch.length === 0 || characters <= BATCH_CHARACTERS) batch.push(parcel);
  }
  return batch;
}
