import { isJsonObject, type JsonObject, tryParseJson } from "../../../shared/json.ts";
import type { Message, ToolCall } from "../../../shared/wire/chat.ts";
import { CallIds } from "./call-ids.ts";
import type { Dialect } from "./dialects.ts";

/** Fields of a reply that clients echo back, and that strict servers reject in a request. */
const REPLY_ONLY_FIELDS = new Set(["annotations", "parsed", "refusal"]);

const NO_REASONING = "(No reasoning was recorded for this turn.)";

/** Google documents this value for calls that another model made. */
const UNSIGNED = { google: { thought_signature: "skip_thought_signature_validator" } };

/**
 * Rewrites a conversation, which any models may have taken part in, as this dialect wants it.
 * A message is written the same way whatever follows it, so providers' prompt caches keep working.
 */
export function writeHistory(messages: Message[], dialect: Dialect): JsonObject[] {
  const ids = new CallIds(dialect.callIds);
  return messages.flatMap((message, place) => {
    const needsAnswer =
      dialect.answersTools && message.role === "user" && messages[place - 1]?.role === "tool";
    const written = writeMessage(plainer(message, dialect), dialect, ids);
    return needsAnswer ? [{ role: "assistant", content: "(Tool results received.)" }, written] : [written];
  });
}

function plainer(message: Message, { joinsParts, noNames, noBlankTurns }: Dialect): Message {
  const { content, role, tool_calls } = message;
  const isBlank = role === "assistant" && !content?.length && !tool_calls?.length;
  const isText = joinsParts && Array.isArray(content) && content.every(({ type }) => type === "text");
  return {
    ...message,
    ...(isText && { content: content.map(({ text }) => text).join("\n") }),
    ...(noBlankTurns && isBlank && { content: "(no reply)" }),
    ...(noNames && role !== "tool" && { name: undefined }),
  };
}

function writeMessage(message: Message, dialect: Dialect, ids: CallIds): JsonObject {
  switch (message.role) {
    case "assistant":
      return writeAssistant(message, dialect, ids);
    case "tool":
      return { ...message, tool_call_id: message.tool_call_id && ids.forResult(message.tool_call_id) };
    case "developer":
      return { ...message, role: "system" };
    case "system":
    case "user":
      return message;
  }
}

function writeAssistant(message: Message, dialect: Dialect, ids: CallIds): JsonObject {
  const { content, tool_calls, reasoning_content, reasoning, reasoning_details, ...others } = message;
  const calls = (tool_calls ?? []).map((call, place) =>
    writeCall(call, dialect, { id: ids.forCall(call), isFirst: place === 0 }),
  );
  const written = {
    ...Object.fromEntries(
      Object.entries(others).filter(([name, value]) => value !== null && !REPLY_ONLY_FIELDS.has(name)),
    ),
    content: content ?? (dialect.emptyContent || calls.length === 0 ? "" : null),
    tool_calls: calls.length > 0 ? calls : undefined,
    reasoning_details: dialect.reasoningDetails ? reasoning_details : undefined,
  };

  const recorded = [reasoning_content, reasoning].find((text) => typeof text === "string" && text !== "");
  const isRequired =
    dialect.requiresReasoning === "always" || (dialect.requiresReasoning && calls.length > 0);
  const thought = recorded ?? (isRequired ? NO_REASONING : undefined);
  switch (dialect.reasoning) {
    case "unchanged":
      return { ...written, reasoning_content, reasoning, reasoning_details };
    case "dropped":
      return written;
    case "tags":
      return thought && !Array.isArray(content)
        ? { ...written, content: `<think>${thought}</think>${content ?? ""}` }
        : written;
    case "reasoning":
    case "reasoning_content":
      return { ...written, [dialect.reasoning]: thought };
  }
}

function writeCall(
  call: ToolCall,
  dialect: Dialect,
  { id, isFirst }: { id: string; isFirst: boolean },
): JsonObject {
  const { name, arguments: written } = call.function;
  // Chat templates parse the arguments, so one broken call in the history would fail every later request.
  const args = isJsonObject(tryParseJson(written)) ? written : "{}";
  const keepsSignature = dialect.signsCalls || dialect.reasoning === "unchanged";
  const signature = call.extra_content ?? (dialect.signsCalls && isFirst ? UNSIGNED : undefined);
  return {
    id,
    type: "function",
    function: { name, arguments: args },
    extra_content: keepsSignature ? signature : undefined,
  };
}
