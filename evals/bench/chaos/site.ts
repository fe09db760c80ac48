import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa, type ResultPromise } from "execa";
import { installation } from "../../../runner/config/installation.ts";
import { gatewayPath } from "../../../runner/embedded/layout.ts";
import { holderOf } from "../../../runner/machine/lock.ts";
import { isAlive, marksIn, pidOf } from "../../../runner/machine/processes.ts";

export const VICTIMS = ["runner", "host", "workerd", "provider"] as const;
export type Victim = (typeof VICTIMS)[number];

/** One user's machine: a state folder, a temporary folder, a provider, and the processes that can be killed there. */
export class Site {
  readonly root: string;
  readonly home: string;
  readonly temporary: string;
  readonly #arrivals: string;
  readonly #runners = new Set<ResultPromise>();
  #provider: ResultPromise | undefined;
  #port = 0;

  constructor(root: string) {
    this.root = root;
    [this.home, this.temporary, this.#arrivals] = ["state", "tmp", "arrivals"].map((name) =>
      join(root, name),
    );
    mkdirSync(this.temporary);
    writeFileSync(this.#arrivals, "");
  }

  /** Always on the same port. Gives its base URL. */
  async startProvider(): Promise<string> {
    const args = ["evals/bench/chaos/provider.js", this.#arrivals, String(this.#port)];
    this.#provider = execa(process.execPath, args, { reject: false, stderr: "inherit" });
    this.#port = Number(await once(this.#provider.stdout, "data"));
    return `http://127.0.0.1:${this.#port}/v1`;
  }

  async stopProvider(): Promise<void> {
    this.#provider?.kill("SIGKILL");
    await this.#provider;
  }

  /** The task of each request that has reached the provider, in order. */
  arrivals(): string[] {
    return readFileSync(this.#arrivals, "utf8").split("\n").slice(0, -1);
  }

  async gatehouse(args: string[], cwd = this.root) {
    const env = { GATEHOUSE_HOME: this.home, GATEHOUSE_DISCOVER: "off", TMPDIR: this.temporary };
    const runner = execa(process.execPath, [installation.command, ...args], {
      cwd,
      env,
      input: "",
      reject: false,
    });
    this.#runners.add(runner);
    return await runner.finally(() => this.#runners.delete(runner));
  }

  /** `draw`, from 0 to 1, picks among the runners. False if there was none to kill. */
  async kill(victim: Victim, draw: number): Promise<boolean> {
    if (victim === "runner")
      return [...this.#runners][Math.floor(draw * this.#runners.size)]?.kill("SIGKILL") ?? false;
    if (victim === "provider") return Boolean(await this.stopProvider().then(() => this.startProvider()));
    const mark =
      victim === "host"
        ? holderOf(gatewayPath(this.home, "hostLock"))
        : marksIn(join(gatewayPath(this.home, "data"), "processes")).find(isAlive);
    return mark !== undefined && process.kill(pidOf(mark), "SIGKILL");
  }
}
