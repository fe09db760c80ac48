import { formatUsd } from "../../shared/money.ts";
import { CreatedToken, type NewToken } from "../../shared/wire/tokens.ts";
import { Api } from "../client/api.ts";
import { isAccepted } from "../client/connection.ts";
import { hint } from "../config/hints.ts";
import type { Credentials } from "./credentials.ts";

const DAILY_BUDGET_USD = 10;

const APPROVER: NewToken = { name: "local-approver", role: "approver" };
const AGENT: NewToken = {
  name: "local-agent",
  role: "agent",
  budget_usd: DAILY_BUDGET_USD,
  budget_period: "daily",
};

/** The user's three tokens. Makes those that are missing, or that the gateway no longer accepts. */
export async function completeTokens(
  url: string,
  stored: Credentials["tokens"],
  onNotice: (notice: string) => void,
): Promise<Required<Credentials["tokens"]>> {
  const admin = new Api({ url, token: stored.admin });
  const keepOrMake = async (token: string | undefined, body: NewToken): Promise<string> => {
    if (token !== undefined && (await isAccepted(new Api({ url, token })))) return token;
    const made = await admin.send("POST /v1/tokens", CreatedToken, { body });
    if (token !== undefined)
      onNotice(`The stored ${body.role} token no longer works, so ${made.id} replaces it.`);
    if (body === AGENT) onNotice(budgetNotice(made.id));
    return made.token;
  };
  return {
    admin: stored.admin,
    approver: await keepOrMake(stored.approver, APPROVER),
    agent: await keepOrMake(stored.agent, AGENT),
  };
}

function budgetNotice(tokenId: string): string {
  const raise = hint("tokens", "update", tokenId, "--budget", "25");
  return `The agent may spend ${formatUsd(DAILY_BUDGET_USD)} a day. To raise that: ${raise}`;
}
