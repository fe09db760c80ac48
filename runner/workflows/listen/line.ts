import { setTimeout as sleep } from "node:timers/promises";
import { hashJson } from "../../../shared/hash.ts";
import {
  type Channel,
  ChannelMessage,
  MAX_REPLY_CHARACTERS,
  SentReply,
} from "../../../shared/wire/channels.ts";
import { Deleted, pageOf } from "../../../shared/wire/lists.ts";
import { type Api, GatewayError } from "../../client/api.ts";
import { shorten } from "../../tools/clip.ts";

export interface LineOptions {
  api: Api;
  channel: Channel;
  /** Aborts when the listener is to stop. */
  signal: AbortSignal;
  tell(text: string): void;
  /** Starts an embedded gateway that has died. */
  revive(): Promise<unknown>;
}

const LONG_POLL_S = 25;
const LONGEST_PAUSE_S = 60;

/** `not_a_gateway` is how a proxy's error page reads, or another program on the gateway's port. */
const GONE = ["unreachable", "not_a_gateway"];

/** Waiting cures these. */
const PASSING = [...GONE, "internal_error", "channel_error", "rate_limited"];

/** A channel, as the gateway presents it. A message stays there until it is acknowledged. */
export class Line {
  readonly #options: LineOptions;
  readonly #path: `/${string}`;

  constructor(options: LineOptions) {
    this.#options = options;
    this.#path = `/v1/channels/${encodeURIComponent(options.channel.id)}`;
  }

  /** First whatever an earlier listener left unacknowledged, and then each as it comes. */
  async *receive(): AsyncGenerator<ChannelMessage> {
    for (let after = 0; ; ) {
      const messages = await this.#list({ after, wait: LONG_POLL_S });
      yield* messages;
      after = messages.at(-1)?.seq ?? after;
    }
  }

  /** Not if its sender has been unpaired since it was received. */
  async isWaiting({ seq }: ChannelMessage): Promise<boolean> {
    const [first] = await this.#list({ after: seq - 1, wait: 0 });
    return first?.seq === seq;
  }

  /** One try. The same text in answer to the same message is sent only once, even across a restart. */
  async send(to: ChannelMessage, text: string, signal: AbortSignal): Promise<void> {
    const key = hashJson([idOf(to), text]);
    const body = { chat_id: to.chat_id, key, text: shorten(text, MAX_REPLY_CHARACTERS - 10) };
    await this.#options.api.send(`POST ${this.#path}/replies`, SentReply, { body, signal });
  }

  /** Tries until it has arrived, or never can, as when the person has been unpaired. */
  async deliver(to: ChannelMessage, text: string): Promise<void> {
    const { signal, tell } = this.#options;
    await this.persist(() => this.send(to, text, signal)).catch((error: unknown) => {
      if (!(error instanceof GatewayError && error.code === "forbidden")) throw error;
      tell(`Not sent. ${error.message} It said: ${text}`);
    });
  }

  async acknowledge({ seq }: ChannelMessage): Promise<void> {
    const { api, signal } = this.#options;
    await this.persist(() => api.send(`DELETE ${this.#path}/messages/${seq}`, Deleted, { signal }));
  }

  /** Waits out an outage of any length. */
  async persist<Result>(request: () => Promise<Result>): Promise<Result> {
    const { signal, tell, revive } = this.#options;
    for (let failures = 0; ; failures++) {
      try {
        return await request();
      } catch (error) {
        if (!isPassing(error)) throw error;
        if (failures === 0) tell(`${error.message} Trying again until it works.`);
        const pauseS = error.retryAfterS ?? Math.min(LONGEST_PAUSE_S, 0.5 * 2 ** failures);
        await sleep(pauseS * 1000, undefined, { signal });
        if (GONE.includes(error.code)) await revive();
      }
    }
  }

  async #list(query: { after: number; wait: number }): Promise<ChannelMessage[]> {
    const { api, signal } = this.#options;
    const { data } = await this.persist(() =>
      api.send(`GET ${this.#path}/messages`, pageOf(ChannelMessage), { query, signal }),
    );
    return data;
  }
}

/** A channel that is removed and added again numbers its messages afresh. */
export function idOf({ seq, chat_id, sent_at }: ChannelMessage): string {
  return `${chat_id} ${seq} ${sent_at}`;
}

function isPassing(error: unknown): error is GatewayError {
  return error instanceof GatewayError && PASSING.includes(error.code);
}
