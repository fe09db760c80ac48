import type { JsonObject } from "../../shared/json.ts";
import type { ActionSource, Judgement } from "../../shared/wire/actions.ts";
import type { Grantable } from "../../shared/wire/approvals.ts";
import type { Policy } from "../../shared/wire/policies.ts";
import type { Facts } from "./facts.ts";
import type { ResolvedCall } from "./intent.ts";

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

export function isTyped(source: ActionSource): boolean {
  return source === "check" || source === "user";
}
