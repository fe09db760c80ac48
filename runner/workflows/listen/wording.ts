import { formatUsd } from "../../../shared/money.ts";
import { someOf } from "../../../shared/some-of.ts";
import type { Receipt } from "../../agent/receipt.ts";
import { isDone } from "../../journal/events.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { fromHarness, fromModel } from "./mark.ts";

const MOST_FILES_NAMED = 12;

export const HELP = `Send a task or a question, and the agent works on it in its folder.
/stop stops what it is doing for you.
/new starts a new conversation.`;

const ADVICE: Record<string, string> = {
  approval: "Once it is decided, send a message to go on.",
  max_cost: "The limit is for one conversation. /new starts another.",
  context_length_exceeded: "/new starts another conversation.",
};

/** How a turn ended, and which files it changed. */
export function describeEnding(receipt: Receipt, changed: string[]): string {
  const { outcome, cause = "", reason, cost_usd } = receipt;
  const advice = isDone(receipt) ? [] : [ADVICE[cause] ?? "Send a message to go on."];
  const files = someOf(changed, MOST_FILES_NAMED).map((path) => safeLine(path));
  const lines =
    cause === "question"
      ? [`blocked, until you answer the agent: ${fromModel(reason)}`]
      : [`${outcome}: ${safeLine(reason)}`, ...advice];
  if (files.length > 0) lines.push(`Changed: ${files.join(", ")}`);
  return fromHarness([...lines, `Cost of this conversation: ${formatUsd(cost_usd)}`].join("\n"));
}
