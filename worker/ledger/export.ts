import { and, gt, lte, max, type SQL, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { escapeUnits } from "../../shared/json.ts";
import { errorBody } from "../../shared/wire/errors.ts";
import type { ExportQuery, LedgerFilters } from "../../shared/wire/ledger.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import { selectPage } from "../db/pages.ts";
import { ledger } from "../db/schema.ts";
import type { Env } from "../env.ts";
import { toProblem } from "../http/errors.ts";
import { takeCheckpoint } from "./checkpoint.ts";
import { lastArrivalBefore, matching } from "./conditions.ts";
import { CSV_HEADER, csvLine } from "./csv.ts";
import { sign } from "./signing.ts";

interface Row {
  n: number;
  token_id: string;
  seq: number;
  /** As it is stored, on one line. */
  json: string;
}

/** What an export holds. Entries that arrive while it is being sent are left out. */
interface Selection {
  firstLine: string;
  where: SQL | undefined;
  keeps?(row: Row): boolean;
}

/** Large, since a request gets only so many queries. */
const BATCH_ROWS = 4000;

/** JSON allows these, but some readers end a line at them, and a terminal acts on them. */
const UNSAFE_IN_A_LINE = /[\u007f-\u009f\u2028\u2029]/g;

const MEDIA_TYPES = { jsonl: "application/x-ndjson", csv: "text/csv" };

/** Oldest first, and read from D1 only as fast as the client takes it. */
export async function exportLedger(
  env: Env,
  caller: Token,
  { format, ...filters }: ExportQuery,
): Promise<Response> {
  const { token_id: _, until: __, ...gapMakers } = filters;
  const {
    firstLine,
    where,
    keeps = () => true,
  } = format === "jsonl" && Object.keys(gapMakers).length === 0
    ? await wholeChains(env, caller, filters)
    : {
        firstLine: format === "csv" ? CSV_HEADER : "",
        where: and(matching(caller, filters), lte(ledger.n, await lastArrival(env.DB))),
      };
  const lineOf = ({ json }: Row): string =>
    format === "csv" ? csvLine(JSON.parse(json)) : `${escapeUnits(json, UNSAFE_IN_A_LINE)}\n`;

  async function* text(): AsyncGenerator<string> {
    yield firstLine;
    try {
      for await (const rows of readRows(env.DB, where)) yield rows.filter(keeps).map(lineOf).join("");
    } catch (error) {
      // workerd ends a stream that failed just as it ends a whole one, so only the text can tell them apart.
      yield `${JSON.stringify(errorBody(toProblem(error)))}\n`;
    }
  }

  const pieces = text();
  const body = new ReadableStream<Uint8Array>({
    async pull(stream) {
      const piece = await pieces.next();
      if (piece.done) stream.close();
      else stream.enqueue(new TextEncoder().encode(piece.value));
    },
  });
  return new Response(body, {
    headers: {
      "content-type": `${MEDIA_TYPES[format]}; charset=utf-8`,
      "content-disposition": `attachment; filename="gatehouse-ledger.${format}"`,
    },
  });
}

/** A signed checkpoint, and the entries that it vouches for. */
async function wholeChains(env: Env, caller: Token, { token_id, until }: LedgerFilters): Promise<Selection> {
  const alreadyThere = await lastArrival(env.DB);
  const checkpoint = await takeCheckpoint(env, caller, { token_id, until });
  const chains = new Map(checkpoint.chains.map((chain) => [chain.token_id, chain]));
  const bound = until === undefined ? await lastArrival(env.DB) : lastArrivalBefore(until);
  return {
    firstLine: `${JSON.stringify(await sign(env.GATEHOUSE_SECRET_KEY, checkpoint))}\n`,
    where: and(matching(caller, { token_id }), lte(ledger.n, bound)),
    keeps({ n, token_id, seq }) {
      const { start, head } = chains.get(token_id) ?? {};
      // A row that was there before the heads were read, and is beyond them, is a forgery. It is shown, to be caught.
      const isDue = seq <= (head?.seq ?? 0) || (until === undefined && n <= alreadyThere);
      const isPruned = seq > 0 && seq <= (start?.seq ?? 0);
      return isDue && !isPruned;
    },
  };
}

async function* readRows(db: D1Database, where: SQL | undefined): AsyncGenerator<Row[]> {
  for (let reached = 0, limit = BATCH_ROWS; ; ) {
    const page = selectPage(ledger, { where: and(gt(ledger.n, reached), where), first: "oldest", limit });
    const rows = await drizzle(db).all<Row>(sql`
      SELECT n, body ->> 'token_id' AS token_id, body ->> 'seq' AS seq, json(body) AS json
      FROM (${page}) WHERE body IS NOT NULL ORDER BY n`);
    const last = rows.at(-1);
    if (last === undefined) return;
    yield rows;
    reached = last.n;
    // Rows that did not fit were read, and billed, for nothing. Where entries are long, fewer are asked for.
    limit = Math.min(BATCH_ROWS, 2 * rows.length);
  }
}

async function lastArrival(db: D1Database): Promise<number> {
  const row = await drizzle(db)
    .select({ n: max(ledger.n) })
    .from(ledger)
    .get();
  return row?.n ?? 0;
}
