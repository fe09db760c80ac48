import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";

export interface Server {
  pid: number;
  /** What it prints first. */
  firstLine(): Promise<string>;
  /** For a server that does not say when it is ready. */
  answersAt(url: string): Promise<void>;
}

const START_MS = 120_000;

/** The processes of one benchmark, which end together. */
export class Servers {
  readonly #stops: (() => Promise<unknown>)[] = [];

  start([program, ...args]: string[], env: Record<string, string> = {}): Server {
    const child = execa(program, args, { env, stdin: "ignore", reject: false });
    this.#stops.push(async () => child.kill() && (await child));
    const unlessGone = <Value>(work: Promise<Value>): Promise<Value> =>
      Promise.race([
        work,
        child.then(({ message, stderr }) =>
          Promise.reject(new Error(message ?? `${program} ended. ${stderr}`)),
        ),
      ]);
    const printed = once(createInterface({ input: child.stdout }), "line");
    return {
      pid: child.pid ?? 0,
      firstLine: async () => (await unlessGone(printed))[0],
      async answersAt(url) {
        for (const deadline = Date.now() + START_MS; Date.now() < deadline; await unlessGone(sleep(100))) {
          const [answer] = await Promise.allSettled([fetch(url).then((response) => response.text())]);
          if (answer.status === "fulfilled") return;
        }
        throw new Error(`${program} did not answer at ${url} within ${START_MS / 1000} s.`);
      },
    };
  }

  /** Gives its URL. */
  async startMock(): Promise<string> {
    return `http://127.0.0.1:${await this.start([process.execPath, "evals/bench/mock-provider.js"]).firstLine()}`;
  }

  /** Latest first, so that no gateway outlives its provider. */
  async stop(): Promise<void> {
    for (const stop of this.#stops.toReversed()) await stop();
  }
}
