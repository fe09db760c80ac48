import type { Policy } from "../../shared/wire/policies.ts";
import { deny, type Finding, strictest } from "./finding.ts";
import type { Proposal } from "./proposal.ts";
import { joinReasons } from "./reasons.ts";

/** An approver has to read them, and an approval has to fit in a row. */
const MAX_APPROVAL_CHARACTERS = 200_000;
const MAX_REASONS = 3;

/** The strictest part decides the call. What would ask is denied where nobody can be asked, or could read it. */
export function conclude(decided: Finding[], { call }: Proposal, policy: Policy): Finding {
  const verdict = strictest(decided);
  // What the table has to say about an ordinary command is the least that an approver needs to hear.
  const deciding = decided
    .filter((finding) => finding.verdict === verdict)
    .toSorted((a, b) => weightOf(b) - weightOf(a));
  const [first = deny("call.empty", "There is nothing in it to judge.")] = deciding;
  if (first.verdict !== "ask") return first;

  const reason = joinReasons(
    ...[...new Set(deciding.map((finding) => finding.reason))].slice(0, MAX_REASONS),
  );
  if (policy.extends === "unattended")
    return deny(first.rule, joinReasons(reason, "The policy has no approver to ask."));
  const isTooLarge = JSON.stringify(call.arguments).length > MAX_APPROVAL_CHARACTERS;
  return isTooLarge
    ? deny(
        "call.too_large",
        joinReasons(
          reason,
          `It is too large for an approver to read (over ${MAX_APPROVAL_CHARACTERS} characters); do it in parts.`,
        ),
      )
    : { ...first, reason };
}

function weightOf({ rule, harmless }: Finding): number {
  return harmless ? 0 : rule === "shell.command" ? 1 : 2;
}
