import type { JsonObject } from "../../shared/json.ts";
import type { CallReport, FinishReason } from "../../shared/wire/chat.ts";
import type { ChatCall, Target } from "./call.ts";
import type { ClientStream } from "./client-stream.ts";
import type { Text, TextDelta } from "./normalise/text.ts";
import type { ReportedUsage } from "./normalise/usage.ts";
import type { ReleasedChoice, Reply } from "./release.ts";

type Serving = Pick<CallReport, "provider" | "provider_model"> & Partial<CallReport>;

interface ChoiceChunk {
  index: number;
  delta: Text & { tool_calls?: unknown[] };
  logprobs?: JsonObject;
  finish_reason?: FinishReason;
}

/** A stream's headers leave before its cost is known; that comes in its finishing chunk. */
export function replyHeaders(requestId: string, serving?: Serving): Headers {
  const headers = new Headers({ "x-request-id": requestId });
  if (serving === undefined) return headers;
  headers.set("x-gatehouse-provider", serving.provider);
  headers.set("x-gatehouse-provider-model", encodeURI(serving.provider_model.toWellFormed()));
  if (typeof serving.cost_usd === "number") headers.set("x-gatehouse-cost-usd", serving.cost_usd.toFixed(9));
  return headers;
}

export function renderCompletion(call: ChatCall, reply: Reply): JsonObject {
  const choices = reply.choices.map(({ index, toolCalls, finishReason, notice }) => {
    const deltas = reply.text.filter((delta) => delta.index === index);
    const { content: said, refusal = null, ...rest } = concatenate<Text>(deltas.map(({ text }) => text));
    const content =
      [said, notice].filter(Boolean).join("\n\n") || (toolCalls.length > 0 || refusal ? null : "");
    const logprobs = deltas.flatMap((delta) => (delta.logprobs ? [delta.logprobs] : []));
    return {
      index,
      message: {
        role: "assistant",
        content,
        refusal,
        ...rest,
        tool_calls: toolCalls.length > 0 ? toolCalls : undefined,
      },
      logprobs: logprobs.length > 0 ? { content: null, refusal: null, ...concatenate(logprobs) } : null,
      finish_reason: finishReason,
    };
  });
  return {
    ...envelope(call, "chat.completion"),
    choices,
    usage: renderUsage(reply.usage),
    gate: reply.gate,
    gatehouse: reply.report,
  };
}

/** Writes a reply to a stream as OpenAI's chunks. */
export class ChunkWriter {
  readonly #call: ChatCall;
  readonly #stream: ClientStream;
  /** The JSON that every chunk opens with, written once. */
  readonly #opening: string;
  /** The choices that have had their role, and whether they have had content. */
  readonly #started = new Map<number, boolean>();

  constructor(call: ChatCall, stream: ClientStream) {
    this.#call = call;
    this.#stream = stream;
    this.#opening = `${JSON.stringify(envelope(call, "chat.completion.chunk")).slice(0, -1)},`;
  }

  open(serving: Serving): void {
    if (!this.#stream.isOpen) this.#stream.open(replyHeaders(this.#call.requestId, serving));
  }

  text(deltas: TextDelta[], { route }: Target): Promise<void> | undefined {
    this.open({ provider: route.provider, provider_model: route.model });
    for (const delta of deltas) this.#text(delta);
    return this.#stream.backlog();
  }

  finish(reply: Reply): Promise<void> {
    for (const delta of reply.text) this.#text(delta);
    for (const choice of reply.choices) {
      const isLast = choice === reply.choices.at(-1);
      this.#finishChoice(choice, isLast ? { gate: reply.gate, gatehouse: reply.report } : {});
    }
    if (this.#call.request.stream_options?.include_usage) {
      this.#send({ choices: [], usage: renderUsage(reply.usage) });
    }
    return this.#stream.end();
  }

  #text({ index, text, logprobs }: TextDelta): void {
    this.#chunk({ index, delta: text, logprobs: logprobs && { content: null, refusal: null, ...logprobs } });
  }

  #finishChoice({ index, notice, toolCalls, finishReason }: ReleasedChoice, extra: JsonObject): void {
    if (notice)
      this.#chunk({ index, delta: { content: this.#started.get(index) ? `\n\n${notice}` : notice } });
    for (const [place, call] of toolCalls.entries())
      this.#chunk({ index, delta: { tool_calls: [{ index: place, ...call }] } });
    this.#chunk({ index, delta: {}, finish_reason: finishReason }, extra);
  }

  #chunk({ index, delta, logprobs, finish_reason }: ChoiceChunk, extra?: JsonObject): void {
    const hadContent = this.#started.get(index);
    this.#started.set(index, hadContent || delta.content !== undefined);
    const opened = hadContent === undefined ? { role: "assistant", ...delta } : delta;
    const choices = [{ finish_reason: finish_reason ?? null, index, delta: opened, logprobs }];
    this.#send(extra ? { choices, ...extra } : { choices });
  }

  #send(fields: { choices: unknown[] } & JsonObject): void {
    this.#stream.send(this.#opening + JSON.stringify(fields).slice(1));
  }
}

function envelope({ requestId, model }: ChatCall, object: string): JsonObject {
  return { id: `chatcmpl-${requestId}`, object, created: Math.floor(Date.now() / 1000), model: model.id };
}

function renderUsage({ billed, reasoningTokens }: ReportedUsage): JsonObject {
  const { prompt_tokens, cached_tokens, completion_tokens } = billed;
  return {
    prompt_tokens,
    completion_tokens,
    total_tokens: prompt_tokens + completion_tokens,
    prompt_tokens_details: { cached_tokens },
    completion_tokens_details:
      reasoningTokens === undefined ? undefined : { reasoning_tokens: reasoningTokens },
  };
}

/** Joins the strings, and the lists, that the parts have under each name. */
function concatenate<Part extends object>(parts: Part[]): Partial<Record<keyof Part, unknown>> {
  const values = Map.groupBy(
    parts.flatMap((part) => Object.entries(part)).filter(([, value]) => value !== null),
    ([name]) => name,
  );
  const joined: Partial<Record<keyof Part, unknown>> = {};
  for (const [name, entries] of values) {
    const pieces = entries.map(([, value]) => value);
    Object.assign(joined, { [name]: typeof pieces[0] === "string" ? pieces.join("") : pieces.flat() });
  }
  return joined;
}
