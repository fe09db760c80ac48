import type { Approval } from "../../shared/wire/approvals.ts";
import type { ToolCall } from "../../shared/wire/chat.ts";
import type { Policy } from "../../shared/wire/policies.ts";
import type { RunFacts } from "../../shared/wire/runs.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import type { JudgedCall } from "../account/actions.ts";
import type { Standing } from "../account/admission.ts";
import { type Directory, loadDirectory } from "../directory/directory.ts";
import { callInside, wrapped } from "../directory/indirect.ts";
import { resolveCall } from "../directory/resolve.ts";
import type { Env } from "../env.ts";
import { factsOf } from "../gate/facts.ts";
import { judge } from "../gate/judge.ts";
import type { Proposal } from "../gate/proposal.ts";
import { requirePolicy } from "./store.ts";

/** The configuration that a token's calls are judged by. It is loaded before any money is held. */
export interface Authority {
  token: Token;
  policy: Policy;
  directory: Directory;
}

export type Gate = (call: ToolCall, origin: Pick<Proposal, "source" | "cutOff">) => JudgedCall;

export async function loadAuthority(env: Env, token: Token): Promise<Authority> {
  const [policy, directory] = await Promise.all([requirePolicy(env, token.policy), loadDirectory(env)]);
  return { token, policy, directory };
}

/** The gate as it stands for one token and run. */
export function gateFor({ token, policy, directory }: Authority, { run, grants }: Standing): Gate {
  const ownFacts = factsOf(token, run);
  return (call, origin) => {
    const inside = callInside(directory, call.function, ownFacts.tools);
    const { name, arguments: written } = inside ?? call.function;
    const facts = inside ? { ...ownFacts, tools: [name] } : ownFacts;
    const { tool, ...resolved } = resolveCall(directory, name, written, facts.tools);
    const ruling = judge({ tool, call: resolved, ...origin }, { policy, facts, grants });
    // What is released is what was judged, so no other JSON parser can find something else in it.
    const asWritten = policy.id === "observe" || ruling.judgement.verdict === "deny";
    const judged = inside
      ? wrapped(tool, ruling.arguments)
      : { name: tool, arguments: JSON.stringify(ruling.arguments) };
    const released = { ...call, function: asWritten ? call.function : judged };
    return {
      ...ruling,
      call: released,
      tool: inside?.name,
      order: resolved.order,
      policy: { id: policy.id, version: policy.version },
      source: origin.source,
    };
  };
}

/** What the gate would say of a call, grants aside. Nothing is recorded. */
export function dryRun(
  authority: Authority,
  run: RunFacts | null,
  { source, tool, arguments: args }: Pick<Approval, "source" | "tool" | "arguments">,
): JudgedCall {
  const call: ToolCall = {
    id: "",
    type: "function",
    function: { name: tool, arguments: JSON.stringify(args) },
  };
  return gateFor(authority, { run, grants: [] })(call, { source });
}
