import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import type { WorkerOptions } from "miniflare";
import * as z from "zod";
import { LOOPBACK } from "../machine/loopback.ts";

const Result = z.object({ results: z.array(z.record(z.string(), z.unknown())) });
type Result = z.infer<typeof Result>;
const Answer = z.union([z.array(Result), z.object({ error: z.string() })]);

/** The database answered that it could not. After any other failure, the statements may have taken effect. */
export class SqlError extends Error {}

/** A small part of D1's interface. */
export interface Database {
  prepare(sql: string): Statement;
  /** All of them take effect, or none. */
  batch(statements: Statement[]): Promise<Result[]>;
}

export interface Statement {
  sql: string;
  values: unknown[];
  bind(...values: unknown[]): Statement;
  all(): Promise<Result>;
  run(): Promise<Result>;
  first(column: string): Promise<unknown>;
}

/** Digests are compared, so that the time taken says nothing of the secret. */
const SCRIPT = `
const digest = (text) => crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
export default {
  async fetch(request, { DB, SECRET }) {
    const [given, expected] = await Promise.all([request.headers.get("authorization") ?? "", SECRET].map(digest));
    if (!crypto.subtle.timingSafeEqual(given, expected))
      return Response.json({ error: "The secret is wrong." }, { status: 401 });
    try {
      const statements = await request.json();
      return Response.json(await DB.batch(statements.map(({ sql, values }) => DB.prepare(sql).bind(...values))));
    } catch (error) {
      return Response.json({ error: error.message }, { status: 500 });
    }
  },
};`;

export const SQL_WORKER = "sql";

/**
 * A Worker that runs SQL for whoever has the secret. Miniflare's `getD1Database` does the same, but starts a thread
 * and blocks on a request for each call, which is much of the cost of a start.
 */
export function sqlWorker(databaseId: string, secret: string): WorkerOptions {
  return {
    name: SQL_WORKER,
    modulesRoot: "/",
    modules: [{ type: "ESModule", path: "/sql.js", contents: SCRIPT }],
    bindings: { SECRET: secret },
    d1Databases: { DB: databaseId },
    unsafeDirectSockets: [{ host: LOOPBACK, port: 0 }],
    stripCfConnectingIp: false,
  };
}

/** The database behind the `sqlWorker` at this URL. */
export function databaseAt(url: URL, secret: string): Database {
  const batch: Database["batch"] = async (statements) => {
    const sent = request(url, { method: "POST", headers: { authorization: secret }, agent: false });
    const [response] = await once(sent.end(JSON.stringify(statements)), "response");
    const answer = Answer.parse(await json(response));
    if ("error" in answer) throw new SqlError(answer.error);
    return answer;
  };
  const prepare = (sql: string, values: unknown[] = []): Statement => {
    const all = async (): Promise<Result> => Result.parse((await batch([statement]))[0]);
    const statement: Statement = {
      sql,
      values,
      bind: (...bound) => prepare(sql, bound),
      all,
      run: all,
      first: async (column) => (await all()).results[0]?.[column] ?? null,
    };
    return statement;
  };
  return { prepare, batch };
}
