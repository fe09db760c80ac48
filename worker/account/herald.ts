import { type Audience, tellAudience } from "./audience.ts";
import type { Books } from "./storage.ts";

const BATCH_ROWS = 20;
const RETRY_DELAY_MS = 5000;

/** Gets an Account's notices to channels and webhooks. They queue apart from the ledger's, and nobody waits for them. */
export class Herald {
  readonly #books: Books;
  readonly #audience: Audience;
  #isBusy = false;

  constructor(books: Books, audience: Audience) {
    this.#books = books;
    this.#audience = audience;
  }

  /** When the alarm should next ring for their sake. */
  nextTry(): number {
    return this.#waiting(1).length > 0 ? Date.now() + RETRY_DELAY_MS : Number.POSITIVE_INFINITY;
  }

  async announce(): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    const { sql, tokenId } = this.#books;
    try {
      for (let batch = this.#waiting(); batch.length > 0; batch = this.#waiting()) {
        const notices = batch.map(({ body }) => JSON.parse(body));
        await tellAudience(this.#audience, tokenId, notices);
        sql.exec("DELETE FROM notices WHERE n <= ?", batch.at(-1)?.n);
      }
    } catch (error) {
      console.error(`The notices of ${tokenId} wait for another try.`, error);
    } finally {
      this.#isBusy = false;
    }
  }

  #waiting(most = BATCH_ROWS): { n: number; body: string }[] {
    const query = "SELECT n, body FROM notices ORDER BY n LIMIT ?";
    return this.#books.sql.exec<{ n: number; body: string }>(query, most).toArray();
  }
}
