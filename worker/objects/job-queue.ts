import { selectNumber } from "./select.ts";

/** The waits between tries, in seconds: about a day in all. */
const BACKOFF_S = [1, 5, 30, 120, 600, 3600, 10_800, 21_600, 43_200];

/** Inside what one alarm may take: 15 minutes and, on the free plan, 50 queries of D1. Most jobs make one to five. */
const SHIFT = { ms: 60_000, jobs: 8 };

/** A try that failed, and should be made again, though not within `retryAfterS`. */
export interface Setback {
  retryAfterS?: number;
}

/**
 * Work that a Durable Object must get done, in its table `jobs (n, due_at, tries, body)`. Its alarm does the
 * work, one job at a time. A job leaves the table only once it is done, so a crash can repeat one but not lose it.
 */
export class JobQueue<Job> {
  readonly #storage: DurableObjectStorage;
  /** The alarm is ringing, or about to, and will find whatever is added. */
  #isAwake = false;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  get size(): number {
    return selectNumber(this.#storage, "SELECT count(*) FROM jobs");
  }

  add(...jobs: Job[]): void {
    const now = Date.now();
    for (const job of jobs)
      this.#storage.sql.exec("INSERT INTO jobs VALUES (NULL, ?, 0, ?)", now, JSON.stringify(job));
    if (jobs.length > 0) this.wake();
  }

  wake(): void {
    if (!this.#isAwake) void this.#storage.setAlarm(Date.now());
    this.#isAwake = true;
  }

  /** Does a shift of what is due, and gives how many jobs had their last try and failed. */
  async work(attempt: (job: Job) => Promise<Setback | undefined>): Promise<number> {
    const { sql } = this.#storage;
    const end = Date.now() + SHIFT.ms;
    let givenUp = 0;
    this.#isAwake = true;
    for (let tried = 0; tried < SHIFT.jobs && Date.now() < end; tried++) {
      const job = this.#next();
      if (job === undefined) break;
      const setback = await attempt(JSON.parse(job.body));
      const backoffS = BACKOFF_S[job.tries];
      if (setback && backoffS !== undefined) {
        const dueAt = Date.now() + 1000 * Math.max(backoffS, setback.retryAfterS ?? 0);
        sql.exec("UPDATE jobs SET due_at = ?, tries = tries + 1 WHERE n = ?", dueAt, job.n);
      } else {
        sql.exec("DELETE FROM jobs WHERE n = ?", job.n);
        if (setback) givenUp += 1;
      }
    }
    return givenUp;
  }

  /** After `work`: sets the alarm for the next job, or for `latest` if that is sooner. */
  schedule(latest = Number.POSITIVE_INFINITY): void {
    const { due } = this.#storage.sql
      .exec<{ due: number | null }>("SELECT min(due_at) AS due FROM jobs")
      .one();
    const time = Math.min(due ?? latest, latest);
    this.#isAwake = false;
    if (Number.isFinite(time)) void this.#storage.setAlarm(Math.max(time, Date.now()));
  }

  clear(): void {
    this.#storage.sql.exec("DELETE FROM jobs");
  }

  #next(): { n: number; tries: number; body: string } | undefined {
    const query = "SELECT n, tries, body FROM jobs WHERE due_at <= ? ORDER BY due_at, n LIMIT 1";
    return this.#storage.sql.exec<{ n: number; tries: number; body: string }>(query, Date.now()).toArray()[0];
  }
}
