import { BARE_CALL } from "../../../shared/bare-call.ts";
import { field, isJsonObject, scanJson, tryParseJson } from "../../../shared/json.ts";
import type { OfferedTool, ToolCall } from "../../../shared/wire/chat.ts";

type Call = ToolCall["function"];

/** Reads one block at the start of the text: its calls, and how long it is. */
type Format = (text: string, tools: OfferedTool[]) => { calls: Call[]; length: number } | undefined;

/** Llama's form has no tag, so it counts only at the start of a line. */
export const BARE_MARKERS = ['{"name"', '{\n  "name"', '{\n    "name"'];

export const CALL_MARKERS = [
  ...BARE_MARKERS,
  "<tool_call>",
  "<function=",
  "[TOOL_CALLS]",
  "<|tool_calls_section_begin|>",
  "<|tool_call_begin|>",
];

/** Kimi's section markers, which say nothing themselves. */
const PADDING = /^\s*(?:<\|tool_calls_section_(?:begin|end)\|>\s*)*/;

const FORMATS: Format[] = [
  // Hermes and Qwen3: <tool_call>{"name": NAME, "arguments": {…}}</tool_call>
  jsonBetween(/^<tool_call>\s*(?=\{)/, /^\s*<\/tool_call>/),
  // Llama, and small models that forget their tags: {"name": NAME, "parameters": {…}}, with no prose after it
  jsonBetween(new RegExp(`^(?=${BARE_CALL.source})`), /^\s*(?:$|(?=\{\s*"name"))/),
  // Mistral: [TOOL_CALLS][{"name": NAME, "arguments": {…}}], or [TOOL_CALLS]NAME[ARGS]{…}
  jsonBetween(/^\[TOOL_CALLS\]\s*(?=\[)/, /^/),
  jsonBetween(/^\[TOOL_CALLS\]\s*([\w.-]+)(?:\[CALL_ID\]\w+)?(?:\[ARGS\])?\s*(?=\{)/, /^/),
  // Kimi: <|tool_call_begin|>functions.NAME:0<|tool_call_argument_begin|>{…}<|tool_call_end|>
  jsonBetween(
    /^<\|tool_call_begin\|>\s*(?:functions\.)?([\w.-]+):\d+\s*<\|tool_call_argument_begin\|>\s*(?=\{)/,
    /^\s*<\|tool_call_end\|>/,
  ),
  // Qwen3-Coder: <tool_call><function=NAME><parameter=KEY>VALUE</parameter></function></tool_call>
  tagsBetween(
    /^(?:<tool_call>\s*)?<function=([\w.-]+)>/,
    /^\s*<parameter=([\w.-]+)>\n?(.*?)\n?<\/parameter>/s,
    /^\s*<\/function>(?:\s*<\/tool_call>)?/,
  ),
  // GLM: <tool_call>NAME<arg_key>KEY</arg_key><arg_value>VALUE</arg_value></tool_call>
  tagsBetween(
    /^<tool_call>\s*([\w.-]+)/,
    /^\s*<arg_key>([\w.-]+)<\/arg_key>\s*<arg_value>(.*?)<\/arg_value>/s,
    /^\s*<\/tool_call>/,
  ),
];

/**
 * The calls that `text` opens with, and the prose after them. Undefined if any is unfinished or names a tool that was
 * not declared: running the others alone could be worse than running none.
 */
export function parseTextCalls(
  text: string,
  tools: OfferedTool[],
): { calls: Call[]; rest: string } | undefined {
  const calls: Call[] = [];
  let rest = text.replace(PADDING, "");
  while (CALL_MARKERS.some((marker) => rest.startsWith(marker))) {
    const block = FORMATS.map((format) => format(rest, tools)).find((found) => found !== undefined);
    if (block === undefined) return undefined;
    calls.push(...block.calls);
    rest = rest.slice(block.length).replace(PADDING, "");
  }
  const declared = calls.every(({ name }) => tools.some((tool) => tool.function.name === name));
  return declared && calls.length > 0 ? { calls, rest } : undefined;
}

/** Where `open` captures a name the JSON is the arguments; otherwise it is a call, or a list of them. */
function jsonBetween(open: RegExp, close: RegExp): Format {
  return (text) => {
    const [opening, name] = open.exec(text) ?? [];
    if (opening === undefined) return undefined;
    const body = text.slice(opening.length);
    const json = body.slice(0, scanJson(body).end ?? 0);
    const parsed = tryParseJson(json);
    const closing = close.exec(body.slice(json.length))?.[0];
    if (parsed === undefined || closing === undefined) return undefined;
    const calls = name === undefined ? [parsed].flat().map(readCall) : [{ name, arguments: json }];
    return { calls, length: opening.length + json.length + closing.length };
  };
}

function readCall(value: unknown): Call {
  const args = field(value, "arguments") ?? field(value, "parameters") ?? {};
  const name = field(value, "name");
  return {
    name: typeof name === "string" ? name : "",
    arguments: typeof args === "string" ? args : JSON.stringify(args),
  };
}

function tagsBetween(open: RegExp, parameter: RegExp, close: RegExp): Format {
  return (text, tools) => {
    const [opening, name] = open.exec(text) ?? [];
    if (opening === undefined || name === undefined) return undefined;
    const properties = tools.find((tool) => tool.function.name === name)?.function.parameters?.properties;
    const entries: [string, unknown][] = [];
    let length = opening.length;
    for (let found = parameter.exec(text.slice(length)); found; found = parameter.exec(text.slice(length))) {
      const [whole, key = "", value = ""] = found;
      entries.push([key, typed(value, field(properties, key))]);
      length += whole.length;
    }
    const closing = close.exec(text.slice(length))?.[0];
    if (closing === undefined) return undefined;
    return {
      calls: [{ name, arguments: JSON.stringify(Object.fromEntries(entries)) }],
      length: length + closing.length,
    };
  };
}

/** These formats write every value as bare text, so the tool's schema says which are not strings. */
function typed(value: string, schema: unknown): unknown {
  const types = isJsonObject(schema) ? [schema.type ?? "string"].flat() : ["string"];
  if (types.includes("string")) return value;
  return tryParseJson(types.includes("boolean") ? value.toLowerCase() : value) ?? value;
}
