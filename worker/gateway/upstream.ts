import { readTextUpTo } from "../../shared/body-start.ts";
import { tryParseJson } from "../../shared/json.ts";
import { ApiError, type Problem } from "../../shared/wire/errors.ts";
import { clientLeft } from "../http/errors.ts";
import { EdgeError, edgeReason, fetchOutside } from "../http/outbound.ts";
import { keyOf } from "../providers/store.ts";
import { type BodyReader, gatheringReader, plainReader } from "./body-reader.ts";
import type { ChatCall, Target } from "./call.ts";
import { Deadline } from "./deadline.ts";
import { CHECK_URL } from "./failures.ts";
import { Fault } from "./normalise/fault.ts";
import type { Normaliser } from "./normalise/normaliser.ts";
import { PayloadParser } from "./normalise/payloads.ts";
import type { TextDelta } from "./normalise/text.ts";

type Relay = (deltas: TextDelta[]) => Promise<void> | undefined;

/** In seconds. `whole` is for a call that is not streamed, whose first token comes with its last. */
const TIMEOUTS_S = {
  hosted: { firstToken: 180, whole: 600, idle: 120 },
  local: { firstToken: 900, whole: 3600, idle: 300 },
};

/** After the last choice has finished, only the usage is still to come. */
const USAGE_WAIT_MS = 10_000;
const HANG_UP_AFTER_MS = 1000;

const MAX_ERROR_BYTES = 64 * 1024;
const MAX_WHOLE_BYTES = 16 * 1024 * 1024;
const MAX_STREAM_BYTES = 256 * 1024 * 1024;

/** A chunk of one token, with room for its log probabilities. */
const MAX_BYTES_A_TOKEN = 4096;

const PRIVATE_ADDRESS =
  /^https?:\/\/(localhost|\[::1\]|[\w-]+\.local|(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+)[:/]/;

/** One HTTP exchange with a provider, with its time and size limits. */
export class Upstream {
  readonly providerId: string;
  readonly baseUrl: string;
  /** Kept so that it can be scrubbed from whatever the provider says. */
  key: string | undefined;
  /** The provider has been sent the request. */
  wasCalled = false;
  /** It has answered with a success status. */
  hasAccepted = false;
  firstTokenMs: number | null = null;
  /** Why it was ended from our side, if it was. */
  stoppedBy: Problem | undefined;

  readonly #call: ChatCall;
  readonly #target: Target;
  readonly #clientSignal: AbortSignal;
  readonly #hangUp = new AbortController();
  readonly #startedAt = Date.now();
  readonly #timeouts: { firstTokenAt: number; idleMs: number };
  #timeout: Fault | undefined;
  readonly #deadline = new Deadline(() => {
    this.#timeout = new Fault({ kind: "timeout", afterFirstToken: this.firstTokenMs !== null });
    this.#hangUp.abort();
  });

  constructor(call: ChatCall, target: Target, clientSignal: AbortSignal) {
    this.providerId = target.provider.id;
    this.baseUrl = target.provider.settings.base_url;
    this.#call = call;
    this.#target = target;
    this.#clientSignal = clientSignal;
    this.#timeouts = timeoutsOf(call, target, this.#startedAt);
  }

  stop(why: Problem): void {
    this.stoppedBy ??= why;
    this.#hangUp.abort();
  }

  /** Sends the request and feeds the answer to the normaliser, relaying the text that comes out of it. */
  async exchange(
    { body, outputTokens }: { body: string; outputTokens: number },
    normaliser: Normaliser,
    relay: Relay,
  ): Promise<void> {
    const onLeft = (): void => this.stop(clientLeft().problem);
    if (this.#clientSignal.aborted) onLeft();
    this.#clientSignal.addEventListener("abort", onLeft);
    try {
      const response = await this.#before(this.#timeouts.firstTokenAt, this.#send(body));
      if (!response.ok) throw await this.#before(Date.now() + this.#timeouts.idleMs, refusalIn(response));
      this.hasAccepted = true;
      const maxBytes = maxReplyBytes(this.#call.request, outputTokens);
      const readerOf = this.#call.request.stream ? gatheringReader : plainReader;
      if (response.body) await this.#pump(readerOf(response.body), { normaliser, relay, maxBytes });
    } catch (error) {
      this.#hangUp.abort();
      throw error;
    } finally {
      this.#deadline.stop();
      // The signal outlives the call, and would keep the whole request in memory.
      this.#clientSignal.removeEventListener("abort", onLeft);
    }
  }

  /** The client's headers, its token among them, are not passed on. */
  async #send(body: string): Promise<Response> {
    const { provider } = this.#target;
    this.key = await keyOf(this.#call.env, provider);
    const headers: Record<string, string> = { "content-type": "application/json", "user-agent": "gatehouse" };
    if (this.key !== undefined) headers.authorization = `Bearer ${this.key}`;
    const { signal } = this.#hangUp;
    signal.throwIfAborted();
    this.wasCalled = true;
    const url = `${this.baseUrl}/chat/completions`;
    return fetchOutside(url, { method: "POST", headers, body, signal });
  }

  async #pump(
    read: BodyReader,
    { normaliser, relay, maxBytes }: { normaliser: Normaliser; relay: Relay; maxBytes: number },
  ): Promise<void> {
    const parser = new PayloadParser();
    let deadline = this.#timeouts.firstTokenAt;
    for (let bytes = 0; bytes <= maxBytes; ) {
      let chunk: Uint8Array | undefined;
      let broken: Error | undefined;
      this.#deadline.set(deadline);
      try {
        chunk = await read();
      } catch (error) {
        broken = this.#explain(error);
      }
      // Time spent waiting for the client is not the provider's.
      this.#deadline.suspend();
      const outputBefore = normaliser.outputBytes;
      for (const payload of chunk ? parser.feed(chunk) : parser.end()) {
        // JSON that a timeout or a dropped connection cut short is not itself the fault.
        if (broken && payload.kind === "unreadable") throw broken;
        const deltas = normaliser.take(payload);
        if (normaliser.outputBytes > 0) this.firstTokenMs ??= Date.now() - this.#startedAt;
        const catchingUp = deltas.length > 0 ? relay(deltas) : undefined;
        if (catchingUp) await catchingUp;
      }
      // A connection that breaks after a whole reply has lost nothing.
      if (broken && !normaliser.isComplete) throw broken;
      if (!chunk) return;
      if (normaliser.isClosed) return this.#letGo(read);
      // Comments and empty chunks keep a connection open, but are no sign of progress.
      if (normaliser.outputBytes > outputBefore) deadline = Date.now() + this.#timeouts.idleMs;
      if (normaliser.isComplete) deadline = Math.min(deadline, Date.now() + USAGE_WAIT_MS);
      bytes += chunk.byteLength;
    }
    throw new Fault({ kind: "runaway", detail: "sent far more than it was asked for" });
  }

  /** Reading on to the end lets the connection be used again. Nobody waits for that. */
  #letGo(read: BodyReader): void {
    const timer = setTimeout(() => this.#hangUp.abort(), HANG_UP_AFTER_MS);
    void Promise.allSettled([read()]).then(([rest]) => {
      clearTimeout(timer);
      if (rest.status === "fulfilled" && rest.value) this.#hangUp.abort();
    });
  }

  async #before<Value>(deadline: number, work: Promise<Value>): Promise<Value> {
    this.#deadline.set(deadline);
    try {
      return await work;
    } catch (error) {
      throw this.#explain(error);
    }
  }

  #explain(error: unknown): Error {
    if (this.#timeout) return this.#timeout;
    if (error instanceof ApiError) return error;
    if (error instanceof EdgeError && error.timedOut) return new Fault({ kind: "edge timeout" });
    const detail = `could not be reached, or dropped the connection${edgeReason(error)}. ${CHECK_URL}`;
    return new Fault({ kind: "malformed", detail });
  }
}

function timeoutsOf(
  { request }: ChatCall,
  { dialect, provider: { settings } }: Target,
  startedAt: number,
): { firstTokenAt: number; idleMs: number } {
  const isLocal = dialect.selfHosted || PRIVATE_ADDRESS.test(settings.base_url);
  const { firstToken, whole, idle } = isLocal ? TIMEOUTS_S.local : TIMEOUTS_S.hosted;
  const firstTokenS = settings.first_token_timeout_s ?? (request.stream ? firstToken : whole);
  return { firstTokenAt: startedAt + firstTokenS * 1000, idleMs: (settings.idle_timeout_s ?? idle) * 1000 };
}

function maxReplyBytes({ stream, n }: ChatCall["request"], outputTokens: number): number {
  const streamed = stream ? outputTokens * (n ?? 1) * MAX_BYTES_A_TOKEN : 0;
  return Math.min(MAX_STREAM_BYTES, MAX_WHOLE_BYTES + streamed);
}

async function refusalIn(response: Response): Promise<Fault> {
  const { status, headers } = response;
  const { text } = await readTextUpTo(response, MAX_ERROR_BYTES);
  return new Fault({
    kind: "error",
    status,
    body: tryParseJson(text) ?? text,
    retryAfter: headers.get("retry-after"),
  });
}
