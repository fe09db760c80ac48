import { errorBody, type Problem } from "../../shared/wire/errors.ts";
import { problemResponse } from "../http/errors.ts";

/** The status is held back this long for the first token, so that an early failure can still be a proper error. */
const OPEN_AFTER_MS = 15_000;

/** A disconnect may show only at the next write, so a silent stream gets a comment this often. */
const HEARTBEAT_MS = 1000;

/** The first event is written at once. Later ones are gathered for this long, as each write has a fixed cost. */
const GATHER_MS = 5;

/** With this much unsent, the provider is read no further until the client catches up. */
const MAX_UNSENT_CHARACTERS = 64 * 1024;

/** A client that takes nothing for this long is treated as gone. */
const STALL_MS = 120_000;

const encoder = new TextEncoder();

/** Server-sent events to one client, with bounded memory, and a signal for when that client leaves. */
export class ClientStream {
  isOpen = false;

  readonly #left = new AbortController();
  /** Read at every token, where asking the signal is a call into the runtime. */
  #hasLeft = false;
  readonly #response = Promise.withResolvers<Response>();
  readonly #body = new IdentityTransformStream();
  readonly #writer = this.#body.writable.getWriter();
  readonly #headers: Headers;
  readonly #heartbeat = setInterval(() => this.#beat(), HEARTBEAT_MS);
  #unsent = "";
  #writing: Promise<void> | undefined;
  #abandonWrite: (() => void) | undefined;
  #gathering: number | undefined;
  #lastWriteAt = Date.now();

  /** `headers` are for a response that has to start before `open` is called. */
  constructor(requestSignal: AbortSignal, headers: Headers) {
    this.#headers = headers;
    if (requestSignal.aborted) this.#leave();
    requestSignal.addEventListener("abort", () => this.#leave());
  }

  get signal(): AbortSignal {
    return this.#left.signal;
  }

  get response(): Promise<Response> {
    return this.#response.promise;
  }

  open(headers: Headers): void {
    this.isOpen = true;
    headers.set("content-type", "text/event-stream; charset=utf-8");
    headers.set("cache-control", "no-cache, no-transform");
    this.#response.resolve(new Response(this.#body.readable, { headers }));
  }

  send(json: string): void {
    this.#enqueue(`data: ${json}\n\n`);
  }

  /** A promise to wait for when the client has fallen behind. */
  backlog(): Promise<void> | undefined {
    return this.#unsent.length > MAX_UNSENT_CHARACTERS ? this.#flush() : undefined;
  }

  end(): Promise<void> {
    this.#enqueue("data: [DONE]\n\n");
    return this.#close();
  }

  /** As an HTTP error while that is possible, else as the event that makes OpenAI's SDKs throw. */
  async fail(problem: Problem): Promise<void> {
    if (this.isOpen) {
      this.send(JSON.stringify(errorBody(problem)));
      return this.#close();
    }
    clearInterval(this.#heartbeat);
    this.#response.resolve(problemResponse(problem, this.#headers));
  }

  #enqueue(text: string): void {
    if (this.#hasLeft) return;
    const isFirst = this.#gathering === undefined && this.#unsent === "";
    this.#unsent += text;
    if (isFirst) void this.#flush();
  }

  /** Writes all that is unsent, after any write under way. */
  async #flush(): Promise<void> {
    while (this.#writing) await this.#writing;
    if (this.#unsent === "" || this.#hasLeft) return;
    clearTimeout(this.#gathering ?? null);
    this.#gathering = setTimeout(() => {
      this.#gathering = undefined;
      void this.#flush();
    }, GATHER_MS);
    const written = this.#writer.write(encoder.encode(this.#unsent));
    this.#unsent = "";
    this.#lastWriteAt = Date.now();
    this.#writing = this.#unlessGone(written).then(() => {
      this.#writing = undefined;
    });
    await this.#writing;
  }

  async #close(): Promise<void> {
    await this.#flush();
    clearInterval(this.#heartbeat);
    clearTimeout(this.#gathering ?? null);
    if (!this.#hasLeft) await this.#unlessGone(this.#writer.close());
  }

  /** A write fails when the client has left, and never ends when it has stalled. */
  #unlessGone(write: Promise<void>): Promise<void> {
    return new Promise((resolve) => {
      this.#abandonWrite = resolve;
      write.then(resolve, () => this.#leave());
    });
  }

  #beat(): void {
    const quietMs = Date.now() - this.#lastWriteAt;
    if (this.#writing) {
      if (quietMs > STALL_MS) this.#leave();
    } else if (quietMs >= (this.isOpen ? HEARTBEAT_MS / 2 : OPEN_AFTER_MS)) {
      if (!this.isOpen) this.open(this.#headers);
      this.#enqueue(": waiting\n\n");
    }
  }

  #leave(): void {
    clearInterval(this.#heartbeat);
    this.#hasLeft = true;
    this.#left.abort();
    this.#abandonWrite?.();
    void Promise.allSettled([this.#writer.abort()]);
  }
}
