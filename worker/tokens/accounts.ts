import type { Context } from "hono";
import type { JsonObject } from "../../shared/json.ts";
import type { App, Env } from "../env.ts";
import { type AccountStub, lastingStub } from "./stub.ts";

const MAX_RECENT = 8;

/** The last few Accounts that this isolate used, oldest first. */
const recent = new Set<string>();

export function accountOf(env: Env, tokenId: string): AccountStub {
  recent.delete(tokenId);
  recent.add(tokenId);
  for (const oldest of recent) {
    if (recent.size <= MAX_RECENT) break;
    recent.delete(oldest);
  }
  return lastingStub(() => env.ACCOUNTS.getByName(tokenId));
}

export function recentlyUsedAccounts(): string[] {
  return [...recent];
}

/** Enters a change to the configuration in the chain of the admin who made it. */
export async function recordChange(
  c: Context<App>,
  change: string,
  target: string,
  details: JsonObject = {},
): Promise<void> {
  await accountOf(c.env, c.var.caller.id).recordChange({ change, target, details });
}
