import type { JsonObject } from "../../shared/json.ts";
import type { Lift } from "../../shared/wire/actions.ts";
import type { Order } from "../../shared/wire/capabilities.ts";

/** What a call would do, in the gate's own terms, whatever its tool and arguments are called. */
export type Intent =
  /** It touches nothing outside the run: a to-do list, a question, a search of the directory. */
  | { kind: "internal" }
  | { kind: "files"; access: Access; paths: string[] }
  /** `lift` is how much of the sandbox the call itself asks to leave. */
  | { kind: "shell"; command: string; cwd?: string; lift: Lift }
  /** The Worker sends a request to an origin that an admin fixed. */
  | { kind: "service"; origin: string; changes: boolean }
  /** The client fetches a URL that the model chose. */
  | { kind: "web"; url: string }
  /** The runner's browser reaches these places. With none, it acts on the page that is open. */
  | { kind: "browser"; urls: string[] }
  /** The runner contacts an MCP server at `url`, or gives one the values of the user's `variables`. */
  | { kind: "mcp"; url?: string; variables: string[] }
  /** Nothing is known of what it does. */
  | { kind: "opaque" };

export type Access = "read" | "write";

/** A call, as the directory understands it. */
export interface ResolvedCall {
  /** Null for a tool that the directory lacks. */
  capability: string | null;
  /** Validated and coerced, in the caller's own spelling: what is judged, recorded and released. */
  arguments: JsonObject;
  intent: Intent;
  /** What the Worker is to send, for a capability that runs there. */
  order?: Order;
  /** Why it cannot run under any policy but `observe`, as a sentence for the model. */
  problem?: string;
}
