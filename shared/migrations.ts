import journal from "../migrations/meta/_journal.json" with { type: "json" };
import { tooNew } from "./newer-format.ts";

/** The files of migrations/. drizzle-kit adds to its journal whenever it writes one. */
export const MIGRATIONS = journal.entries.map(({ tag }) => `${tag}.sql`);

/** D1's version is the migrations that it has had. One that this code lacks makes it a newer Gatehouse's. */
export function whyDatabaseTooNew(applied: string[], known = MIGRATIONS): string | undefined {
  const unknown = applied.find((name) => !known.includes(name));
  return unknown && tooNew("The gateway's database", `it has the migration ${unknown}`);
}
