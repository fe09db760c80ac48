import { ACCEPT_WEAKENING } from "../../shared/weakening.ts";
import { conclude } from "./conclude.ts";
import { decideParts, grantableAmong } from "./decide.ts";
import { deny, type Finding } from "./finding.ts";
import { partsOf } from "./parts.ts";
import { STANDARD_POLICY } from "./policies.ts";
import type { GateContext, Proposal, Ruling } from "./proposal.ts";
import { joinReasons } from "./reasons.ts";
import { restrictionOn } from "./restrictions.ts";
import { judgeWeakening } from "./weakening.ts";

const MAX_REASON_CHARACTERS = 4000;

/**
 * The gate. Each part of a call is judged by any `deny`, else the strictest user rule, else the table; grants lift
 * what asks; the strictest part decides; `unattended` denies what still asks; and the run's restrictions come last.
 */
export function judge(proposal: Proposal, context: GateContext): Ruling {
  const ruling = judgeByPolicy(proposal, context);
  if (!context.facts.confined || ruling.judgement.verdict === "deny") return ruling;

  // A confined run may do only what `standard` would release with no rule or grant to help it.
  const unaided = judgeByPolicy(proposal, { ...context, policy: STANDARD_POLICY, grants: [] });
  const refused = [ruling, unaided].find(({ judgement }) => judgement.verdict !== "allow");
  if (refused === undefined) return ruling;
  const denial = deny(
    "run.confined",
    joinReasons(refused.judgement.reason, "Nobody can approve that in this run."),
  );
  return { ...ruling, judgement: { ...ruling.judgement, ...denial, lifts: "nothing" } };
}

function judgeByPolicy(proposal: Proposal, context: GateContext): Ruling {
  const { policy, facts } = context;
  if (proposal.tool === ACCEPT_WEAKENING) return judgeWeakening(proposal, policy);

  const { parts, lift } = partsOf(proposal, facts);
  const decided = decideParts({ parts, lift }, proposal, context);
  const { verdict, rule, reason } =
    defectOf(proposal, context) ?? restrictionOn(parts, facts) ?? conclude(decided, proposal, policy);

  const { capability, arguments: args } = proposal.call;
  return {
    judgement: {
      verdict,
      capability,
      rule,
      reason: shortened(reason),
      lifts: verdict === "deny" ? "nothing" : lift,
    },
    arguments: args,
    grantable: grantableAmong(decided),
    separateApprover: decided.some(({ separateApprover }) => separateApprover),
  };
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

/** A reason quotes paths, which may be of any length. What it says of them comes last. */
function shortened(reason: string): string {
  const half = MAX_REASON_CHARACTERS / 2;
  return reason.length > MAX_REASON_CHARACTERS ? `${reason.slice(0, half)}…${reason.slice(-half)}` : reason;
}
