import { stateOf, type Token } from "../../shared/wire/tokens.ts";
import type { Env } from "../env.ts";
import { accountOf } from "./accounts.ts";
import { findToken } from "./store.ts";

/** The token, if a request that carried it would be let in now. */
export async function findLiveToken(env: Env, id: string): Promise<Token | undefined> {
  const token = await findToken(env, id);
  if (token === undefined || stateOf(token, Date.now()) !== "active") return undefined;
  return (await accountOf(env, id).isRevoked()) ? undefined : token;
}
