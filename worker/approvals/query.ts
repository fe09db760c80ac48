import { and, eq, lt } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Approval, ApprovalQuery } from "../../shared/wire/approvals.ts";
import type { Page } from "../../shared/wire/lists.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import { eqIfGiven } from "../db/filters.ts";
import { type PageRow, type Selection, selectPage } from "../db/pages.ts";
import { approvals } from "../db/schema.ts";
import { pageOfRows, rowCursor } from "../http/paging.ts";
import { visibleTo } from "../tokens/visibility.ts";

const FILTERS = ["status", "token_id", "run_id"] as const;

/** Newest first. */
export async function queryApprovals(
  db: D1Database,
  caller: Token,
  query: ApprovalQuery,
): Promise<Page<Approval>> {
  const filters = FILTERS.map((name) => eqIfGiven(approvals[name], query[name]));
  const where = and(visibleTo(caller, approvals.token_id), lt(approvals.n, rowCursor(query)), ...filters);
  return readPage(db, { where, first: "newest", limit: query.limit });
}

/** The oldest that wait, and how many do, without reading the rest. */
export async function oldestPending(
  db: D1Database,
  caller: Token,
  most: number,
): Promise<{ shown: Approval[]; count: number }> {
  const waiting = and(visibleTo(caller, approvals.token_id), eq(approvals.status, "pending"));
  const [{ data }, count] = await Promise.all([
    readPage(db, { where: waiting, first: "oldest", limit: most }),
    drizzle(db).$count(approvals, waiting),
  ]);
  return { shown: data, count };
}

async function readPage(db: D1Database, selection: Selection): Promise<Page<Approval>> {
  const rows = await drizzle(db).all<PageRow>(selectPage(approvals, selection));
  return pageOfRows(rows, selection, (body) => JSON.parse(body));
}
