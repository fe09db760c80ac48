import { invalidField } from "../../shared/wire/errors.ts";
import type { Page, PageQuery } from "../../shared/wire/lists.ts";
import type { PageRow } from "../db/pages.ts";

/** One page of a list that is held whole. The cursor is the key of the last item given. */
export function pageOfList<Item>(
  items: readonly Item[],
  query: PageQuery,
  keyOf: (item: Item) => string,
): Page<Item> {
  const start = items.findIndex((item) => keyOf(item) === query.cursor) + 1;
  if (query.cursor !== undefined && start === 0) throw badCursor();
  const data = items.slice(start, start + query.limit);
  const last = data.at(-1);
  return { data, next_cursor: last !== undefined && start + data.length < items.length ? keyOf(last) : null };
}

/** The page in the rows of `selectPage`. */
export function pageOfRows<Row extends PageRow, Item>(
  rows: Row[],
  { limit }: Pick<PageQuery, "limit">,
  toItem: (body: string, row: Row) => Item,
): Page<Item> {
  const data = rows.slice(0, limit).flatMap((row) => (row.body === null ? [] : [toItem(row.body, row)]));
  return { data, next_cursor: rows.length > data.length ? String(rows[data.length - 1]?.n) : null };
}

/** The row number that the next page starts below. */
export function rowCursor({ cursor }: PageQuery): number {
  if (cursor === undefined) return Number.MAX_SAFE_INTEGER;
  if (!/^\d{1,15}$/.test(cursor)) throw badCursor();
  return Number(cursor);
}

export function badCursor(): Error {
  return invalidField("cursor", '"cursor" is not valid: pass the next_cursor of the page before.');
}
