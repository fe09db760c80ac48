import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import { tryParseJson } from "../../shared/json.ts";
import { VERSION } from "../../shared/version.ts";

interface Outgoing {
  method: string | undefined;
  headers: Record<string, string>;
  body: string | undefined;
  signal: AbortSignal | undefined;
  onSent?(): void;
}

export interface RawAnswer {
  status: number;
  /** Undefined if it is not JSON. */
  body: unknown;
  retryAfterS: number | undefined;
}

/** An idle connection is dropped before the five seconds after which servers drop it. */
const POOL = { keepAlive: true, timeout: 4000 };
export const LONGEST_SILENCE_MS = 300_000;
const agents = new Map<string, http.Agent>();

/**
 * One request to a gateway, which follows no redirect. Node's `fetch` would do, but its first use costs
 * a tenth of a second and up to 40 MB.
 */
export async function request(url: URL, { body, onSent, ...options }: Outgoing): Promise<IncomingMessage> {
  const protocol = url.protocol === "https:" ? await import("node:https") : http;
  const agent = agents.get(url.protocol) ?? new protocol.Agent(POOL);
  agents.set(url.protocol, agent);
  const headers = { "user-agent": `gatehouse/${VERSION}`, ...options.headers };
  const outgoing = protocol.request(url, { ...options, headers, agent, timeout: LONGEST_SILENCE_MS });
  outgoing.once("timeout", () => outgoing.destroy(new Error("it fell silent")));
  const [incoming] = await once(outgoing.end(body, onSent), "response");
  // From here on, a failure reaches whoever reads the answer.
  outgoing.on("error", (error) => incoming.destroy(error));
  return incoming;
}

export async function readAnswer(response: IncomingMessage): Promise<RawAnswer> {
  const text = (await response.setEncoding("utf8").toArray()).join("");
  const retryAfterS = Number(response.headers["retry-after"]) || undefined;
  return { status: response.statusCode ?? 0, body: tryParseJson(text), retryAfterS };
}
