import { setTimeout as sleep } from "node:timers/promises";
import {
  type CallToolResult,
  Client,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import type { JsonObject } from "../../../shared/json.ts";
import type { Lift } from "../../../shared/wire/actions.ts";
import { messageOf, systemCodeOf } from "../../config/errors.ts";
import { shorten } from "../../tools/clip.ts";
import type { Sandbox } from "../../workspace/sandbox/sandbox.ts";
import { PipeTransport } from "./pipe-transport.ts";
import type { Plan } from "./plan.ts";

interface Patience {
  signal: AbortSignal;
  seconds: number;
}

const GOODBYE_MS = 1000;

const CHECK_URL = 'Check its "url"; a server on the older transport needs "type": "sse".';
const HTTP_ADVICE: Record<number, string> = {
  401: 'Check the key in its "headers"; OAuth is not supported.',
  404: CHECK_URL,
  405: CHECK_URL,
};

/** A conversation with one server. Whatever goes wrong is thrown as an error that says what. */
export class Connection {
  isOpen = true;
  readonly #client: Client;
  readonly #transport: Transport;
  readonly #beforeCall: () => Promise<void> | undefined;

  constructor(plan: Plan, sandbox: Sandbox, lifts: Lift) {
    // Asking which revision a server speaks can end an older one on stdio, so only those on HTTP are asked.
    const mode = plan.kind === "http" ? "auto" : "legacy";
    this.#client = new Client({ name: "gatehouse", version: "1" }, { versionNegotiation: { mode } });
    this.#transport = transportFor(plan, sandbox, lifts);
    // A call is then like a command outside the sandbox: it may run git, for instance.
    this.#beforeCall = () => (lifts === "sandbox" ? sandbox.settle() : undefined);
    this.#client.onclose = () => {
      this.isOpen = false;
    };
  }

  /** Gives the server's tools. */
  open(patience: Patience): Promise<Tool[]> {
    return this.#within(patience, async (options) => {
      await this.#client.connect(this.#transport, options);
      if (!this.#client.getServerCapabilities()?.tools) return [];
      const { tools } = await this.#client.listTools(undefined, options);
      // Every plain call to such a tool fails.
      return tools.filter(({ execution }) => execution?.taskSupport !== "required");
    });
  }

  async call(name: string, args: JsonObject, patience: Patience): Promise<CallToolResult> {
    await this.#beforeCall();
    return this.#within(patience, (options) =>
      this.#client.callTool({ name, arguments: args }, options).catch((error) => this.#noticeExpiry(error)),
    );
  }

  async close(): Promise<void> {
    this.isOpen = false;
    // A server keeps what a session holds, such as a browser, until it is told.
    if (this.#transport instanceof StreamableHTTPClientTransport) {
      const told = Promise.allSettled([this.#transport.terminateSession()]);
      await Promise.race([told, sleep(GOODBYE_MS, undefined, { ref: false })]);
    }
    await this.#transport.close();
  }

  /** A server that has restarted, or timed a session out, answers 404 until a new one is begun. */
  async #noticeExpiry(error: unknown): Promise<never> {
    if (!(error instanceof SdkHttpError && error.status === 404 && this.#transport.sessionId)) throw error;
    this.isOpen = false;
    await this.#transport.close();
    throw new Error("The server had ended the session, and did not take this call. Make it again");
  }

  /** Not every step of the SDK's heeds a signal, so the wait itself is ended too. */
  async #within<Result>(
    { signal: interrupt, seconds }: Patience,
    work: (options: { signal: AbortSignal; timeout: number }) => Promise<Result>,
  ): Promise<Result> {
    const stop = new AbortController();
    const timeout = Math.ceil(seconds * 1000);
    const timer = setTimeout(() => stop.abort(new Error(`No answer came in ${seconds} s`)), timeout);
    const signal = AbortSignal.any([interrupt, stop.signal]);
    try {
      signal.throwIfAborted();
      return await new Promise((resolve, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason));
        work({ signal, timeout: timeout * 2 }).then(resolve, reject);
      });
    } catch (error) {
      const said = this.#transport instanceof PipeTransport ? this.#transport.complaint.trim() : "";
      const why = shorten(describeFailure(error), 500).replace(/\.?$/, ".");
      throw new Error(said ? `${why} It last said: ${said}` : why, { cause: error });
    } finally {
      clearTimeout(timer);
    }
  }
}

/** The SDK's words for an HTTP error lack its status, and may hold a whole web page. */
function describeFailure(error: unknown): string {
  if (!(error instanceof SdkHttpError)) return systemCodeOf(error) ?? messageOf(error);
  const said = error.message.replace(/^Error POSTing to endpoint:\s*(<.*)?/s, "");
  return [`It answered HTTP ${error.status}.`, HTTP_ADVICE[error.status], said].filter(Boolean).join(" ");
}

function transportFor(plan: Plan, sandbox: Sandbox, lifts: Lift): Transport {
  if (plan.kind === "stdio")
    return new PipeTransport((attend) =>
      sandbox.serve(plan.command, lifts, (program, stop) =>
        attend({ ...program, env: { ...program.env, ...plan.env } }, stop),
      ),
    );
  const Remote = plan.kind === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Remote(new URL(plan.url), {
    requestInit: { headers: plan.headers },
    redirectPolicy: "same-origin",
  });
}
