import { randomText } from "../../../shared/ids.ts";
import { field, isJsonObject, type JsonObject, scanJson } from "../../../shared/json.ts";
import type { ToolCall } from "../../../shared/wire/chat.ts";
import { Brackets } from "./brackets.ts";
import { Fault } from "./fault.ts";

interface Fragment {
  id?: string;
  index?: number;
  name: string;
  arguments: string;
  /** Gemini's signature, which it wants back. */
  extra_content?: unknown;
}

interface Draft extends Fragment {
  brackets: Brackets;
}

const MAX_CALLS = 128;
const MAX_CHARACTERS = 4 * 1024 * 1024;
const MAX_NAME_CHARACTERS = 200;

/** Puts one choice's tool calls together from fragments, however the provider numbers and splits them. */
export class ToolCallAssembler {
  /** Characters so far. */
  size = 0;
  #extraSize = 0;
  readonly #drafts: Draft[] = [];

  /** `part` is a delta, or a `whole` message, in which every item is a call of its own. */
  take(part: JsonObject, { whole }: { whole: boolean }): void {
    const items = Array.isArray(part.tool_calls) ? part.tool_calls.filter(isJsonObject) : [];
    if (items.length === 0 && isJsonObject(part.function_call)) items.push({ function: part.function_call });
    for (const fragment of items.map(readFragment)) {
      const isEmpty = !fragment.id && !fragment.name && !fragment.arguments && !fragment.extra_content;
      if (!isEmpty) this.#merge(fragment, whole ? undefined : this.#draftFor(fragment));
    }
    const last = this.#drafts.at(-1);
    if (last && part.extra_content)
      this.#merge({ name: "", arguments: "", extra_content: part.extra_content }, last);
  }

  addWhole(call: ToolCall["function"]): void {
    this.#merge(call, undefined);
  }

  end(): { calls: ToolCall[]; endsMidway: boolean } {
    if (this.#drafts.some((draft) => draft.name === "" && draft.arguments !== "")) {
      throw new Fault({ kind: "malformed", detail: "sent arguments that belong to no tool call" });
    }
    const ids = new Set<string>();
    const calls = this.#drafts
      .filter(({ name }) => name !== "")
      .map(({ id, name, arguments: written, extra_content }): ToolCall => {
        const unique = id && !ids.has(id) ? id : `call_${randomText(16)}`;
        ids.add(unique);
        // gpt-oss can leak its channel marker into the name.
        const cleanName = name.replace(/<\|.*/s, "").slice(0, MAX_NAME_CHARACTERS);
        const call = {
          id: unique,
          type: "function",
          function: { name: cleanName, arguments: undoubled(written) },
        } as const;
        return extra_content ? { ...call, extra_content } : call;
      });
    const last = calls.at(-1)?.function.arguments.trimStart() ?? "";
    return { calls, endsMidway: last.startsWith("{") && scanJson(last).end === undefined };
  }

  /** By known id, then by index, then the call that is open. Undefined opens a new call. */
  #draftFor({ id, index, name, arguments: more }: Fragment): Draft | undefined {
    const known = this.#drafts.filter((draft) => draft.id === id);
    // An id that comes with arguments and no name is late, or new with each fragment. It opens nothing.
    const candidates = id && (known.length > 0 || name || !more) ? known : this.#drafts;
    const sameIndex = index === undefined ? undefined : candidates.findLast((draft) => draft.index === index);
    const draft = sameIndex ?? (name && index !== undefined ? undefined : candidates.at(-1));
    if (!draft?.name || !name) return draft;
    // A second name means a second call, unless the server just repeats it with every fragment.
    const repeats =
      name === draft.name &&
      (!draft.brackets.areClosed || (id !== undefined && [draft.arguments, ""].includes(more)));
    return repeats ? draft : undefined;
  }

  #merge(fragment: Fragment, draft: Draft | undefined): void {
    this.size += fragment.name.length + fragment.arguments.length;
    if (fragment.extra_content) this.#extraSize += JSON.stringify(fragment.extra_content).length;
    if (draft === undefined) {
      this.#drafts.push({ ...fragment, brackets: new Brackets().feed(fragment.arguments) });
    } else {
      draft.name ||= fragment.name;
      draft.arguments += fragment.arguments;
      draft.brackets.feed(fragment.arguments);
      draft.extra_content ??= fragment.extra_content;
    }
    if (this.#drafts.length > MAX_CALLS || this.size + this.#extraSize > MAX_CHARACTERS) {
      throw new Fault({
        kind: "runaway",
        detail: `sent over ${MAX_CALLS} tool calls, or over 4 MiB of them`,
      });
    }
  }
}

function readFragment({ id, index, function: call, extra_content }: JsonObject): Fragment {
  const name = field(call, "name");
  const args = field(call, "arguments") ?? "";
  return {
    id: typeof id === "string" && id !== "" && id.length <= MAX_NAME_CHARACTERS ? id : undefined,
    index: typeof index === "number" ? index : undefined,
    name: typeof name === "string" ? name : "",
    arguments: typeof args === "string" ? args : JSON.stringify(args),
    extra_content: extra_content ?? undefined,
  };
}

/** One of vLLM's parsers sends the arguments in fragments and then again whole. */
function undoubled(written: string): string {
  if (written.trim() === "") return "{}";
  const { end } = scanJson(written);
  const [first, second] = [written.slice(0, end), written.slice(end ?? written.length)];
  const squeezed = (json: string): string => json.replace(/\s+/g, "");
  return second !== "" && squeezed(first) === squeezed(second) ? first : written;
}
