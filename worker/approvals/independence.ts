import { needsPerson } from "../../shared/weakening.ts";
import type { Approval, Decision } from "../../shared/wire/approvals.ts";
import { forbidden } from "../../shared/wire/errors.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import type { Env } from "../env.ts";
import { findToken } from "../tokens/store.ts";

/**
 * `--yes` cannot accept a weakening. Where a rule wants a second person it cannot approve either, and nor can the
 * agent's owner. Anyone can say no.
 */
export async function requireIndependence(
  env: Env,
  { owner }: Token,
  approval: Approval,
  { automatic }: Decision,
): Promise<void> {
  if (automatic && needsPerson(approval))
    throw forbidden("Only a person can accept a weakening of the tests.");
  if (!approval.separate_approver) return;
  const isOwner = owner !== null && owner === (await findToken(env, approval.token_id))?.owner;
  if (!isOwner && !automatic) return;
  throw forbidden(
    `The rule ${approval.rule} wants a person other than the agent's owner to approve this. Ask another approver.`,
  );
}
