import type { JsonObject } from "../../shared/json.ts";
import { ACCEPT_WEAKENING } from "../../shared/weakening.ts";
import { type ActionSource, type Judgement, Lift, Verdict } from "../../shared/wire/actions.ts";
import type { Grantable } from "../../shared/wire/approvals.ts";
import type { Policy, Rule } from "../../shared/wire/policies.ts";
import type { Facts } from "./facts.ts";
import { deny, type Finding, type Part } from "./finding.ts";
import { grantablesIn } from "./grantable.ts";
import type { ResolvedCall } from "./intent.ts";
import { inOriginal } from "./original.ts";
import { STANDARD_POLICY } from "./policies.ts";
import { restrictionOn } from "./restrictions.ts";
import { ruleMatches } from "./rules.ts";
import { assess } from "./standard.ts";
import { WEAKENING_ASKS, weakeningDefect } from "./weakening.ts";

export interface Proposal {
  tool: string;
  call: ResolvedCall;
  source: ActionSource;
  /** The reply stopped early, so the arguments may mean something that the model did not. */
  cutOff?: boolean;
}

export interface GateContext {
  policy: Policy;
  facts: Facts;
  /** The subjects of the grants that hold for this token and run. */
  grants: readonly string[];
}

export interface Ruling {
  judgement: Judgement;
  /** Exactly what was judged. */
  arguments: JsonObject;
  grantable: Grantable[];
  separateApprover: boolean;
}

interface Occasion extends Proposal, GateContext {
  lift: Lift;
  /** The capability, or the tool's own name where there is none. */
  name: string;
  grantableFor(part: Part): Grantable;
}

type Decided = Finding & { grantable?: Grantable; separateApprover?: boolean };

/** An approver has to read them, and an approval has to fit in a row. */
const MAX_APPROVAL_CHARACTERS = 200_000;
const MAX_GRANTABLE = 50;
const MAX_REASONS = 3;
const MAX_REASON_CHARACTERS = 4000;

/**
 * The gate. Each part of a call is judged by any `deny`, else the strictest user rule, else the table; grants lift
 * what asks; the strictest part decides; `unattended` denies what still asks; and the run's restrictions come last.
 */
export function judge(proposal: Proposal, context: GateContext): Ruling {
  const ruling = judgeByPolicy(proposal, context);
  if (!context.facts.confined || ruling.judgement.verdict === "deny") return ruling;
  const unaided = judgeByPolicy(proposal, { ...context, policy: STANDARD_POLICY, grants: [] });
  const refused = [ruling, unaided].find(({ judgement }) => judgement.verdict !== "allow");
  if (refused === undefined) return ruling;
  const denial = deny("run.confined", `${refused.judgement.reason} Nobody can approve that in this run.`);
  return { ...ruling, judgement: { ...ruling.judgement, ...denial, lifts: "nothing" } };
}

function judgeByPolicy(proposal: Proposal, context: GateContext): Ruling {
  if (proposal.tool === ACCEPT_WEAKENING) return judgeWeakening(proposal, context.policy);
  const { call } = proposal;
  const { parts: found, lift } = partsOf(proposal, context);
  const parts = found.map((part) => inOriginal(part, context.facts));
  const name = call.capability ?? proposal.tool;
  const grantableFor = grantablesIn({ name, call, lift, facts: context.facts });
  const occasion = { ...proposal, ...context, lift, name, grantableFor };
  const decided = parts.map((part) => decidePart(part, occasion));
  const asking = decided.filter(({ verdict }) => verdict === "ask");
  const { verdict, rule, reason } =
    defectOf(proposal, context) ??
    restrictionOn(parts, context.facts) ??
    conclude(decided, proposal, context.policy);
  return {
    judgement: {
      verdict,
      capability: call.capability,
      rule,
      reason: shortened(reason),
      lifts: verdict === "deny" ? "nothing" : lift,
    },
    arguments: call.arguments,
    grantable: [
      ...new Map(
        asking.flatMap(({ grantable }) => (grantable ? [[grantable.subject, grantable]] : [])),
      ).values(),
    ].slice(0, MAX_GRANTABLE),
    separateApprover: asking.some(({ separateApprover }) => separateApprover),
  };
}

/** It asks under every policy that can ask. A rule can make that stricter; no rule or grant can lift it. */
function judgeWeakening(proposal: Proposal, policy: Policy): Ruling {
  const { tool, call, source } = proposal;
  const rules = policy.rules.filter((rule) => ruleMatches(rule, tool, { finding: WEAKENING_ASKS }));
  const denials = rules
    .filter(({ verdict }) => verdict === "deny")
    .map((rule) => deny(nameOf(rule, policy), rule.reason));
  const { verdict, rule, reason } =
    weakeningDefect(source, call.arguments) ?? conclude([WEAKENING_ASKS, ...denials], proposal, policy);
  return {
    judgement: { verdict, capability: null, rule, reason, lifts: "nothing" },
    arguments: call.arguments,
    grantable: [],
    separateApprover: rules.some(({ separate_approver }) => separate_approver),
  };
}

/** A line leaves the sandbox whole or not at all, so if any part needs that, every part is judged as outside it. */
function partsOf(
  { call: { intent }, source }: Proposal,
  { facts }: GateContext,
): { parts: Part[]; lift: Lift } {
  const parts = assess(intent, facts);
  if (intent.kind !== "shell") return { parts, lift: "nothing" };
  const needs = isTyped(source) ? [] : parts.map(({ finding }) => finding.lifts ?? "nothing");
  const lift = facts.sandboxed ? highest(Lift.options, [intent.lift, ...needs]) : "nothing";
  const judged = lift === "nothing" ? parts : assess(intent, { ...facts, sandboxed: false, leaves: lift });
  if (intent.lift === "nothing" || judged.some(({ finding }) => finding.verdict !== "allow"))
    return { parts: judged, lift };
  const reason = intent.lift === "network" ? "It asks for the network." : "It asks to leave the sandbox.";
  return { parts: [...judged, { finding: { verdict: "ask", rule: "shell.lift", reason } }], lift };
}

function decidePart(part: Part, occasion: Occasion): Decided {
  const { policy, grants, lift, name, grantableFor } = occasion;
  const base = underBase(part.finding, occasion);
  if (part.finding.verdict === "deny" && base.verdict === "deny") return base;

  const rules = policy.rules.filter((rule) => ruleMatches(rule, name, part) && reaches(rule, part, lift));
  const strictest = highest(
    Verdict.options,
    rules.map(({ verdict }) => verdict),
  );
  const rule = rules.find(({ verdict }) => verdict === strictest);
  const finding = rule ? { verdict: rule.verdict, rule: nameOf(rule, policy), reason: rule.reason } : base;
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
function reaches({ verdict, lifts = "nothing" }: Rule, { finding }: Part, lift: Lift): boolean {
  const granted = highest(Lift.options, [lifts, finding.lifts ?? "nothing"]);
  return verdict !== "allow" || highest(Lift.options, [granted, lift]) === granted;
}

function conclude(decided: Decided[], { call }: Proposal, policy: Policy): Finding {
  const verdict = highest(
    Verdict.options,
    decided.map((finding) => finding.verdict),
  );
  // What the table has to say about an ordinary command is the least that an approver needs to hear.
  const deciding = decided
    .filter((finding) => finding.verdict === verdict)
    .toSorted((a, b) => weightOf(b) - weightOf(a));
  const [first = deny("call.empty", "There is nothing in it to judge.")] = deciding;
  if (first.verdict !== "ask") return first;

  const reason = [...new Set(deciding.map((finding) => finding.reason))].slice(0, MAX_REASONS).join(" ");
  if (policy.extends === "unattended")
    return deny(first.rule, `${reason} The policy has no approver to ask.`);
  const isTooLarge = JSON.stringify(call.arguments).length > MAX_APPROVAL_CHARACTERS;
  return isTooLarge
    ? deny("call.too_large", `${reason} It is too large for an approver to read; do it in parts.`)
    : { ...first, reason };
}

/** A reason quotes paths, which may be of any length. What it says of them comes last. */
function shortened(reason: string): string {
  const half = MAX_REASON_CHARACTERS / 2;
  return reason.length > MAX_REASON_CHARACTERS ? `${reason.slice(0, half)}…${reason.slice(-half)}` : reason;
}

function weightOf({ rule, harmless }: Finding): number {
  return harmless ? 0 : rule === "shell.command" ? 1 : 2;
}

/** What makes a call unfit to run, whatever it would do. */
function defectOf(
  { tool, call, cutOff, source }: Proposal,
  { policy, facts: { tools } }: GateContext,
): Finding | undefined {
  if (cutOff)
    return deny("call.cut_off", "The reply was cut off. Propose the call again, shorter or in parts.");
  const isRunnersOwn = source === "mcp" && call.intent.kind === "mcp";
  if (tools !== null && !tools.includes(tool) && !isRunnersOwn) {
    return deny("call.no_such_tool", `There is no tool "${tool}". The tools are ${tools.join(", ")}.`);
  }
  // An application's own tool may share a name with one of ours. But what cannot be read cannot be held to rules.
  const isUnchecked = policy.extends === "observe" && policy.rules.length === 0;
  return call.problem === undefined || isUnchecked ? undefined : deny("call.invalid", call.problem);
}

function isTyped(source: ActionSource): boolean {
  return source === "check" || source === "user";
}

function nameOf(rule: Rule, policy: Policy): string {
  return `${policy.id}.${rule.id ?? policy.rules.indexOf(rule) + 1}`;
}

function allow(rule: string, reason: string): Finding {
  return { verdict: "allow", rule, reason };
}

/** Verdicts and lifts are ordered, so combining them is taking the highest. Of none, it is the lowest. */
function highest<Level>(order: readonly Level[], levels: Level[]): Level {
  return order.reduce((found, level) => (levels.includes(level) ? level : found));
}
