import { describeIssue } from "../../shared/issues.ts";
import { ACCEPT_WEAKENING, WeakeningQuestion } from "../../shared/weakening.ts";
import type { ActionSource } from "../../shared/wire/actions.ts";
import type { Policy } from "../../shared/wire/policies.ts";
import { conclude } from "./conclude.ts";
import { ask, deny, type Finding } from "./finding.ts";
import type { Proposal, Ruling } from "./proposal.ts";
import { findingOf, ruleMatches } from "./rules.ts";

const WEAKENING_ASKS = ask(
  "verifier.weakening",
  "The run weakened its tests or the way they are run. Only a person can accept that.",
);

/** It asks under every policy that can ask. A rule can make that stricter; no rule or grant can lift it. */
export function judgeWeakening(proposal: Proposal, policy: Policy): Ruling {
  const { tool, call, source } = proposal;
  const rules = policy.rules.filter((rule) => ruleMatches(rule, tool, { finding: WEAKENING_ASKS }));
  const denials = rules.filter(({ verdict }) => verdict === "deny").map((rule) => findingOf(rule, policy));
  const { verdict, rule, reason } =
    weakeningDefect(source, call.arguments) ?? conclude([WEAKENING_ASKS, ...denials], proposal, policy);
  return {
    judgement: { verdict, capability: null, rule, reason, lifts: "nothing" },
    arguments: call.arguments,
    grantable: [],
    separateApprover: rules.some(({ separate_approver }) => separate_approver),
  };
}

/** What makes a call to `accept_weakening` unfit to put to anyone. */
function weakeningDefect(source: ActionSource, args: unknown): Finding | undefined {
  if (source !== "verifier") return deny("call.no_such_tool", `There is no tool "${ACCEPT_WEAKENING}".`);
  const { error } = WeakeningQuestion.safeParse(args, { reportInput: true });
  return error && deny("call.invalid", describeIssue(error).message);
}
