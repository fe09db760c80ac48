import OpenAI, { APIConnectionError, APIError } from "openai";
import type { ChatCompletionCreateParamsBase } from "openai/resources/chat/completions";
import * as z from "zod";
import { NO_USAGE } from "../../shared/money.ts";
import { GateReport } from "../../shared/wire/actions.ts";
import { CallReport, FinishReason, RUN_HEADER } from "../../shared/wire/chat.ts";
import type { ModelReply } from "../journal/events.ts";
import { type Credential, GatewayError } from "./api.ts";
import { fetchOverHttp } from "./http.ts";

export type ChatParameters = Pick<
  ChatCompletionCreateParamsBase,
  "model" | "messages" | "tools" | "tool_choice" | "max_tokens"
>;

export interface ChatOptions {
  signal: AbortSignal;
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

/** Streams one run's replies from the gateway, through OpenAI's SDK. */
export class Chat {
  readonly #url: string;
  readonly #openai: OpenAI;

  constructor({ url, token }: Credential, runId: string) {
    this.#url = url;
    this.#openai = new OpenAI({
      baseURL: `${url}/v1`,
      apiKey: token,
      defaultHeaders: { [RUN_HEADER]: runId },
      maxRetries: 0,
      fetch: fetchOverHttp,
      // Otherwise these come from the user's OPENAI_ variables, which are not meant for the gateway.
      organization: null,
      project: null,
      logLevel: "off",
    });
  }

  async reply(parameters: ChatParameters, options: ChatOptions): Promise<ModelReply> {
    try {
      const request = { ...parameters, stream: true, stream_options: { include_usage: true } } as const;
      return await assemble(
        await this.#openai.chat.completions.create(request, { signal: options.signal }),
        options,
      );
    } catch (error) {
      options.signal.throwIfAborted();
      throw this.#explain(error);
    }
  }

  #explain(error: unknown): GatewayError {
    if (!(error instanceof APIError) || error instanceof APIConnectionError)
      return GatewayError.unreachable(this.#url, error);
    return new GatewayError({
      // With no status, it came as an event after the reply had begun.
      code:
        error.status === undefined && error.code === "provider_error"
          ? "reply_broken"
          : (error.code ?? "not_a_gateway"),
      message: error.message.replace(/^\d{3} /, ""),
      param: error.param,
      retryAfterS: Number(error.headers?.get("retry-after")) || undefined,
    });
  }
}

async function assemble(chunks: AsyncIterable<unknown>, { onText }: ChatOptions): Promise<ModelReply> {
  const text: Pick<ModelReply, "content" | "reasoning_content" | "reasoning_details"> = { content: "" };
  let ending: Pick<ModelReply, "finish_reason" | "actions" | "cost_usd"> | undefined;
  let usage = NO_USAGE;
  for await (const unchecked of chunks) {
    const { choices, gate, gatehouse, usage: counts } = Chunk.parse(unchecked);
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
  // The SDK ends quietly on a stream that just stops.
  if (ending === undefined) throw new Error("the reply stopped before the gate had spoken");
  return { ...text, ...ending, usage };
}
