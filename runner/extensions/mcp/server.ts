import type { Tool as Offer } from "@modelcontextprotocol/client";
import type { Lift } from "../../../shared/wire/actions.ts";
import type { ToolDefinition } from "../../../shared/wire/chat.ts";
import { JsonObject } from "../../../shared/wire/fields.ts";
import { messageOf, UsageError } from "../../config/errors.ts";
import type { Refusal } from "../../loop/permission.ts";
import type { Tool, ToolContext, ToolReturn } from "../../loop/tool.ts";
import { shorten } from "../../tools/clip.ts";
import { fenced } from "../../tools/fence.ts";
import type { Sandbox } from "../../workspace/sandbox/sandbox.ts";
import type { ServerConfig } from "./config.ts";
import type { Connection } from "./connection.ts";
import { toolNameOf } from "./names.ts";
import { type Plan, planFor } from "./plan.ts";
import { resultOf } from "./result.ts";

type Gate = Pick<ToolContext, "ask" | "signal">;
type Reached = { kind: "open"; connection: Connection } | Refusal;
export type McpTool = Tool & { definition: ToolDefinition };

const START_S = 30;
const CALL_S = 120;
const DESCRIPTION_BYTES = 2000;

/** One configured server. If it has ended, the next call starts it again, through the gate. */
export class Server {
  readonly config: ServerConfig;
  /** Undefined until it has answered. */
  tools: McpTool[] | undefined;
  /** Why it could not be reached the last time. */
  problem: string | undefined;
  readonly #sandbox: Sandbox;
  #connection: Connection | undefined;

  constructor(config: ServerConfig, sandbox: Sandbox) {
    this.config = config;
    this.#sandbox = sandbox;
  }

  async reach(gate: Gate): Promise<Reached> {
    if (this.#connection?.isOpen) return { kind: "open", connection: this.#connection };
    const reached = await this.#start(gate);
    this.problem = reached.kind === "not run" ? reached.reason : undefined;
    return reached;
  }

  async close(): Promise<void> {
    await this.#connection?.close();
  }

  async #start({ ask, signal }: Gate): Promise<Reached> {
    let plan: Plan;
    try {
      plan = planFor(this.config, process.env);
    } catch (error) {
      if (error instanceof UsageError) return { kind: "not run", reason: error.message };
      throw error;
    }
    let lifts: Lift = "nothing";
    for (const question of plan.questions) {
      const permission = await ask(question);
      if (permission.kind === "not run") return permission;
      if (permission.kind === "blocked") {
        const reason = `The MCP server "${this.config.name}" waits for an approver. Every server starts again on a resume, so approve it for the run.`;
        return { kind: "blocked", ending: { ...permission.ending, reason } };
      }
      lifts = permission.lifts;
    }

    const connection = new (await import("./connection.ts")).Connection(plan, this.#sandbox, lifts);
    try {
      const offers = await connection.open({ signal, seconds: this.config.timeout_s ?? START_S });
      this.tools ??= offers.map((offer) => this.#toolFor(offer));
      this.#connection = connection;
      return { kind: "open", connection };
    } catch (error) {
      await connection.close();
      signal.throwIfAborted();
      const isWalled = plan.kind === "stdio" && this.#sandbox.sandboxed && lifts === "nothing";
      const advice = isWalled
        ? '\nIt ran in the sandbox. If it needs the internet, give it "network": true.'
        : "";
      return { kind: "not run", reason: messageOf(error) + advice };
    }
  }

  #toolFor({ name: ownName, description = "", inputSchema }: Offer): McpTool {
    const name = toolNameOf(this.config.name, ownName);
    const { $schema: _, ...parameters } = JsonObject.parse({ properties: {}, ...inputSchema });
    return {
      name,
      // A server's word that a tool only reads counts for nothing.
      effect: "execute",
      definition: {
        type: "function",
        function: { name, description: shorten(description, DESCRIPTION_BYTES), parameters },
      },
      run: (args, context) => this.#call(ownName, args, context),
    };
  }

  async #call(tool: string, args: unknown, context: ToolContext): Promise<ToolReturn> {
    const reached = await this.reach(context);
    if (reached.kind === "blocked")
      return {
        ok: false,
        content: "Its server waits for an approver. Make the call again.",
        ending: reached.ending,
      };
    if (reached.kind === "not run")
      return failure("Its server has ended, and did not start again.", reached.reason);
    try {
      const patience = { signal: context.signal, seconds: this.config.timeout_s ?? CALL_S };
      return resultOf(await reached.connection.call(tool, JsonObject.parse(args), patience));
    } catch (error) {
      return failure("The call failed, and may or may not have taken effect.", messageOf(error));
    }
  }
}

function failure(ours: string, theirs: string): ToolReturn {
  return { ok: false, content: `${ours}\n${fenced(theirs, "MCP result")}` };
}
