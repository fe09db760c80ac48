import { and, eq, type SQL, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Page } from "../../shared/wire/lists.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import type { UsageQuery, UsageRow } from "../../shared/wire/usage.ts";
import { eqIfGiven } from "../db/filters.ts";
import { ALL_TIME, EVERYONE, eachMeasure, IS_CALL } from "../db/rollups.ts";
import { ledger, tokens, usage } from "../db/schema.ts";
import { pageOfList } from "../http/paging.ts";
import { queryRuns } from "../runs/query.ts";
import { visibleTo } from "../tokens/visibility.ts";
import { matching } from "./conditions.ts";
import { splitRange } from "./periods.ts";
import { SUMS, type Sums, toTotals } from "./totals.ts";

type Grouped = UsageQuery & { group_by: keyof typeof KEYS };

/** What a group's key is, in a row of rollups and in an entry. */
const KEYS = {
  model: { rollup: sql`model`, entry: sql`model` },
  token: { rollup: sql`scope`, entry: sql`token_id` },
  day: { rollup: sql`substr(period, 2, 10)`, entry: sql`substr(ts, 1, 10)` },
};

/** Days and runs come newest first, and models and tokens by id: an order that new calls do not disturb. */
export async function queryUsage(db: D1Database, caller: Token, query: UsageQuery): Promise<Page<UsageRow>> {
  const { group_by } = query;
  if (group_by === "run") return usageOfRuns(db, caller, query);
  const rows = await drizzle(db).all<Sums & { key: string; name: string | null }>(sql`
    SELECT key, (SELECT ${tokens.settings} ->> 'name' FROM ${tokens} WHERE ${tokens.id} = key) AS name, ${sql.raw(SUMS)}
    FROM (${sql.join(sources(caller, { ...query, group_by }), sql` UNION ALL `)})
    GROUP BY key ORDER BY key ${sql.raw(group_by === "day" ? "DESC" : "ASC")}`);
  const named = rows.map((row) => ({
    key: row.key,
    name: (group_by === "token" && row.name) || undefined,
    ...toTotals(row),
  }));
  return pageOfList(named, query, ({ key }) => key);
}

async function usageOfRuns(db: D1Database, caller: Token, query: UsageQuery): Promise<Page<UsageRow>> {
  const { data, next_cursor } = await queryRuns(db, caller, query);
  const rows = data.map(({ run, totals }) => ({ key: run.id, name: run.workspace, ...totals }));
  return { data: rows.filter(({ calls }) => calls > 0), next_cursor };
}

/** The fewest rows that add up to the answer. There are at most five selects, which is all that D1 joins. */
function sources(caller: Token, query: Grouped): SQL[] {
  const { group_by, run_id, since, until } = query;
  const isTimeless = since === undefined && until === undefined && group_by !== "day";
  if (isTimeless && (run_id === undefined || group_by === "model"))
    return [fromRollups(caller, query, eq(usage.period, ALL_TIME))];

  const { days, hours, loose } = splitRange(since, until);
  const between =
    (letter: string, length: number) =>
    ({ from, to }: { from: string; to: string }): SQL =>
      fromRollups(
        caller,
        query,
        sql`period >= ${letter + from.slice(0, length)} AND period < ${letter + to.slice(0, length)}`,
      );
  const parts = [
    ...days.map(between("d", 10)),
    ...hours.map(between("h", 13)),
    ...loose.map(({ from, to }) => fromEntries(caller, { ...query, since: from, until: to })),
  ];
  // A run has no rollups by time, and few entries.
  return run_id !== undefined || parts.length === 0 ? [fromEntries(caller, query)] : parts;
}

function fromRollups(caller: Token, query: Grouped, period: SQL): SQL {
  return sql`SELECT ${KEYS[query.group_by].rollup} AS key, ${sql.raw(eachMeasure((column) => column))} FROM ${usage}
    WHERE ${and(period, scopeOf(caller, query), eqIfGiven(usage.model, query.model))}`;
}

function scopeOf(caller: Token, { group_by, token_id, run_id }: Grouped): SQL | undefined {
  if (run_id !== undefined) {
    const isTheirs = and(
      visibleTo(caller, sql`token_id`),
      eqIfGiven(sql`token_id`, token_id),
      sql`id = ${run_id}`,
    );
    return sql`scope = (SELECT id FROM runs WHERE ${isTheirs})`;
  }
  const chosen = and(visibleTo(caller, usage.scope), eqIfGiven(usage.scope, token_id));
  if (chosen === undefined && group_by !== "token") return eq(usage.scope, EVERYONE);
  // Every token's id, as a range that an index can serve.
  return and(chosen, sql`scope > 'tok_' AND scope < 'tol'`);
}

function fromEntries(caller: Token, query: Grouped): SQL {
  const measures = eachMeasure((column, ofEntry) => `${ofEntry} AS ${column}`);
  return sql`SELECT ${KEYS[query.group_by].entry} AS key, ${sql.raw(measures)} FROM ${ledger}
    WHERE ${and(sql.raw(IS_CALL), matching(caller, { ...query, kind: "model_call" }))}`;
}
