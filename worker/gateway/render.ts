import type { JsonObject } from "../../shared/json.ts";
import type { CallReport } from "../../shared/wire/chat.ts";
import type { ChatCall } from "./call.ts";
import type { Text } from "./normalise/text.ts";
import type { ReportedUsage } from "./normalise/usage.ts";
import type { Reply } from "./release.ts";

export type Serving = Pick<CallReport, "provider" | "provider_model"> & Partial<CallReport>;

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

export function envelope({ requestId, model }: ChatCall, object: string): JsonObject {
  return { id: `chatcmpl-${requestId}`, object, created: Math.floor(Date.now() / 1000), model: model.id };
}

export function renderUsage({ billed, reasoningTokens }: ReportedUsage): JsonObject {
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
