import type { IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import type { ChatCompletionCreateParamsBase } from "openai/resources/chat/completions";
import * as z from "zod";
import { field } from "../../shared/json.ts";
import { NO_USAGE } from "../../shared/money.ts";
import { GateReport } from "../../shared/wire/actions.ts";
import { CallReport, FinishReason, RUN_HEADER } from "../../shared/wire/chat.ts";
import { ErrorBody } from "../../shared/wire/errors.ts";
import type { ModelReply } from "../journal/events.ts";
import { type Credential, GatewayError, overseen } from "./api.ts";
import { readAnswer, request } from "./http.ts";

export type ChatParameters = Pick<
  ChatCompletionCreateParamsBase,
  "model" | "messages" | "tools" | "tool_choice" | "max_tokens"
>;

export interface ChatOptions {
  signal: AbortSignal;
  /** The request has left, so there is time for other work. */
  onSent?(): void;
  onText?(text: string): void;
}

/** OpenAI's chunk with the gateway's additions. `tool_calls` is left unread: `gate` has every call, with its state. */
const Chunk = z.object({
  choices: z.array(
    z.object({
      delta: z.object({
        content: z.string().nullish(),
        reasoning_content: z.string().nullish(),
        reasoning_details: z.array(z.unknown()).nullish(),
      }),
      finish_reason: FinishReason.nullish(),
    }),
  ),
  usage: z
    .object({
      prompt_tokens: z.int(),
      completion_tokens: z.int(),
      prompt_tokens_details: z.object({ cached_tokens: z.int() }),
    })
    .nullish(),
  gate: GateReport.optional(),
  gatehouse: CallReport.optional(),
});
type Chunk = z.infer<typeof Chunk>;

const PATH = "/v1/chat/completions";

/** Streams one run's replies from the gateway. OpenAI's SDK would load all of `fetch` to do so. */
export class Chat {
  readonly #credential: Credential;
  readonly #headers: Record<string, string>;

  constructor(credential: Credential, runId: string) {
    this.#credential = credential;
    this.#headers = {
      authorization: `Bearer ${credential.token}`,
      "content-type": "application/json",
      [RUN_HEADER]: runId,
    };
  }

  reply(parameters: ChatParameters, options: ChatOptions): Promise<ModelReply> {
    return overseen(this.#credential, () => this.#exchange(parameters, options));
  }

  async #exchange(parameters: ChatParameters, options: ChatOptions): Promise<ModelReply> {
    const { url } = this.#credential;
    try {
      const response = await request(new URL(url + PATH), {
        method: "POST",
        headers: this.#headers,
        body: JSON.stringify({ ...parameters, stream: true, stream_options: { include_usage: true } }),
        signal: options.signal,
        onSent: options.onSent,
      });
      if (response.statusCode === 200) return await assemble(chunksOf(response), options);
      throw await GatewayError.refusal(url, `POST ${PATH}`, await readAnswer(response));
    } catch (error) {
      options.signal.throwIfAborted();
      if (error instanceof z.ZodError) throw await GatewayError.unreadable(url, `POST ${PATH}`, error);
      throw error instanceof GatewayError ? error : GatewayError.unreachable(url, error);
    }
  }
}

/** It reads on past `[DONE]`, so that the connection can be used again. */
async function* chunksOf(response: IncomingMessage): AsyncGenerator<Chunk> {
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data) });
  for await (const text of response.setEncoding("utf8")) {
    parser.feed(text);
    for (const data of events.splice(0)) if (data !== "[DONE]") yield readChunk(data);
  }
}

function readChunk(data: string): Chunk {
  const event: unknown = JSON.parse(data);
  if (field(event, "error") === undefined) return Chunk.parse(event);
  // The gateway cannot try again once a reply has begun, but the runner can.
  const { error } = ErrorBody.parse(event);
  throw new GatewayError(error.code === "provider_error" ? { ...error, code: "reply_broken" } : error);
}

async function assemble(chunks: AsyncIterable<Chunk>, { onText }: ChatOptions): Promise<ModelReply> {
  const text: Pick<ModelReply, "content" | "reasoning_content" | "reasoning_details"> = { content: "" };
  let ending: Pick<ModelReply, "finish_reason" | "actions" | "cost_usd"> | undefined;
  let usage = NO_USAGE;
  for await (const { choices, gate, gatehouse, usage: counts } of chunks) {
    const { delta = {}, finish_reason } = choices[0] ?? {};
    if (delta.content) onText?.(delta.content);
    text.content += delta.content ?? "";
    if (delta.reasoning_content)
      text.reasoning_content = (text.reasoning_content ?? "") + delta.reasoning_content;
    if (delta.reasoning_details)
      text.reasoning_details = [...(text.reasoning_details ?? []), ...delta.reasoning_details];
    if (finish_reason && gate && gatehouse)
      ending = { finish_reason, actions: gate.actions, cost_usd: gatehouse.cost_usd };
    if (counts) {
      const { prompt_tokens, completion_tokens, prompt_tokens_details } = counts;
      usage = { prompt_tokens, completion_tokens, ...prompt_tokens_details };
    }
  }
  if (ending === undefined) throw new Error("the reply stopped before the gate had spoken");
  return { ...text, ...ending, usage };
}
