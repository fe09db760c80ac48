import { and, gte, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { ownerOf } from "../../shared/ids.ts";
import type { Grant } from "../../shared/wire/approvals.ts";
import type { Page, PageQuery } from "../../shared/wire/lists.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import { approvals } from "../db/schema.ts";
import type { Env } from "../env.ts";
import { pageOfList } from "../http/paging.ts";
import { accountOf } from "../tokens/accounts.ts";
import { visibleTo } from "../tokens/visibility.ts";

/** Grants are kept in the Accounts, and asking one takes one of the calls that Cloudflare allows a request. */
const TOKENS_A_PAGE = 100;

/** The cursor is the last grant that was given, or else the next token to ask. So a page may be short, or empty. */
export async function pageOfGrants(
  env: Env,
  caller: Token,
  { token_id, limit, cursor }: PageQuery & { token_id?: string },
): Promise<Page<Grant>> {
  const isToken = cursor?.startsWith("tok_") ?? false;
  const first = (isToken ? cursor : ownerOf("grt", cursor ?? "")) ?? "";
  const tokenIds = token_id === undefined ? await tokensFrom(env.DB, caller, first) : [token_id];
  const grants = await Promise.all(
    tokenIds.slice(0, TOKENS_A_PAGE).map((id) => accountOf(env, id).listGrants()),
  );
  const page = pageOfList(grants.flat(), { limit, cursor: isToken ? undefined : cursor }, ({ id }) => id);
  return { ...page, next_cursor: page.next_cursor ?? tokenIds[TOKENS_A_PAGE] ?? null };
}

/** Only those with an approval that was widened can have a grant. */
async function tokensFrom(db: D1Database, caller: Token, first: string): Promise<string[]> {
  const wasWidened = sql`json_extract(${approvals.body}, '$.scope') IN ('run', 'always')`;
  const rows = await drizzle(db)
    .selectDistinct({ id: approvals.token_id })
    .from(approvals)
    .where(and(visibleTo(caller, approvals.token_id), gte(approvals.token_id, first), wasWidened))
    .orderBy(approvals.token_id)
    .limit(TOKENS_A_PAGE + 1);
  return rows.flatMap(({ id }) => id ?? []);
}
