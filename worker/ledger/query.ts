import { and, gt, lt } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Entry, LedgerQuery } from "../../shared/wire/ledger.ts";
import type { Page } from "../../shared/wire/lists.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import { type PageRow, selectPage } from "../db/pages.ts";
import { ledger } from "../db/schema.ts";
import { pageOfRows, rowCursor } from "../http/paging.ts";
import { matching } from "./conditions.ts";

/** By order of arrival, so entries that arrive between pages shift nothing. */
export async function queryLedger(
  db: D1Database,
  caller: Token,
  query: LedgerQuery,
  first: "newest" | "oldest" = "newest",
): Promise<Page<Entry>> {
  const beyond = first === "newest" ? lt : gt;
  // Of two bounds on one side SQLite seeks to the first, and the cursor's is the nearer.
  const where = and(
    query.cursor === undefined ? undefined : beyond(ledger.n, rowCursor(query)),
    matching(caller, query),
  );
  const rows = await drizzle(db).all<PageRow>(selectPage(ledger, { where, first, limit: query.limit }));
  return pageOfRows(rows, query, (body) => JSON.parse(body));
}
