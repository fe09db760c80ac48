import { MIGRATIONS, whyDatabaseTooNew } from "../../shared/migrations.ts";

/**
 * An upgrade migrates before it replaces the Worker, and a rollback replaces only the Worker. So a migration
 * says by this ending that the Workers before it can go on serving.
 */
const ADDITIVE = "_additive.sql";

/** Only a yes is remembered, so a warm isolate asks D1 nothing, and a migration takes effect at once. */
let isReady = false;

/** Why this Worker must not use the database, if it is older or newer than the Worker can work with. */
export async function databaseFault(db: D1Database): Promise<string | undefined> {
  if (isReady) return undefined;
  const applied = await appliedMigrations(db);
  const fault = whyDatabaseTooNew(applied.filter((name) => !name.endsWith(ADDITIVE))) ?? whyTooOld(applied);
  isReady = fault === undefined;
  return fault;
}

function whyTooOld(applied: string[]): string | undefined {
  const missing = MIGRATIONS.filter((name) => !applied.includes(name));
  if (missing.length === 0) return undefined;
  return `The database lacks the migration ${missing.join(" and ")}: run "wrangler d1 migrations apply DB --remote", or for wrangler dev --local.`;
}

async function appliedMigrations(db: D1Database): Promise<string[]> {
  if (!(await db.prepare("SELECT 1 FROM sqlite_master WHERE name = 'd1_migrations'").first())) return [];
  const { results } = await db.prepare("SELECT name FROM d1_migrations").all<{ name: string }>();
  return results.map(({ name }) => name);
}
