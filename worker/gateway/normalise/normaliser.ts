import { field, isJsonObject, type JsonObject } from "../../../shared/json.ts";
import type { FinishReason, OfferedTool, ToolCall } from "../../../shared/wire/chat.ts";
import { Fault } from "./fault.ts";
import type { Payload } from "./payloads.ts";
import { type ReasoningForm, type TextDelta, TextReader } from "./text.ts";
import { ToolCallAssembler } from "./tool-calls.ts";
import { type ReportedUsage, readUsage } from "./usage.ts";

export interface FinishedChoice {
  index: number;
  finishReason: FinishReason;
  calls: ToolCall[];
  /** The reply was stopped from outside, so its calls cannot be trusted to be whole. */
  cutOff: boolean;
}

interface Options {
  /** How many choices were asked for. */
  choices: number;
  /** The tools whose calls are looked for in the text. */
  recoverCallsTo: OfferedTool[];
}

interface OpenChoice {
  text: TextReader;
  calls: ToolCallAssembler;
  finishReason?: FinishReason;
}

/** Any other reason means that the model stopped by itself. */
const FINISH_REASONS: Record<string, FinishReason | "error"> = {
  length: "length",
  model_length: "length",
  max_tokens: "length",
  content_filter: "content_filter",
  sensitive: "content_filter",
  abort: "error",
  error: "error",
  network_error: "error",
  insufficient_system_resource: "error",
  model_context_window_exceeded: "error",
};

/** Reads a reply in any provider's dialect. Text comes out as it goes in; tool calls are kept until the end. */
export class Normaliser {
  /** The last that was reported. Some providers repeat it on every chunk. */
  usage: ReportedUsage | undefined;
  /** The provider has said that nothing more is coming. */
  isClosed = false;

  #bytesAtUsage = 0;
  readonly #options: Options;
  readonly #choices = new Map<number, OpenChoice>();

  constructor(options: Options) {
    this.#options = options;
  }

  get isComplete(): boolean {
    let finished = 0;
    for (const { finishReason } of this.#choices.values()) if (finishReason !== undefined) finished++;
    return finished === (this.isClosed ? this.#choices.size : this.#options.choices);
  }

  get outputBytes(): number {
    let bytes = 0;
    for (const { text, calls } of this.#choices.values()) bytes += text.size + calls.size;
    return bytes;
  }

  /** No output has come since the usage did. */
  get usageIsCurrent(): boolean {
    return this.#bytesAtUsage === this.outputBytes;
  }

  get reasoningForm(): ReasoningForm | undefined {
    return this.#choices.get(0)?.text.reasoningForm;
  }

  /** Throws a Fault if the payload is an error. */
  take(payload: Payload): TextDelta[] {
    if (this.isClosed) return [];
    switch (payload.kind) {
      case "done":
        this.isClosed = true;
        return [];
      case "unreadable":
        throw new Fault({ kind: "malformed", detail: payload.detail });
      case "error":
        throw new Fault({ kind: "error", body: payload.json });
      case "chunk":
      case "whole":
        return this.#takeJson(Array.isArray(payload.json) ? payload.json[0] : payload.json, payload.kind);
    }
  }

  /** The text that was still held back, and how each choice ended. Throws a Fault if the reply is unfinished. */
  end(): { text: TextDelta[]; choices: FinishedChoice[] } {
    const open = [...this.#choices].sort(([a], [b]) => a - b);
    if (open.length === 0 || open.some(([, choice]) => choice.finishReason === undefined)) {
      const detail = this.outputBytes > 0 ? "stopped in mid-reply" : "answered with no chat completion";
      throw new Fault({ kind: "malformed", detail });
    }
    const text: TextDelta[] = [];
    const choices = open.map(([index, choice]): FinishedChoice => {
      const rest = choice.text.end();
      text.push(...rest.deltas);
      for (const recovered of rest.calls) choice.calls.addWhole(recovered);
      const { calls, endsMidway } = choice.calls.end();
      const stated = choice.finishReason ?? "stop";
      // Some servers finish a call that the output limit cut as if it were whole.
      const reason = stated === "stop" && endsMidway ? "length" : stated;
      const cutOff = reason !== "stop";
      return { index, calls, cutOff, finishReason: !cutOff && calls.length > 0 ? "tool_calls" : reason };
    });
    return { text, choices };
  }

  #takeJson(json: unknown, kind: "chunk" | "whole"): TextDelta[] {
    this.isClosed = kind === "whole";
    if (!isJsonObject(json)) return [];
    const usage = readUsage(json);
    try {
      const error = json.error || field(json.x_groq, "error");
      if (error || json.object === "error" || json.success === false) {
        throw new Fault({ kind: "error", body: isJsonObject(error) ? error : json });
      }
      // A loop, since this runs for every token and `flatMap` is slow.
      const deltas: TextDelta[] = [];
      let place = 0;
      for (const choice of Array.isArray(json.choices) ? json.choices.slice(0, this.#options.choices) : [])
        if (isJsonObject(choice)) deltas.push(...this.#takeChoice(choice, place++));
      return deltas;
    } finally {
      // A reply that failed has still used what it says it has.
      if (usage) [this.usage, this.#bytesAtUsage] = [usage, this.outputBytes];
    }
  }

  #takeChoice(choice: JsonObject, place: number): TextDelta[] {
    const { index, delta, message, logprobs, finish_reason } = choice;
    const reason =
      typeof finish_reason === "string" && finish_reason !== "" ? finish_reason.toLowerCase() : undefined;
    const finishReason = reason && (Object.hasOwn(FINISH_REASONS, reason) ? FINISH_REASONS[reason] : "stop");
    if (finishReason === "error") {
      throw new Fault({ kind: "error", body: choice.error ?? `The reply finished with "${reason}".` });
    }

    const isAsked =
      typeof index === "number" && Number.isInteger(index) && index >= 0 && index < this.#options.choices;
    const open = this.#open(isAsked ? index : place);
    // A reply that came whole needs no finish reason to show that it is.
    if (this.isClosed) open.finishReason = "stop";
    if (finishReason && (open.finishReason ?? "stop") === "stop") open.finishReason = finishReason;
    const part = [delta, message].find(isJsonObject) ?? {};
    open.calls.take(part, { whole: part === message });
    return open.text.take(part, logprobs);
  }

  #open(index: number): OpenChoice {
    const choice = this.#choices.get(index) ?? {
      text: new TextReader(index, this.#options.recoverCallsTo),
      calls: new ToolCallAssembler(),
    };
    this.#choices.set(index, choice);
    return choice;
  }
}
