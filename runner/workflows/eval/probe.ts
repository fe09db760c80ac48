import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../config/errors.ts";
import { shellQuote } from "../../config/hints.ts";
import { plainText } from "../../tools/bash/plain-text.ts";
import { lastBytes } from "../../tools/clip.ts";
import { removeFolder, unlockFolder } from "../../workspace/remove-folder.ts";
import { openSandbox, type Sandbox } from "../../workspace/sandbox/sandbox.ts";
import { layOver, type Stage } from "./stage.ts";
import type { Task } from "./task.ts";

export interface Finished {
  /** It is used up. */
  workspace: string;
  answer: string;
}

export interface Score {
  passed: boolean;
  /** The end of what the probe printed. */
  output: string;
}

const BYTES_SEARCHED = 1_000_000;
const BYTES_KEPT = 2000;

/** Scores finished work. Probes take turns in one place, so they share a build cache that no agent has touched. */
export class Prober {
  readonly #stage: Stage;
  readonly #sandbox: boolean;
  #last: Promise<unknown> = Promise.resolve();

  /** Finds out, before any money is spent, whether there is a sandbox to hide the probes behind. */
  static async open(stage: Stage, { sandbox }: { sandbox: boolean }): Promise<Prober> {
    const prober = new Prober(stage, sandbox);
    const notices: string[] = [];
    mkdirSync(prober.#place("project"), { recursive: true });
    const isWalled = await prober.#inShell(async ({ sandboxed }) => sandboxed, notices);
    if (isWalled || !sandbox) return prober;
    throw new UsageError(
      `${notices.join(" ")} An eval needs one to hide its probes. On a disposable machine, give --no-sandbox.`,
    );
  }

  private constructor(stage: Stage, sandbox: boolean) {
    this.#stage = stage;
    this.#sandbox = sandbox;
  }

  score(task: Task, { workspace, answer }: Finished, signal: AbortSignal): Promise<Score> {
    const scored = Promise.allSettled([this.#last]).then(() => {
      unlockFolder(workspace);
      renameSync(workspace, this.#place("project"));
      layOver(join(task.folder, "probe"), this.#place("project"));
      return this.#inShell((shell) => {
        const answerFile = this.#place("scratch/answer.md");
        writeFileSync(answerFile, answer);
        return runProbe(task, { shell, answerFile, signal });
      });
    });
    this.#last = scored;
    return scored;
  }

  async #inShell<Result>(use: (shell: Sandbox) => Promise<Result>, notices: string[] = []): Promise<Result> {
    const [workspace, scratch, own] = [this.#place("project"), this.#place("scratch"), this.#place("own")];
    try {
      for (const folder of [scratch, own]) mkdirSync(folder);
      const shell = await openSandbox({
        wanted: this.#sandbox,
        hidden: this.#stage.hidden,
        home: this.#place("state"),
        workspace,
        scratch,
        own,
        notify: (text) => notices.push(text),
      });
      return await use(shell).finally(shell.close);
    } finally {
      for (const folder of [workspace, scratch, own]) removeFolder(folder);
    }
  }

  #place(name: string): string {
    return join(this.#stage.folder, "probe", name);
  }
}

async function runProbe(
  { probe }: Task,
  { shell, answerFile, signal }: { shell: Sandbox; answerFile: string; signal: AbortSignal },
): Promise<Score> {
  let printed = Buffer.alloc(0);
  const clock = new AbortController();
  const timer = setTimeout(() => clock.abort(), probe.timeout_s * 1000);
  const { code, stopped } = await shell
    .run(`export GATEHOUSE_ANSWER=${shellQuote(answerFile)}\n${probe.command}`, {
      lifts: "nothing",
      signal: AbortSignal.any([signal, clock.signal]),
      onOutput(chunk) {
        printed = Buffer.concat([printed, chunk]).subarray(-BYTES_SEARCHED);
      },
    })
    .finally(() => clearTimeout(timer));
  signal.throwIfAborted();

  const text = plainText(printed.toString());
  const failure = (why: string): Score => ({ passed: false, output: `${lastBytes(text, BYTES_KEPT)}${why}` });
  if (stopped) return failure(`\nThe probe was stopped after ${probe.timeout_s} s.`);
  if (code !== 0) return failure("");
  if (!new RegExp(probe.expect ?? "", "m").test(text))
    return failure(`\nThe output does not match ${probe.expect}`);
  return { passed: true, output: lastBytes(text, BYTES_KEPT) };
}
