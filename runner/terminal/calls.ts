import { field, tryParseJson } from "../../shared/json.ts";
import type { Action } from "../../shared/wire/actions.ts";
import type { ToolResult } from "../journal/tool-result.ts";
import { opensFence } from "../tools/fence.ts";

/** A call in a line: its tool, and what it is about. */
export function titleOf({ tool_call: { function: call } }: Action, label = call.name): string {
  const args = tryParseJson(call.arguments);
  const subjects = ["command", "pattern", "path", "glob", "action", "url", "ref"].map((name) =>
    field(args, name),
  );
  return [label, ...subjects.filter((subject) => typeof subject === "string")].join(" ");
}

/** A command's result ends with how it failed; a tool's error starts with why. */
export function gistOf({ content, details }: ToolResult): string {
  const lines = content.trim().split("\n");
  if (details?.kind === "command") return lines.at(-1)?.replace(/^\[|\]$/g, "") ?? "";
  const [ours = "", next = "", theirs = ""] = lines;
  return opensFence(next) ? `${ours} ${theirs}` : ours;
}
