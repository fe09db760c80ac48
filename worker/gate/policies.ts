import type { Capability } from "../../shared/wire/capabilities.ts";
import { BuiltInPolicy, type Policy } from "../../shared/wire/policies.ts";
import { namesCapability } from "./rules.ts";

const DESCRIPTIONS: Record<BuiltInPolicy, string> = {
  standard: "Works freely in the workspace and the sandbox, and asks before anything else.",
  unattended: "Like standard, but what would need an approver is denied.",
  "read-only": "Reads and searches in the workspace, and nothing else.",
  observe: "Records every call and releases it. For ordinary applications.",
};

/** Raise it when a release changes what the built-in policies decide. */
const BUILT_IN_VERSION = 1;

export const BUILT_IN_POLICIES: readonly Policy[] = BuiltInPolicy.options.map(builtIn);

export const STANDARD_POLICY = builtIn("standard");

/** Whether there are any arguments with which the policy would let this through. */
export function couldUse(policy: Policy, { name, effect, runs_in }: Capability): boolean {
  const rules = policy.rules.filter((rule) => namesCapability(rule, name));
  if (rules.some(({ verdict, argv, path, origin }) => verdict === "deny" && !(argv ?? path ?? origin)))
    return false;
  if (
    rules.some(({ verdict }) => verdict === "allow" || (verdict === "ask" && policy.extends !== "unattended"))
  )
    return true;
  if (effect === "internal") return true;
  if (policy.extends === "read-only")
    return runs_in === "runner" && effect !== "write" && effect !== "browse";
  return policy.extends !== "unattended" || runs_in === "runner" || effect === "read";
}

function builtIn(id: BuiltInPolicy): Policy {
  return {
    id,
    description: DESCRIPTIONS[id],
    extends: id,
    rules: [],
    version: BUILT_IN_VERSION,
    built_in: true,
  };
}
