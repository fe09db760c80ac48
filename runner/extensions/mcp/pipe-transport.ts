import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import {
  type JSONRPCMessage,
  ReadBuffer,
  serializeMessage,
  type Transport,
} from "@modelcontextprotocol/client";
import { firstLine } from "../../../shared/first-line.ts";
import { messageOf } from "../../config/errors.ts";
import { lastBytes } from "../../tools/clip.ts";
import { groupsOf, signalGroups } from "../../workspace/process-tree.ts";
import type { Attend } from "../../workspace/sandbox/sandbox.ts";
import type { Exit, Program } from "../../workspace/shell.ts";

const GRACE_MS = 1000;
const COMPLAINT_BYTES = 500;

/** MCP over stdio. Unlike the SDK's own, it lets the sandbox start and stop the server, with all that it started. */
export class PipeTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** The end of the server's standard error. */
  complaint = "";
  readonly #serve: (attend: Attend) => Promise<Exit>;
  readonly #buffer = new ReadBuffer();
  #child: ChildProcessWithoutNullStreams | undefined;
  #ended: Promise<unknown> = Promise.resolve();

  constructor(serve: (attend: Attend) => Promise<Exit>) {
    this.#serve = serve;
  }

  start(): Promise<void> {
    return new Promise((resolve, reject) => {
      const attend: Attend = (program, stop) => {
        const exit = this.#attend(program, stop);
        resolve();
        return exit;
      };
      this.#ended = this.#serve(attend)
        .catch(reject)
        .finally(() => this.onclose?.());
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    this.#stop();
    await this.#ended;
  }

  #attend({ argv: [program = "", ...args], cwd, env }: Program, stop?: AbortSignal): Promise<Exit> {
    const child = spawn(program, args, { cwd, env, detached: true });
    this.#child = child;
    child.stdout.on("data", (chunk: Buffer) => this.#read(chunk));
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.#note(text));
    // A broken pipe only says that it has ended, which `exit` says too.
    child.stdin.on("error", () => this.#stop());
    if (stop?.aborted) this.#stop();
    stop?.addEventListener("abort", () => this.#stop());
    return new Promise((resolve, reject) => {
      child.on("error", reject).on("exit", () => {
        kill(child);
        // What has escaped the group may hold the pipes open.
        setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy()), GRACE_MS).unref();
      });
      child.on("close", (code, signal) =>
        resolve({ code, signal: signal ?? undefined, stopped: stop?.aborted ?? false }),
      );
    });
  }

  /** The end of its input tells a server to stop. */
  #stop(): void {
    const child = this.#child;
    if (child === undefined || child.exitCode !== null || child.signalCode !== null) return;
    child.stdin.end();
    const grace = setTimeout(kill, GRACE_MS, child);
    child.once("exit", () => clearTimeout(grace));
  }

  #read(chunk: Buffer): void {
    this.#tolerating(() => this.#buffer.append(chunk));
    for (let isMore = true; isMore; )
      this.#tolerating(() => {
        const message = this.#buffer.readMessage();
        isMore = message !== null;
        if (message) this.onmessage?.(message);
      });
  }

  /** Servers do log to their standard output, and such a line costs only itself. */
  #tolerating(step: () => void): void {
    try {
      step();
    } catch (error) {
      this.#note(`\nIt wrote something that is no message (${firstLine(messageOf(error))}).\n`);
    }
  }

  #note(text: string): void {
    this.complaint = lastBytes(this.complaint + text, COMPLAINT_BYTES);
  }
}

function kill({ pid }: ChildProcessWithoutNullStreams): void {
  if (pid !== undefined) signalGroups(groupsOf(pid), "SIGKILL");
}
