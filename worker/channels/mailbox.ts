import { DurableObject } from "cloudflare:workers";
import type { ChannelMessage, NewReply, Pairing, Person, SentReply } from "../../shared/wire/channels.ts";
import { ApiError, notFound } from "../../shared/wire/errors.ts";
import type { Notice } from "../../shared/wire/webhooks.ts";
import type { Env } from "../env.ts";
import { type Answer, awaitAnswer } from "../objects/answer.ts";
import { JobQueue, type Setback } from "../objects/job-queue.ts";
import { Waiters } from "../objects/waiters.ts";
import { type Chore, doChore } from "./chores.ts";
import { acknowledge, listMessages, takeIn } from "./inbox.ts";
import { isRefusal, type Line } from "./line.ts";
import { findPairing, hasOpenPairing, listPeople, openPairing, type Terms, unpair } from "./people.ts";
import type { Update } from "./platform.ts";
import { Poller } from "./poller.ts";
import { hasOpenPrompt } from "./prompts.ts";
import { Sender } from "./sender.ts";
import { splitText } from "./split.ts";
import { emptyShelves, openShelves } from "./storage.ts";
import { platformOf, requireChannel } from "./store.ts";

/** For so long a reply's request waits out the platform's calls to slow down. */
const REPLY_PATIENCE_MS = 20_000;

/** How often the alarm sees to it that a code or a button is being listened for. */
const VIGIL_MS = 10_000;

/** A request that would not wait still gives the poll this long. */
const LEAST_POLL_MS = 250;

const NEWS = "news";

/** One channel's people, their messages, and what it still has to send. The rules are in the modules beside it. */
export class Mailbox extends DurableObject<Env> {
  readonly #shelves = openShelves(this.ctx.storage, this.ctx.id.name);
  readonly #chores = new JobQueue<Chore>(this.ctx.storage);
  readonly #sender = new Sender(this.#shelves);
  readonly #waiters = new Waiters();
  readonly #poller = new Poller((updates) => this.receive(updates));

  /** The runtime lets nothing out of here until this is on disk: neither the answer to a webhook, nor the next poll. */
  receive(updates: Update[]): void {
    this.ctx.storage.transactionSync(() => {
      for (const update of updates) this.#chores.add(...takeIn(this.#shelves, update, Date.now()));
    });
    this.#waiters.wake(NEWS);
  }

  messages(after: number, waitMs: number): Promise<Answer<ChannelMessage[]>> {
    return awaitAnswer(async () => {
      await this.#waitUntil(() => listMessages(this.#shelves, after).length > 0, waitMs);
      return listMessages(this.#shelves, after);
    });
  }

  acknowledge(seq: number): void {
    acknowledge(this.#shelves, seq);
  }

  reply({ chat_id, key, text }: NewReply): Promise<Answer<SentReply>> {
    return awaitAnswer(async () => {
      const patientUntil = Date.now() + REPLY_PATIENCE_MS;
      const { platform } = await this.#connect();
      const parts = splitText(text.toWellFormed(), platform.maxLength).filter((part) => part.trim() !== "");
      await this.#sender.send(platform, { chat_id, key: `reply ${key}`, parts, patientUntil });
      return { parts: parts.length };
    });
  }

  openPairing(terms: Terms, lifetimeMs: number): Pairing & { code: string } {
    this.#chores.wake();
    return openPairing(this.#shelves, terms, Date.now() + lifetimeMs);
  }

  /** Waits up to `waitMs` while its code is unused. */
  pairing(id: string, waitMs: number): Promise<Answer<Pairing>> {
    return awaitAnswer(async () => {
      await this.#waitUntil(() => findPairing(this.#shelves, id)?.person !== null, waitMs);
      const pairing = findPairing(this.#shelves, id);
      if (pairing === undefined) throw notFound("pairing", id);
      return pairing;
    });
  }

  people(): Person[] {
    return listPeople(this.#shelves);
  }

  unpair(chatId: string): Person | undefined {
    return unpair(this.#shelves, chatId);
  }

  notify(notices: Notice[]): void {
    const approvers = this.people().filter(({ role }) => role === "approver");
    for (const { data } of notices) {
      if (!("action_id" in data)) continue;
      for (const { chat_id } of approvers)
        this.#chores.add({ kind: "show_approval", chat_id, approval_id: data.id });
    }
  }

  close(): void {
    emptyShelves(this.#shelves);
    this.#poller.stop();
    this.#waiters.wake(NEWS);
  }

  override async alarm(): Promise<void> {
    await this.#chores.work((chore) => this.#attempt(chore));
    const isKeepingVigil = this.#expectsAnswer() && (await this.#keepVigil());
    this.#chores.schedule(isKeepingVigil ? Date.now() + VIGIL_MS : undefined);
  }

  async #attempt(chore: Chore): Promise<Setback | undefined> {
    try {
      await doChore(await this.#connect(), chore);
      return undefined;
    } catch (error) {
      console.error(`The channel ${this.#shelves.channelId} failed at ${chore.kind}: ${error}`);
      if (isRefusal(error)) return undefined;
      return { retryAfterS: error instanceof ApiError ? error.problem.retryAfterS : undefined };
    }
  }

  #expectsAnswer(): boolean {
    return hasOpenPairing(this.#shelves, Date.now()) || hasOpenPrompt(this.#shelves, Date.now());
  }

  /** Polls in the background, so that codes and buttons work with no listener. False where nothing need be polled. */
  async #keepVigil(): Promise<boolean> {
    const report = (error: unknown): boolean => {
      console.error(`The channel ${this.#shelves.channelId} could not be polled: ${error}`);
      return !isRefusal(error);
    };
    return requireChannel(this.env, this.#shelves.channelId).then(({ webhook }) => {
      if (webhook === null) this.#waitUntil(() => !this.#expectsAnswer(), VIGIL_MS).catch(report);
      return webhook === null;
    }, report);
  }

  /** Where there is no webhook, whoever waits for something is what keeps the polling going. */
  async #waitUntil(isOver: () => boolean, waitMs: number): Promise<void> {
    const start = Date.now();
    while (!isOver()) {
      const line = await this.#connect();
      const isPolling = line.channel.webhook === null;
      const leftMs = start + Math.max(waitMs, isPolling ? LEAST_POLL_MS : 0) - Date.now();
      if (leftMs <= 0 || isOver()) return;
      const news = this.#waiters.wait(NEWS, leftMs);
      await (isPolling ? Promise.race([news, this.#poller.poll(line)]) : news);
    }
  }

  async #connect(): Promise<Line> {
    const { env } = this;
    const channel = await requireChannel(env, this.#shelves.channelId);
    return {
      env,
      channel,
      platform: await platformOf(env, channel),
      shelves: this.#shelves,
      sender: this.#sender,
    };
  }
}
