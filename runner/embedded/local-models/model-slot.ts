import { isDeepStrictEqual } from "node:util";
import { oneAtATime } from "../../../shared/one-at-a-time.ts";
import { type LlamaServer, startLlamaServer } from "./llama-server.ts";
import type { PulledModel } from "./pulled.ts";

/** Holds one loaded model, since two rarely fit in memory. Requests take turns, as they would in llama-server. */
export class ModelSlot {
  readonly #home: string;
  readonly #idleMs: number;
  readonly #closing = new AbortController();
  readonly #inTurn = oneAtATime();
  #server: LlamaServer | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(home: string, idleMs: number) {
    this.#home = home;
    this.#idleMs = idleMs;
  }

  /** Does the work with this model loaded. If `signal` aborts while it waits or loads, it rejects instead. */
  use(model: PulledModel, signal: AbortSignal, work: (server: LlamaServer) => Promise<void>): Promise<void> {
    const cancelled = AbortSignal.any([signal, this.#closing.signal]);
    return this.#inTurn(async () => {
      cancelled.throwIfAborted();
      clearTimeout(this.#idleTimer);
      try {
        if (!this.#server?.isRunning() || !isDeepStrictEqual(this.#server.model, model)) await this.#unload();
        this.#server ??= await startLlamaServer(this.#home, model, cancelled);
        await work(this.#server);
      } finally {
        this.#idleTimer = setTimeout(() => this.#inTurn(() => this.#unload()), this.#idleMs).unref();
      }
    });
  }

  close(): Promise<void> {
    this.#closing.abort();
    return this.#inTurn(() => this.#unload());
  }

  async #unload(): Promise<void> {
    await this.#server?.stop();
    this.#server = undefined;
  }
}
