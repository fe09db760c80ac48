import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { hashText } from "../../../shared/hash.ts";
import { randomText } from "../../../shared/ids.ts";
import { isJsonObject, tryParseJson } from "../../../shared/json.ts";
import { messageOf } from "../../config/errors.ts";
import { listen, loopbackUrl } from "../../machine/loopback.ts";
import { idleLimitMs } from "../environment.ts";
import type { LlamaServer } from "./llama-server.ts";
import { ModelSlot } from "./model-slot.ts";
import { readPulled } from "./pulled.ts";

const CHAT_PATH = "/v1/chat/completions";

/** Not a 5xx, which the gateway would retry, loading the same broken weights each time. */
const FAILED_DEPENDENCY = 424;

export interface Front {
  url: string;
  key: string;
  stop(): Promise<void>;
}

/** The provider that the Worker calls for pulled models. It is always there; llama-server runs only when needed. */
export async function startFront(home: string): Promise<Front> {
  const key = randomText(32);
  const slot = new ModelSlot(home, idleLimitMs());
  const server = createServer((incoming, response) => {
    // Hashes, so that the time taken says nothing about the key.
    if (hashText(incoming.headers.authorization ?? "") !== hashText(`Bearer ${key}`)) {
      return refuse(response, 401, "Only the embedded gateway may call this server.");
    }
    // Pulling registers a model, so a sync has none to add, and must not bring back one that was removed.
    if (incoming.url === "/v1/models") return reply(response, 200, { data: [] });
    if (incoming.url !== CHAT_PATH) return refuse(response, 404, "Pulled models only answer chat calls.");
    answer(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else refuse(response, FAILED_DEPENDENCY, messageOf(error));
    });
  });
  // The Worker reuses connections, and a call would fail if this end were closing one just then.
  server.keepAliveTimeout = 0;

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const callerGone = new AbortController();
    response.once("close", () => callerGone.abort());
    const body = await buffer(incoming);
    const chat = tryParseJson(body.toString());
    const id = isJsonObject(chat) ? String(chat.model) : "";
    const model = readPulled(home, id);
    if (!model) return refuse(response, 404, `No model was pulled as "${id}" here. Pull it again.`);
    const { signal } = callerGone;
    await slot.use(model, signal, async (llama) => {
      const upstream = await forward(llama, body, signal);
      response.writeHead(upstream.statusCode ?? 502, {
        "content-type": upstream.headers["content-type"] ?? "text/plain",
      });
      await pipeline(upstream, response);
    });
  }

  return {
    url: loopbackUrl(await listen(server, 0)),
    key,
    stop() {
      server.close().closeAllConnections();
      return slot.close();
    },
  };
}

/** Not `fetch`, which gives up after five silent minutes: a CPU can take longer over a prompt. */
function forward({ url, key }: LlamaServer, body: Buffer, signal: AbortSignal): Promise<IncomingMessage> {
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  return new Promise((resolve, reject) => {
    request(url + CHAT_PATH, { method: "POST", headers, signal, agent: false }, resolve)
      .on("error", (error) =>
        reject(new Error(`llama-server stopped answering (${error.message}). Try again.`)),
      )
      .end(body);
  });
}

function refuse(response: ServerResponse, status: number, message: string): void {
  reply(response, status, { error: { message } });
}

function reply(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}
