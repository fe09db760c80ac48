import { existsSync, writeFileSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "../../config/errors.ts";
import { shellQuote } from "../../config/hints.ts";
import type { ToolResult } from "../../journal/tool-result.ts";
import { type ToolContext, ToolError } from "../../loop/tool.ts";
import type { Exit, Shell } from "../../workspace/shell.ts";
import { lastBytes, shorten } from "../clip.ts";
import { describeFailure } from "./exit.ts";
import { OutputFile } from "./output-file.ts";
import { plainText } from "./plain-text.ts";

interface Job {
  command: string;
  /** It runs while this file exists: a switch that works from any shell, in the sandbox or out. */
  marker: string;
  stop: AbortController;
  ended: Promise<JobEnd>;
  ending?: JobEnd;
}

interface JobEnd {
  ok: boolean;
  how: string;
}

const MOST_RUNNING = 8;
const SHOWN_BYTES = 4000;
const MARKER_POLL_MS = 100;

/** A server is given this long to fail, or to say that it is up; and a moment more once it has said something. */
const START_MS = 2000;
const SETTLE_MS = 400;
const TICK_MS = 50;

/** The commands that a run keeps going while it does other things. */
export class BackgroundCommands {
  readonly #shell: Shell;
  readonly #folder: string;
  /** Until the model has been told of their end. */
  readonly #jobs = new Set<Job>();

  constructor(shell: Shell, folder: string) {
    this.#shell = shell;
    this.#folder = folder;
  }

  async start(command: string, { lifts, signal }: ToolContext): Promise<ToolResult> {
    const running = [...this.#jobs].filter(({ ending }) => !ending);
    if (running.length >= MOST_RUNNING) {
      throw new ToolError(
        `${MOST_RUNNING} commands run in the background already. Stop one first: ${running.map(stopCommand).join("; ")}`,
      );
    }
    const [log, decoder, stop, spoke] = [
      new OutputFile(this.#folder),
      new StringDecoder(),
      new AbortController(),
      new AbortController(),
    ];
    const marker = log.path.replace(/\.log$/, ".running");
    log.add("");
    writeFileSync(marker, "", { flag: "wx" });
    let recent = "";
    const onOutput = (chunk: Buffer): void => {
      const text = decoder.write(chunk);
      log.add(text);
      recent = lastBytes(recent + text, SHOWN_BYTES);
      spoke.abort();
    };
    const exit = this.#shell.run(command, {
      lifts,
      signal: AbortSignal.any([signal, stop.signal]),
      onOutput,
    });
    const job = this.#track({ command, marker, stop }, exit);

    const spokeAndSettled = new Promise((resolve) =>
      spoke.signal.addEventListener("abort", () => resolve(pause(SETTLE_MS))),
    );
    await Promise.race([job.ended, spokeAndSettled, pause(START_MS)]);
    const { ending } = job;
    if (ending) this.#jobs.delete(job);
    const status =
      ending?.how ??
      `Running in the background until the run ends. Its output goes to ${log.path}. To stop it: ${stopCommand(job)}`;
    return {
      ok: ending?.ok ?? true,
      content: `${plainText(recent).trimEnd() || "(no output)"}\n[${status}]`,
    };
  }

  /** A sentence on each one that has ended since the last call. One whose marker is gone is seen off first. */
  async news(): Promise<string[]> {
    const over = [...this.#jobs].filter(({ ending, marker }) => ending || !existsSync(marker));
    return Promise.all(
      over.map(async (job) => {
        job.stop.abort();
        this.#jobs.delete(job);
        return `Background command \`${shorten(job.command, 60)}\`: ${(await job.ended).how}`;
      }),
    );
  }

  /** For the user. One that has ended stays until the model has been told. */
  list(): { command: string; status: string; stop(): Promise<unknown> }[] {
    return [...this.#jobs].map(({ command, ending, ended, stop }) => ({
      command,
      status: ending?.how ?? "Running",
      stop() {
        stop.abort();
        return ended;
      },
    }));
  }

  async close(): Promise<void> {
    for (const { stop } of this.#jobs) stop.abort();
    await Promise.all([...this.#jobs].map(({ ended }) => ended));
  }

  #track(started: Omit<Job, "ended">, exit: Promise<Exit>): Job {
    const { marker, stop } = started;
    const poll = setInterval(() => existsSync(marker) || stop.abort(), MARKER_POLL_MS);
    const ended = exit
      .then((result) => endOf(result, stop.signal.aborted))
      .catch((error: unknown) => ({ ok: false, how: `Failed: ${shorten(messageOf(error), 100)}` }))
      .then((ending) => {
        clearInterval(poll);
        job.ending = ending;
        return ending;
      });
    const job: Job = { ...started, ended };
    this.#jobs.add(job);
    return job;
  }
}

function endOf(exit: Exit, wasAsked: boolean): JobEnd {
  if (exit.stopped)
    return {
      ok: false,
      how: wasAsked ? "Stopped" : "Stopped, since the run left the sandbox or was interrupted",
    };
  const failure = describeFailure(exit);
  return { ok: failure === undefined, how: failure ?? "Ended with exit code 0" };
}

function stopCommand({ marker }: Job): string {
  return `rm ${shellQuote(marker)}`;
}

/** In ticks, since one timer that fell due while the runner was held up would ring before a command's end is heard. */
async function pause(ms: number): Promise<void> {
  for (let waited = 0; waited < ms; waited += TICK_MS) await delay(TICK_MS, undefined, { ref: false });
}
