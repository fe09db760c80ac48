import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { whyDatabaseTooNew } from "../../shared/migrations.ts";
import { messageOf, UsageError } from "../config/errors.ts";
import { type Database, SqlError, type Statement } from "./database.ts";

/** Wrangler's own table, so that either tool can carry on from the other. */
const CREATE_TABLE = `CREATE TABLE IF NOT EXISTS d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT UNIQUE,
  applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
)`;

const AppliedRows = z.array(z.object({ name: z.string() }));

/** Applies the folder's migrations that the database lacks, in order. Each is applied whole or not at all. */
export async function migrate(database: Database, folder: string): Promise<void> {
  const run = (...statements: string[]): Statement[] => statements.map((sql) => database.prepare(sql));
  const [, rows] = await database.batch(run(CREATE_TABLE, "SELECT name FROM d1_migrations"));
  const applied = AppliedRows.parse(rows?.results).map(({ name }) => name);
  const known = readdirSync(folder).filter((name) => name.endsWith(".sql"));

  const tooNew = whyDatabaseTooNew(applied, known);
  if (tooNew) throw new UsageError(tooNew);
  for (const name of known.filter((name) => !applied.includes(name)).sort()) {
    const statements = readFileSync(join(folder, name), "utf8").split("--> statement-breakpoint");
    const record = database.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name);
    try {
      await database.batch([...run(...statements.filter((sql) => sql.trim() !== "")), record]);
    } catch (error) {
      const fate = error instanceof SqlError ? "failed and was undone" : "was cut short";
      throw new Error(`The migration ${name} ${fate}: ${messageOf(error)}`, { cause: error });
    }
  }
}
