import { Pool } from "undici";
import type { Load } from "./loads.ts";

export interface Timing {
  firstByteMs: number;
  wholeMs: number;
}

interface Drive {
  concurrency: number;
  ms?: number;
  calls?: number;
  /** Work that the calls leave behind, which counts against the rate. */
  finish?(): Promise<unknown>;
}

/** Sends chat calls over kept connections, checks each reply, and counts what it sent. A failed call throws. */
export class LoadClient {
  readonly sent = { calls: 0, toolCalls: 0 };
  readonly #pool: Pool;
  readonly #headers: Record<string, string>;

  constructor(
    readonly url: string,
    headers: Record<string, string> = {},
  ) {
    // It outlasts no server's patience, so that a request never crosses with a close.
    this.#pool = new Pool(url, { keepAliveTimeout: 2000, keepAliveMaxTimeout: 2000 });
    this.#headers = { "content-type": "application/json", ...headers };
  }

  async call({ body, expected, toolCalls }: Load, onFirstByte?: () => void): Promise<Timing> {
    this.sent.calls++;
    this.sent.toolCalls += toolCalls;
    const started = performance.now();
    const path = "/v1/chat/completions";
    const response = await this.#pool.request({ method: "POST", path, headers: this.#headers, body });
    const parts: Buffer[] = [];
    let firstByteMs = 0;
    for await (const part of response.body) {
      if (parts.push(part) > 1) continue;
      firstByteMs = performance.now() - started;
      onFirstByte?.();
    }
    const wholeMs = performance.now() - started;
    const reply = Buffer.concat(parts);
    if (response.statusCode !== 200 || !expected.every((text) => reply.includes(text)))
      throw new Error(`${this.url} answered ${response.statusCode}: ${reply.subarray(-500)}`);
    return { firstByteMs, wholeMs };
  }

  /** Keeps `concurrency` calls going until either limit is reached. No turn is too short for its first calls. */
  async drive(
    load: Load,
    { concurrency, ms = Infinity, calls = Infinity, finish }: Drive,
  ): Promise<{ timings: Timing[]; perSecond: number }> {
    const timings: Timing[] = [];
    const started = performance.now();
    let begun = 0;
    const keepCalling = async (): Promise<void> => {
      while (begun++ < calls) {
        timings.push(await this.call(load));
        if (performance.now() - started >= ms) return;
      }
    };
    await Promise.all(Array.from({ length: concurrency }, keepCalling));
    await finish?.();
    return { timings, perSecond: (timings.length * 1000) / (performance.now() - started) };
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}
