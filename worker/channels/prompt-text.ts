import { LIFT_WARNINGS, SEPARATE_APPROVER, viewCall } from "../../shared/call-view.ts";
import { formatCount } from "../../shared/figures.ts";
import { exactText, spell } from "../../shared/unseen.ts";
import type { Approval } from "../../shared/wire/approvals.ts";
import { splitText } from "./split.ts";

/** Nobody reads more than this on a phone, and a bot may send only about a message a second. */
const MOST_PARTS = 5;

/** Left free in each part, for the marks of a cut and for the decision that is added later. */
const ROOM = 400;

/** Beside those that never show: what Telegram drops or turns into a space, and what passes for one. */
const MANGLED = /\u030a|\u0333|\u033f|(?![ \n])\s/gu;

export interface PromptText {
  parts: string[];
  /** If not, the call is not shown at all, and must not be approved from here. */
  isWhole: boolean;
}

/** An approval as chat messages. Every line that holds the agent's words starts with a mark or a label. */
export function writePrompt(approval: Approval, agentName: string, maxLength: number): PromptText {
  const { id, tool, source, reason, rule, lifts, separate_approver } = approval;
  const title = `Approval ${id}\n${oneLine(agentName)} asks to use ${oneLine(tool)}${source === "model" ? "" : ` (${source})`}.`;
  const terms = [
    `Why it asks: ${oneLine(reason)} (rule ${oneLine(rule)})`,
    LIFT_WARNINGS[lifts] ?? "It lifts none of the sandbox's bounds.",
    ...(separate_approver ? [SEPARATE_APPROVER] : []),
  ].join("\n");
  const call = describeCall(approval);
  const parts = splitText([title, call, terms].join("\n\n"), maxLength - ROOM);
  if (parts.length <= MOST_PARTS) return { parts: parts.map(markCuts), isWhole: true };
  const pointer = `The call is too long to show here (${formatCount(call.length)} characters). To approve it, read it in the console or with "gatehouse approvals".`;
  return { parts: [`${title}\n\n${pointer}`], isWhole: false };
}

/** How an approval that no longer waits came out. */
export function describeEnding({ scope, decided_by_name: name, automatic }: Approval): string {
  if (name === null) return "It expired before anyone decided.";
  const [decider] = splitText(oneLine(name), ROOM / 2);
  return `${scope === null ? "Denied" : "Approved"} by ${decider}${automatic ? ", automatically" : ""}.`;
}

function describeCall({ tool, arguments: args }: Approval): string {
  const { path, lines, rest } = viewCall(tool, args);
  return [
    ...(path === undefined ? [] : [`File: ${oneLine(path)}`]),
    ...lines.map(({ mark, text }) => `${mark} ${oneLine(text)}`),
    ...Object.entries(rest).map(
      ([name, value]) => `With ${oneLine(`${JSON.stringify(name)}: ${JSON.stringify(value)}`)}`,
    ),
  ].join("\n");
}

function oneLine(text: string): string {
  return exactText(text).replace(MANGLED, spell).replaceAll("\n", "\\n");
}

/** Telegram trims a message, and in a command the space at a cut can matter. */
function markCuts(part: string, index: number, { length }: string[]): string {
  if (length === 1) return part;
  return `(${index + 1} of ${length})\n${index > 0 ? "…" : ""}${part}${index < length - 1 ? "…" : ""}`;
}
