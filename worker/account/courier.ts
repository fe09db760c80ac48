import { databaseFault } from "../db/readiness.ts";
import { countUndelivered, emptyOutbox } from "./outbox.ts";
import type { Books } from "./storage.ts";

/** Long enough to batch a burst of entries, short enough that the ledger feels live. */
const DELIVERY_DELAY_MS = 200;
const RETRY_DELAY_MS = 5000;

/** Gets an Account's outbox to D1, and keeps its one alarm set for whatever is due next. */
export class Courier {
  readonly #books: Books;
  readonly #storage: DurableObjectStorage;
  readonly #db: D1Database;
  #alarmAt = Number.POSITIVE_INFINITY;
  #delivery = Promise.resolve(true);

  constructor(books: Books, storage: DurableObjectStorage, db: D1Database) {
    this.#books = books;
    this.#storage = storage;
    this.#db = db;
  }

  /** After any write. The alarm is stored in the same commit, so a crash cannot strand an entry. */
  deliverSoon(now: number): void {
    this.#wakeBy(now + DELIVERY_DELAY_MS);
  }

  /** One delivery at a time, so that they arrive in order. False if D1 refused; the parcels then wait. */
  deliverNow(): Promise<boolean> {
    this.#delivery = this.#delivery
      .then(() => this.#deliver())
      .then(
        () => true,
        (error) => {
          console.error(`The entries of ${this.#books.tokenId} wait in its outbox.`, error);
          return false;
        },
      );
    return this.#delivery;
  }

  /** Never throws for D1's sake, since the platform gives up on an alarm after six failures. */
  async onAlarm(nextExpiry: () => number): Promise<void> {
    const delay = (await this.deliverNow()) ? DELIVERY_DELAY_MS : RETRY_DELAY_MS;
    this.#alarmAt = Number.POSITIVE_INFINITY;
    const nextDelivery = countUndelivered(this.#books) > 0 ? Date.now() + delay : Number.POSITIVE_INFINITY;
    this.#wakeBy(Math.min(nextDelivery, nextExpiry()));
  }

  /** An alarm comes by no route, so nothing may yet have looked at D1's version. */
  async #deliver(): Promise<void> {
    const fault = await databaseFault(this.#db);
    if (fault) throw new Error(fault);
    await emptyOutbox(this.#books, this.#db);
  }

  #wakeBy(time: number): void {
    if (time >= this.#alarmAt) return;
    this.#alarmAt = time;
    void this.#storage.setAlarm(time);
  }
}
