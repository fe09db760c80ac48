import { field, isJsonObject, type JsonObject } from "../../../shared/json.ts";
import type { OfferedTool, ToolCall } from "../../../shared/wire/chat.ts";
import { CallRecovery } from "./call-recovery.ts";
import { type Split, ThinkTags } from "./think-tags.ts";

/** Where a provider puts a model's reasoning: in one of two fields, or in `<think>` tags in the content. */
export type ReasoningForm = "reasoning_content" | "reasoning" | "tags";

/** All that passes to the client unjudged. Other fields are dropped, since one of them could carry a call. */
export interface Text {
  content?: string;
  reasoning_content?: string;
  refusal?: string;
  reasoning_details?: unknown[];
  annotations?: unknown[];
}

export interface TextDelta {
  index: number;
  text: Text;
  logprobs?: JsonObject;
}

const REASONING_FIELDS = ["reasoning_content", "reasoning"] as const;

/** Reads everything in one choice but its tool calls. It keeps only what it cannot place yet. */
export class TextReader {
  /** Bytes so far, about. */
  size = 0;
  reasoningForm: ReasoningForm | undefined;

  readonly #index: number;
  readonly #tags = new ThinkTags();
  readonly #recovery: CallRecovery | undefined;

  constructor(index: number, recoverCallsTo: OfferedTool[]) {
    this.#index = index;
    this.#recovery = recoverCallsTo.length > 0 ? new CallRecovery(recoverCallsTo) : undefined;
  }

  take(part: JsonObject, logprobs: unknown): TextDelta[] {
    const parts = readContent(part.content);
    const form = REASONING_FIELDS.find((name) => textIn(part[name]) !== "");
    const reasoning = (form ? textIn(part[form]) : "") + parts.reasoning;
    const refusal = textIn(part.refusal);
    this.size += approximateBytes(parts.content + reasoning + refusal);

    const tagged = this.#tags.feed(parts.content);
    this.reasoningForm ??= tagged.reasoning === "" ? form : "tags";
    const text = {
      content: this.#recovery?.feed(tagged.content) ?? tagged.content,
      reasoning_content: reasoning + tagged.reasoning,
      refusal,
      reasoning_details: listIn(part.reasoning_details),
      annotations: listIn(part.annotations),
    };
    return this.#deltasOf(text, isJsonObject(logprobs) ? logprobs : undefined);
  }

  /** What was held back: as text, or as the tool calls that it turned out to be. */
  end(): { deltas: TextDelta[]; calls: ToolCall["function"][] } {
    const { content, reasoning } = this.#tags.end();
    const rest = this.#recovery?.end(content) ?? { content, calls: [] };
    return {
      deltas: this.#deltasOf({ content: rest.content, reasoning_content: reasoning }),
      calls: rest.calls,
    };
  }

  /** Field by field, since this runs for every token and a walk over the entries is several times slower. */
  #deltasOf(all: Text, logprobs?: JsonObject): TextDelta[] {
    const text: Text = {};
    if (all.content) text.content = all.content;
    if (all.reasoning_content) text.reasoning_content = all.reasoning_content;
    if (all.refusal) text.refusal = all.refusal;
    if (all.reasoning_details?.length) text.reasoning_details = all.reasoning_details;
    if (all.annotations?.length) text.annotations = all.annotations;
    if (Object.keys(text).length === 0 && logprobs === undefined) return [];
    return [{ index: this.#index, text, logprobs }];
  }
}

/** Mistral sends a list of text and thinking parts. */
function readContent(content: unknown): Split {
  if (!Array.isArray(content)) return { content: textIn(content), reasoning: "" };
  return {
    content: content.map((part) => textIn(field(part, "text"))).join(""),
    reasoning: content.map((part) => readContent(field(part, "thinking")).content).join(""),
  };
}

/** Workers AI sends a token that looks like a number as one. */
function textIn(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

function listIn(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function approximateBytes(text: string): number {
  return text.length + 2 * (text.match(/[\u0800-\uffff]/g)?.length ?? 0);
}
