import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";

interface Outgoing {
  method: string | undefined;
  headers: Record<string, string>;
  body: string | undefined;
  signal: AbortSignal | undefined;
}

/** An idle connection is dropped before the five seconds after which servers drop it. */
const POOL = { keepAlive: true, timeout: 4000 };
const LONGEST_SILENCE_MS = 300_000;
const agents = new Map<string, http.Agent>();

/**
 * One request to a gateway, which follows no redirect. Node's `fetch` would do, but its first use costs
 * a tenth of a second and up to 40 MB.
 */
export async function request(url: URL, { body, ...options }: Outgoing): Promise<IncomingMessage> {
  const protocol = url.protocol === "https:" ? await import("node:https") : http;
  const agent = agents.get(url.protocol) ?? new protocol.Agent(POOL);
  agents.set(url.protocol, agent);
  const headers = { "user-agent": "gatehouse", ...options.headers };
  const outgoing = protocol.request(url, { ...options, headers, agent, timeout: LONGEST_SILENCE_MS });
  outgoing.once("timeout", () => outgoing.destroy(new Error("it fell silent")));
  const [incoming] = await once(outgoing.end(body), "response");
  // From here on, a failure reaches whoever reads the answer.
  outgoing.on("error", (error) => incoming.destroy(error));
  return incoming;
}

/** `request`, in the shape that OpenAI's SDK takes. It sends only text. */
export async function fetchOverHttp(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const incoming = await request(new URL(String(url)), {
    method: init.method,
    headers: Object.fromEntries(new Headers(init.headers)),
    body: init.body?.toString(),
    signal: init.signal ?? undefined,
  });
  const headers = Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]);
  return new Response(streamOf(incoming), {
    status: incoming.statusCode,
    headers: Object.fromEntries(headers),
  });
}

function streamOf(incoming: IncomingMessage): ReadableStream<Uint8Array> {
  const chunks = incoming[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(stream) {
      const { done, value } = await chunks.next();
      if (done) stream.close();
      else stream.enqueue(value);
    },
    cancel: () => void incoming.destroy(),
  });
}
