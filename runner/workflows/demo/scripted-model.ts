import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import type { JsonObject } from "../../../shared/json.ts";
import { ChatRequest } from "../../../shared/wire/chat.ts";
import type { Model } from "../../../shared/wire/models.ts";

export interface ScriptedReply {
  content?: string;
  reasoning?: string;
  /** Arguments given as a string are sent as they are. */
  calls?: { name: string; arguments: JsonObject | string }[];
  finishReason?: string;
  /** By default a token for every four characters. Null sends none. */
  usage?: JsonObject | null;
}

interface ScriptedRequest {
  body: ChatRequest;
  headers: IncomingHttpHeaders;
}

/** Decides a reply. A script that writes the response itself, to play a faulty server, returns nothing. */
export type Script = (
  request: ScriptedRequest,
  response: ServerResponse,
) => ScriptedReply | undefined | Promise<ScriptedReply | undefined>;

export interface ScriptedModel {
  baseUrl: string;
  requests: ScriptedRequest[];
  close(): Promise<void>;
}

export const SCRIPTED_MODEL_NAME = "scripted";

/** What it does says nothing of any model, so a report has to say so. */
export function isScripted({ routes }: Pick<Model, "routes">): boolean {
  return routes.some(({ model }) => model === SCRIPTED_MODEL_NAME);
}

/** A server on loopback that speaks OpenAI's chat format and has no model behind it. For the demo and the tests. */
export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const requests: ScriptedRequest[] = [];
  const answer = async (incoming: IncomingMessage, response: ServerResponse): Promise<void> => {
    if (incoming.method !== "POST") {
      const models = { object: "list", data: [{ id: SCRIPTED_MODEL_NAME, max_model_len: 32_768 }] };
      return incoming.url === "/v1/models" ? sendJson(response, models) : sendJson(response, {}, 404);
    }
    const request = { body: ChatRequest.parse(await json(incoming)), headers: incoming.headers };
    requests.push(request);
    const reply = await script(request, response);
    if (reply !== undefined) send(reply, request.body, response);
  };
  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else sendJson(response, { error: { message: `The script failed: ${error}` } }, 400);
    });
  });
  // Closing an idle connection can cross with a request on it, which would be a fault that no script asked for.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  return {
    baseUrl: `http://127.0.0.1:${typeof address === "object" ? address?.port : address}/v1`,
    requests,
    async close() {
      if (!server.listening) return;
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** Gives these replies in order, going by the conversation, so that a resumed run picks up where it was. */
export function inOrder(...replies: ScriptedReply[]): Script {
  return ({ body }) =>
    replies[body.messages.filter(({ role }) => role === "assistant").length] ?? replies.at(-1);
}

export function sendJson(response: ServerResponse, body: unknown, status = 200): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function send(reply: ScriptedReply, request: ChatRequest, response: ServerResponse): void {
  const calls = (reply.calls ?? []).map(({ name, arguments: args }, index) => ({
    id: `call_${request.messages.length}_${index}`,
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
  const finish_reason = reply.finishReason ?? (calls.length > 0 ? "tool_calls" : "stop");
  const counted = {
    prompt_tokens: tokensIn(request),
    completion_tokens: tokensIn([reply.content, reply.reasoning, calls]),
  };
  const usage = reply.usage === undefined ? counted : reply.usage;
  const indexes = Array.from({ length: request.n ?? 1 }, (_, index) => index);

  if (!request.stream) {
    const message = {
      role: "assistant",
      content: reply.content ?? null,
      reasoning_content: reply.reasoning,
      tool_calls: calls,
    };
    sendJson(response, { choices: indexes.map((index) => ({ index, message, finish_reason })), usage });
    return;
  }
  const deltas = [
    { role: "assistant", reasoning_content: reply.reasoning },
    ...(reply.content?.match(/\S+\s*|\s+/g) ?? []).map((content) => ({ content })),
    ...calls.map((call, index) => ({ tool_calls: [{ index, ...call }] })),
  ];
  const choices = indexes.flatMap((index) => [
    ...deltas.map((delta) => ({ index, delta })),
    { index, delta: {}, finish_reason },
  ]);
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const choice of choices) response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
  response.end(`data: ${JSON.stringify({ choices: [], usage })}\n\ndata: [DONE]\n\n`);
}

function tokensIn(value: unknown): number {
  return Math.ceil(JSON.stringify(value).length / 4);
}
