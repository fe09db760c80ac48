import { type SQL, sql } from "drizzle-orm";
import type { approvals, ledger, runs } from "./schema.ts";

/** A row can hold a megabyte, and an isolate has 128 for a page and the copies that are made of it. */
const PAGE_BYTES = 4_000_000;

/** One past the page's end has no body, and only shows that there is more. */
export interface PageRow {
  n: number;
  body: string | null;
}

export interface Selection {
  where: SQL | undefined;
  /** The columns that it is in order of. The last is `n`. */
  by?: string[];
  first: "newest" | "oldest";
  limit: number;
}

/** The query for `PageRow`s: up to `limit` and one more. The page ends with the row that takes it past its bytes. */
export function selectPage(
  table: typeof approvals | typeof ledger | typeof runs,
  { where = sql`true`, by = ["n"], first, limit }: Selection,
): SQL {
  const keys = sql.raw(by.join(", "));
  const order = sql.raw(by.map((key) => `${key} ${first === "newest" ? "DESC" : "ASC"}`).join(", "));
  // `octet_length` does not read the text, so no body is touched that is not sent.
  return sql`
    SELECT ${keys}, CASE WHEN sum(bytes) OVER (ORDER BY ${order}) - bytes < ${PAGE_BYTES}
      THEN (SELECT body FROM ${table} WHERE n = sized.n) END AS body
    FROM (SELECT ${keys}, octet_length(body) AS bytes FROM ${table} WHERE ${where} ORDER BY ${order} LIMIT ${limit + 1}) AS sized
    ORDER BY ${order}`;
}
