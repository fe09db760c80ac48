import { LIFT_WARNINGS, SEPARATE_APPROVER, viewCall } from "../../shared/call-view.ts";
import { countOf, formatTime } from "../../shared/figures.ts";
import type { JsonObject } from "../../shared/json.ts";
import { exactText } from "../../shared/unseen.ts";
import type { Approval } from "../../shared/wire/approvals.ts";
import { hint } from "../config/hints.ts";
import { safeLine } from "./safe-text.ts";
import { renderFields } from "./table.ts";

/** More than this may not fit on a screen. */
const SCREENFUL = { lines: 15, characters: 1000 };

/** These look like the model's own calls, and are not. */
const ORIGINS: Partial<Record<Approval["source"], string>> = {
  merge: "It merges a sub-agent's work into the project.",
  hook: "It is a hook, from the config.",
  mcp: "It is for an MCP server.",
};

/** For an approver who is not watching the run: whose it is and why it asks, then the call. */
export function describeRequest(approval: Approval): string {
  const { id, token_id, token_name, run_id, created_at, reason, note } = approval;
  const asked = `${formatTime(created_at)} UTC`;
  const fields = renderFields({
    Approval: id,
    Token: token_name === undefined ? token_id : `${token_name} (${token_id})`,
    Run: run_id,
    Asked: asked,
    Because: reason,
    Note: note,
  });
  return `${fields}\n${describeApproval(approval)}`;
}

/** The call, and what saying yes to it means. The last lines are ours, and are what stays in view. */
export function describeApproval(approval: Approval): string {
  const { tool, arguments: args, source, lifts, separate_approver } = approval;
  const call = describeCall(tool, args);
  const lines = call.split("\n");
  const isLong = lines.length > SCREENFUL.lines || call.length > SCREENFUL.characters;
  return [
    call,
    isLong &&
      `Scroll up to read all ${countOf(lines.length, "line")} (${countOf(call.length, "character")}), from: ${safeLine(lines[0] ?? "", 50)}`,
    ORIGINS[source],
    LIFT_WARNINGS[lifts],
    separate_approver && SEPARATE_APPROVER,
  ]
    .filter(Boolean)
    .join("\n")
    .replace(/^/gm, "  ");
}

/** What approving for the run, or always, would let through. */
export function describeGrants({ would_grant }: Approval): string {
  return would_grant.map((covers) => `    ${safeLine(covers)}`).join("\n");
}

export function decisionHints(id: string, write = hint): string[] {
  return [
    `To approve: ${write("approvals", "approve", id)}`,
    `To deny:    ${write("approvals", "deny", id)}`,
  ];
}

/**
 * A tool call as its approver must see it: every argument, whole, with nothing hidden.
 * Each line of the model's text starts with a mark of ours, so none can pass for a line of the prompt.
 */
export function describeCall(tool: string, args: JsonObject): string {
  const { kind, path, lines, rest } = viewCall(tool, args);
  const heading = path === undefined ? safeLine(tool) : `${safeLine(tool)} ${quotePath(path)}`;
  const marked = lines.map(({ mark, text }) => `${mark} ${exactText(text)}`);
  const others = Object.entries(rest).map(
    ([name, value]) => `  ${safeLine(name)}: ${exactText(JSON.stringify(value) ?? "")}`,
  );
  return [...(kind === "command" ? [] : [heading]), ...marked, ...others].join("\n");
}

function quotePath(path: string): string {
  return exactText(/^[^\s"]+$/.test(path) ? path : JSON.stringify(path));
}
