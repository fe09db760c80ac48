import { CreatedToken, type NewToken, stateOf, TokenStatus } from "../../../../shared/wire/tokens.ts";
import type { Api } from "../../../client/api.ts";
import { UsageError } from "../../../config/errors.ts";
import { hint } from "../../../config/hints.ts";
import { type TokenFlags, toNewTokenSettings } from "./flags.ts";

/** An agent token with these limits, and an approver token that decides for it and for nobody else's. */
export async function makeTeammate(
  admin: Api,
  name: string,
  flags: TokenFlags,
): Promise<{ agent: CreatedToken; approver: CreatedToken }> {
  if (name.trim() === "") throw new UsageError("Give the teammate's name.");
  if (flags.owner !== undefined)
    throw new UsageError("The teammate is the owner. Leave out --owner and --no-owner.");
  await refuseTakenName(admin, name);

  const create = (body: NewToken): Promise<CreatedToken> =>
    admin.send("POST /v1/tokens", CreatedToken, { body });
  const agent = await create({
    ...toNewTokenSettings(flags),
    name: `${name}-agent`,
    role: "agent",
    owner: name,
  });
  try {
    const { expires_at } = agent;
    return {
      agent,
      approver: await create({ name: `${name}-approver`, role: "approver", owner: name, expires_at }),
    };
  } catch (error) {
    // Half an invitation is of no use, and would keep the name taken.
    await admin.send(`DELETE /v1/tokens/${agent.id}`, TokenStatus);
    throw error;
  }
}

/** Two people of one name would decide for each other's agents, and one person twice would have two budgets. */
async function refuseTakenName(admin: Api, owner: string): Promise<void> {
  const live = (await admin.list("/v1/tokens", TokenStatus, { owner })).filter(
    (token) => stateOf(token, Date.now()) === "active",
  );
  if (live.length === 0) return;
  const revoke = live.map(({ id }) => hint("tokens", "revoke", id)).join("; ");
  throw new UsageError(`${owner} has tokens already. Choose another name, or first revoke them: ${revoke}`);
}
