import type { Lift } from "../../shared/wire/actions.ts";
import type { Grantable } from "../../shared/wire/approvals.ts";
import type { Rule } from "../../shared/wire/policies.ts";
import { allow, deny, type Finding, type Part, strictest, widest } from "./finding.ts";
import { grantablesIn } from "./grantable.ts";
import type { Parts } from "./parts.ts";
import { type GateContext, isTyped, type Proposal } from "./proposal.ts";
import { findingOf, ruleMatches } from "./rules.ts";

type Decided = Finding & { grantable?: Grantable; separateApprover?: boolean };

interface Occasion extends Proposal, GateContext {
  lift: Lift;
  /** The capability, or the tool's own name where there is none. */
  name: string;
  grantableFor(part: Part): Grantable;
}

const MAX_GRANTABLE = 50;

/** Each part's verdict: a built-in `deny`, else the strictest user rule, else the table. A grant lifts what asks. */
export function decideParts({ parts, lift }: Parts, proposal: Proposal, context: GateContext): Decided[] {
  const { call, tool } = proposal;
  const name = call.capability ?? tool;
  const grantableFor = grantablesIn({ name, call, lift, facts: context.facts });
  const occasion = { ...proposal, ...context, lift, name, grantableFor };
  return parts.map((part) => decidePart(part, occasion));
}

/** What a yes to the parts that ask could be widened to, each once. */
export function grantableAmong(decided: Decided[]): Grantable[] {
  const all = decided.flatMap(({ grantable }) => grantable ?? []);
  return [...new Map(all.map((each) => [each.subject, each])).values()].slice(0, MAX_GRANTABLE);
}

function decidePart(part: Part, occasion: Occasion): Decided {
  const { policy, grants, lift, name, grantableFor } = occasion;
  const base = underBase(part.finding, occasion);
  if (part.finding.verdict === "deny" && base.verdict === "deny") return base;

  const rules = policy.rules.filter((rule) => ruleMatches(rule, name, part) && reaches(rule, part, lift));
  const verdict = strictest(rules);
  const rule = rules.find((each) => each.verdict === verdict);
  const finding = rule ? findingOf(rule, policy, part) : base;
  if (finding.verdict !== "ask") return finding;
  // A second person's say is wanted each time, so no grant stands in for it.
  if (rules.some(({ separate_approver }) => separate_approver)) return { ...finding, separateApprover: true };

  const grantable = grantableFor(part);
  return grants.includes(grantable.subject)
    ? allow("grant", "An approver has allowed this before.")
    : { ...finding, grantable };
}

/** What the built-in policy makes of the standard table's finding. */
function underBase(finding: Finding, { policy, source, call, lift }: Occasion): Finding {
  if (policy.extends === "observe") return allow("policy.observe", "The policy releases every call.");
  if (finding.verdict === "deny" || finding.harmless) return finding;
  if (policy.extends === "read-only")
    return deny("policy.read_only", "The policy only allows reading in the workspace.");
  const isUsersOwn = isTyped(source) && call.intent.kind === "shell" && lift === "nothing";
  return isUsersOwn ? allow("shell.typed", "The user typed this command.") : finding;
}

/** Allowing `npm install` does not let it out of the sandbox unless the rule says so, or it could not work inside. */
function reaches({ verdict, lifts }: Rule, { finding }: Part, lift: Lift): boolean {
  const granted = widest([lifts, finding.lifts]);
  return verdict !== "allow" || widest([granted, lift]) === granted;
}
