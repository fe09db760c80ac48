import { and, type SQL, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Page } from "../../shared/wire/lists.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import type { RunCopy, Totals, UsageQuery } from "../../shared/wire/usage.ts";
import { eqIfGiven } from "../db/filters.ts";
import { type PageRow, selectPage } from "../db/pages.ts";
import { ALL_TIME } from "../db/rollups.ts";
import { runs, usage } from "../db/schema.ts";
import { pageOfRows, rowCursor } from "../http/paging.ts";
import { SUMS, type Sums, toTotals } from "../ledger/totals.ts";
import { visibleTo } from "../tokens/visibility.ts";

type Query = Omit<UsageQuery, "group_by">;

/** The runs that were opened in a range, newest first, each with all that it has used. */
export async function queryRuns(
  db: D1Database,
  caller: Token,
  query: Query,
): Promise<Page<{ run: RunCopy; totals: Totals }>> {
  const isItsUsage = and(
    sql`scope = json_extract(page.body, '$.id') AND period = ${ALL_TIME}`,
    eqIfGiven(usage.model, query.model),
  );
  const page = selectPage(runs, {
    where: matching(caller, query),
    by: ["created_at", "n"],
    first: "newest",
    limit: query.limit,
  });
  const rows = await drizzle(db).all<Sums & PageRow>(sql`
    SELECT n, body, ${sql.raw(SUMS)}
    FROM (${page}) AS page
    LEFT JOIN ${usage} ON ${isItsUsage}
    GROUP BY n ORDER BY created_at DESC, n DESC`);
  return pageOfRows(rows, query, (body, row) => ({ run: JSON.parse(body), totals: toTotals(row) }));
}

function matching(caller: Token, query: Query): SQL | undefined {
  const { cursor, token_id, run_id, since, until } = query;
  const afterCursor = sql`(created_at, n) < (SELECT created_at, n FROM ${runs} WHERE n = ${rowCursor(query)})`;
  return and(
    cursor === undefined ? undefined : afterCursor,
    visibleTo(caller, runs.token_id),
    eqIfGiven(runs.token_id, token_id),
    eqIfGiven(runs.id, run_id),
    since === undefined ? undefined : sql`created_at >= ${since}`,
    until === undefined ? undefined : sql`created_at < ${until}`,
  );
}
