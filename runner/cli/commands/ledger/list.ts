import { setTimeout as sleep } from "node:timers/promises";
import { formatCount } from "../../../../shared/figures.ts";
import { Entry, type LedgerFilters, type LedgerQuery } from "../../../../shared/wire/ledger.ts";
import { MAX_PAGE_SIZE, type Page, pageOf } from "../../../../shared/wire/lists.ts";
import type { Api } from "../../../client/api.ts";
import { withRetries } from "../../../client/retry.ts";
import { UsageError } from "../../../config/errors.ts";
import { stopSignal } from "../../../config/stop-signals.ts";
import { renderEntries, renderMoreEntries } from "../../../terminal/ledger.ts";
import { print, printJson, readerLeft, tell } from "../../../terminal/output.ts";
import type { JsonFlag } from "../../listing.ts";
import { type FilterFlags, openLedger } from "./filters.ts";

type Flags = JsonFlag & FilterFlags & { limit: number; cursor?: string; follow?: boolean };

const POLL_MS = 500;
const POLL_SIZE = 20;

export async function listEntries({ json, follow, limit, cursor, ...flags }: Flags): Promise<void> {
  if (follow && cursor) throw new UsageError("--follow starts from the newest entries. Leave out --cursor.");
  const { api, filters } = await openLedger(flags);
  const page = await readEntries(api, { ...filters, limit, cursor });
  if (follow) return followEntries(api, filters, { first: page.data, json });
  if (json) return printJson(page);
  if (page.data.length === 0) return tell("The ledger has no such entries.");
  print(renderEntries(page.data));
  if (page.next_cursor)
    tell(`These are the newest ${formatCount(page.data.length)}. Raise --limit to see more.`);
}

/** One page of `limit` entries, however many of the API's pages that takes. */
async function readEntries(api: Api, { limit, cursor, ...filters }: LedgerQuery): Promise<Page<Entry>> {
  const data: Entry[] = [];
  do {
    const query = { ...filters, cursor, limit: Math.min(limit - data.length, MAX_PAGE_SIZE) };
    const page = await api.send("GET /v1/ledger", pageOf(Entry), { query });
    data.push(...page.data);
    cursor = page.next_cursor ?? undefined;
  } while (cursor !== undefined && data.length < limit);
  return { data, next_cursor: cursor ?? null };
}

/** Prints entries as they arrive, until it is stopped. With `json`, one to a line. */
async function followEntries(
  api: Api,
  filters: LedgerFilters,
  { first, json }: JsonFlag & { first: Entry[] },
): Promise<void> {
  const signal = AbortSignal.any([stopSignal(), readerLeft()]);
  const show = (entries: Entry[], render: (entries: Entry[]) => string): void => {
    if (json) for (const entry of entries.toReversed()) printJson(entry, 0);
    else print(render(entries));
  };
  show(first, renderEntries);
  try {
    for (let [newest] = first; ; ) {
      await sleep(POLL_MS, undefined, { signal });
      const news = await withRetries(() => entriesSince(newest, api, filters), { signal, onNotice: tell });
      if (news.length > 0) show(news, renderMoreEntries);
      newest = news[0] ?? newest;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

async function entriesSince(known: Entry | undefined, api: Api, filters: LedgerFilters): Promise<Entry[]> {
  const news: Entry[] = [];
  let page: Page<Entry> | undefined;
  do {
    const cursor = page?.next_cursor ?? undefined;
    page = await readEntries(api, { ...filters, cursor, limit: page ? MAX_PAGE_SIZE : POLL_SIZE });
    const met = page.data.findIndex(({ id }) => id === known?.id);
    if (met !== -1) return [...news, ...page.data.slice(0, met)];
    news.push(...page.data);
  } while (page.next_cursor !== null);
  return news;
}
