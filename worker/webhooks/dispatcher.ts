import { DurableObject } from "cloudflare:workers";
import type { Notice, Webhook, WebhookStatus } from "../../shared/wire/webhooks.ts";
import type { Env } from "../env.ts";
import { toProblem } from "../http/errors.ts";
import { JobQueue } from "../objects/job-queue.ts";
import { migrateStorage } from "../objects/migrate.ts";
import { type Failure, sendNotice } from "./post.ts";
import { findWebhook, targetOf } from "./store.ts";

/** Add steps; never edit a released one. */
const MIGRATIONS = [
  `CREATE TABLE webhook (id TEXT NOT NULL, given_up INTEGER NOT NULL DEFAULT 0, last_delivered_at TEXT, last_error TEXT);
   CREATE TABLE jobs (n INTEGER PRIMARY KEY AUTOINCREMENT, due_at INTEGER NOT NULL, tries INTEGER NOT NULL, body TEXT NOT NULL);`,
];

type Progress = Omit<WebhookStatus, keyof Webhook>;

/** One webhook's undelivered events. Each has its own, so a receiver that is down holds up nobody else. */
export class Dispatcher extends DurableObject<Env> {
  readonly #sql = this.ctx.storage.sql;
  readonly #queue = new JobQueue<Notice>(this.ctx.storage);

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    const begin = (): unknown => this.#sql.exec("INSERT INTO webhook (id) VALUES (?)", ctx.id.name);
    migrateStorage(ctx.storage, { noun: "Dispatcher", steps: MIGRATIONS, begin });
  }

  notify(notices: Notice[]): void {
    this.#queue.add(...notices);
  }

  progress(): Progress {
    const query = "SELECT given_up, last_delivered_at, last_error FROM webhook";
    return { waiting: this.#queue.size, ...this.#sql.exec<Omit<Progress, "waiting">>(query).one() };
  }

  close(): void {
    this.#queue.clear();
  }

  override async alarm(): Promise<void> {
    const givenUp = await this.#queue.work((notice) => this.#attempt(notice));
    if (givenUp > 0) this.#sql.exec("UPDATE webhook SET given_up = given_up + ?", givenUp);
    this.#queue.schedule();
  }

  async #attempt(notice: Notice): Promise<Failure | undefined> {
    const failure = await this.#post(notice).catch((error) => ({ why: toProblem(error).message }));
    if (failure) this.#sql.exec("UPDATE webhook SET last_error = ?", failure.why);
    else
      this.#sql.exec("UPDATE webhook SET last_error = NULL, last_delivered_at = ?", new Date().toISOString());
    return failure;
  }

  async #post(notice: Notice): Promise<Failure | undefined> {
    const row = await findWebhook(
      this.env,
      this.#sql.exec<{ id: string }>("SELECT id FROM webhook").one().id,
    );
    if (row === undefined) return undefined;
    const target = await targetOf(this.env, row);
    if (target) return sendNotice(target, notice);
    return { why: "Its secret cannot be decrypted; GATEHOUSE_SECRET_KEY may have changed. Add it again." };
  }
}
