import type { OfferedTool, ToolCall } from "../../../shared/wire/chat.ts";
import { BARE_MARKERS, CALL_MARKERS, parseTextCalls } from "./call-formats.ts";
import { unfinishedMarker } from "./markers.ts";

const MAX_HELD_CHARACTERS = 4 * 1024 * 1024;

/** Enough of a line's start to tell whether it is a fence. */
const LINE_START_CHARACTERS = 40;

/**
 * Finds tool calls that a model wrote as text. Text passes until the first marker outside Markdown code; the rest is
 * held to the end, and is then either calls to declared tools and nothing else, or text after all.
 */
export class CallRecovery {
  readonly #tools: OfferedTool[];
  #state: "watching" | "holding" | "given up" = "watching";
  #held = "";
  #lineStart = "";
  #inInlineCode = false;
  #fence: string | undefined;

  constructor(tools: OfferedTool[]) {
    this.#tools = tools;
  }

  /** Returns the text that is certain not to be a call. */
  feed(more: string): string {
    this.#held += more;
    if (this.#held.length > MAX_HELD_CHARACTERS) this.#state = "given up";
    if (this.#state === "holding") return "";
    const length = this.#state === "watching" ? this.#plainLength(this.#held) : this.#held.length;
    const plain = this.#held.slice(0, length);
    this.#held = this.#held.slice(length);
    return plain;
  }

  end(more: string): { content: string; calls: ToolCall["function"][] } {
    const plain = this.feed(more);
    // Where a chat template opens the <think> block itself, only its end shows that the call was a draft.
    const found =
      this.#state === "holding" && !this.#held.includes("</think>")
        ? parseTextCalls(this.#held, this.#tools)
        : undefined;
    return found
      ? { content: plain + found.rest, calls: found.calls }
      : { content: plain + this.#held, calls: [] };
  }

  #plainLength(text: string): number {
    const undecided = text.length - unfinishedMarker(text, CALL_MARKERS);
    for (let at = 0; at < undecided; at++) {
      const inCode =
        this.#fence !== undefined || this.#inInlineCode || fenceOf(this.#lineStart) !== undefined;
      const marker = inCode ? undefined : CALL_MARKERS.find((each) => text.startsWith(each, at));
      if (marker !== undefined && (!BARE_MARKERS.includes(marker) || this.#lineStart === "")) {
        this.#state = "holding";
        return at;
      }
      this.#track(text.charAt(at));
    }
    return undecided;
  }

  #track(character: string): void {
    if (character === "`") this.#inInlineCode = !this.#inInlineCode;
    if (character !== "\n") {
      if (this.#lineStart.length < LINE_START_CHARACTERS) this.#lineStart += character;
      return;
    }
    const fence = fenceOf(this.#lineStart);
    if (this.#fence === undefined) this.#fence = fence;
    else if (fence?.startsWith(this.#fence) && this.#lineStart.trim() === fence) this.#fence = undefined;
    this.#lineStart = "";
    this.#inInlineCode = false;
  }
}

function fenceOf(line: string): string | undefined {
  return /^[\s>*-]*(`{3,}|~{3,})/.exec(line)?.[1];
}
