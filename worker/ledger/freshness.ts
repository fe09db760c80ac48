import type { Context } from "hono";
import { ownerOf } from "../../shared/ids.ts";
import { sum } from "../../shared/sum.ts";
import type { Backlog, Flushed } from "../../shared/wire/ledger.ts";
import type { App, Env } from "../env.ts";
import { accountOf, recentlyUsedAccounts } from "../tokens/accounts.ts";
import { FIRST_ADMIN, pageOfTokens } from "../tokens/store.ts";
import { canSee } from "../tokens/visibility.ts";

/** Each costs one of the calls that Cloudflare allows a request, which are 1,000 on the free plan. */
const TOKENS_A_FLUSH = 500;

/**
 * Empties the outboxes that a read of D1 is about, so that it shows what has just happened.
 * A read about everyone covers the tokens that this isolate has just served; the rest arrive within a second.
 */
export async function flushFor(
  c: Context<App>,
  filter: { token_id?: string; run_id?: string },
): Promise<void> {
  const { caller } = c.var;
  const subject =
    caller.role === "agent" ? caller.id : (filter.token_id ?? ownerOf("run", filter.run_id ?? ""));
  if (subject !== undefined && !(await canSee(c.env, caller, subject))) return;
  const tokenIds = subject === undefined ? recentlyUsedAccounts() : [subject];
  await Promise.all(tokenIds.map((id) => accountOf(c.env, id).flush()));
}

/** Empties the outboxes of one page of tokens. */
export async function flushPage(env: Env, cursor: string | undefined): Promise<Flushed> {
  const { data, next_cursor } = await pageOfTokens(env, { limit: TOKENS_A_FLUSH, cursor });
  const tokens = cursor === undefined ? [FIRST_ADMIN, ...data] : data;
  const backlogs = await Promise.all(tokens.map(({ id }) => accountOf(env, id).flush()));
  const total = (field: keyof Backlog): number => sum(backlogs.map((backlog) => backlog[field]));
  return { undelivered: total("undelivered"), open_requests: total("open_requests"), next_cursor };
}
