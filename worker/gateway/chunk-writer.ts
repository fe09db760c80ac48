import type { JsonObject } from "../../shared/json.ts";
import type { FinishReason } from "../../shared/wire/chat.ts";
import type { ChatCall, Target } from "./call.ts";
import type { ClientStream } from "./client-stream.ts";
import type { Text, TextDelta } from "./normalise/text.ts";
import type { ReleasedChoice, Reply } from "./release.ts";
import { envelope, renderUsage, replyHeaders, type Serving } from "./render.ts";

interface ChoiceChunk {
  index: number;
  delta: Text & { tool_calls?: unknown[] };
  logprobs?: JsonObject;
  finish_reason?: FinishReason;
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
