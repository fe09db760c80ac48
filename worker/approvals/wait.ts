import type { Approval, Redemption } from "../../shared/wire/approvals.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import type { Env } from "../env.ts";
import { clientLeft } from "../http/errors.ts";
import { unwrap } from "../objects/answer.ts";
import { dryRun, loadAuthority } from "../policies/authority.ts";
import type { AccountStub } from "../tokens/stub.ts";

/** The wait is cut into slices, so that a client that has left does not keep its Account busy for long. */
const SLICE_MS = 5000;

interface Wait {
  env: Env;
  token: Token;
  approvalId: string;
  key: string;
  waitMs: number;
  /** Aborts when the client leaves. */
  signal: AbortSignal;
}

/** Waits for a decision, then redeems. An approval is never used up on behalf of a client that has left. */
export async function redeemWhenDecided(account: AccountStub, wait: Wait): Promise<Redemption> {
  const { approvalId, key, signal } = wait;
  const deadline = Date.now() + wait.waitMs;
  while (Date.now() < deadline && !signal.aborted) {
    const { status } = unwrap(
      await account.getApproval(approvalId, Math.min(SLICE_MS, deadline - Date.now())),
    );
    if (status !== "pending") break;
  }
  const approval = unwrap(await account.getApproval(approvalId));
  const objection = await objectionTo(approval, account, wait);
  if (signal.aborted) throw clientLeft();
  return unwrap(await account.redeem(approvalId, key, objection));
}

/** An approval can be a day old. By now a rule, the directory or the run may rule its call out. */
async function objectionTo(
  approval: Approval,
  account: AccountStub,
  { env, token }: Wait,
): Promise<string | undefined> {
  const { run_id, tool } = approval;
  const run = run_id === null ? null : unwrap(await account.standing(run_id)).run;
  // The run may have reached this tool through use_capability, and so not list it.
  const facts = run && { ...run, tools: run.tools && [tool] };
  const { verdict, reason } = dryRun(await loadAuthority(env, token), facts, approval).judgement;
  return verdict === "deny" ? reason : undefined;
}
