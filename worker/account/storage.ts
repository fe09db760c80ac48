import { GENESIS_HASH } from "../../shared/hash.ts";
import { migrateStorage } from "../objects/migrate.ts";
import { selectNumber } from "../objects/select.ts";

/** Step n takes an Account from version n to n + 1. Add steps; never edit a released one. */
const MIGRATIONS = [
  `CREATE TABLE account (token_id TEXT NOT NULL, revoked INTEGER NOT NULL, seq INTEGER NOT NULL, head TEXT NOT NULL, start_seq INTEGER NOT NULL, start_hash TEXT NOT NULL);
   CREATE TABLE outbox (n INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL);
   CREATE TABLE spend (period TEXT PRIMARY KEY, amount INTEGER NOT NULL) WITHOUT ROWID;
   CREATE TABLE holds (id TEXT PRIMARY KEY, amount INTEGER NOT NULL, expires_at INTEGER NOT NULL, lineage TEXT NOT NULL, body TEXT NOT NULL) WITHOUT ROWID;
   CREATE TABLE admissions (at INTEGER NOT NULL);
   CREATE TABLE runs (id TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;
   CREATE TABLE approvals (id TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, open_until INTEGER, body TEXT NOT NULL);
   CREATE INDEX approvals_fingerprint ON approvals (fingerprint);
   CREATE INDEX approvals_open ON approvals (open_until) WHERE open_until IS NOT NULL;
   CREATE TABLE grants (id TEXT PRIMARY KEY, run_id TEXT, subject TEXT NOT NULL, expires_at INTEGER, body TEXT NOT NULL);
   CREATE INDEX grants_run ON grants (run_id);
   CREATE TABLE executions (id TEXT PRIMARY KEY, give_up_at INTEGER, body TEXT NOT NULL);
   CREATE INDEX executions_open ON executions (give_up_at) WHERE give_up_at IS NOT NULL;
   CREATE TABLE passes (hash TEXT PRIMARY KEY, expires_at INTEGER NOT NULL, sealed TEXT NOT NULL) WITHOUT ROWID;`,
  `CREATE TABLE notices (n INTEGER PRIMARY KEY, body TEXT NOT NULL);
   CREATE TABLE warnings (key TEXT PRIMARY KEY) WITHOUT ROWID;`,
  "CREATE TABLE refusals (code TEXT PRIMARY KEY, minute INTEGER NOT NULL, count INTEGER NOT NULL) WITHOUT ROWID;",
];

/** One token's database. Every call on it is synchronous, so a rule's reads and writes cannot interleave. */
export interface Books {
  sql: SqlStorage;
  tokenId: string;
}

/** Brings the storage up to date. An Account learns its token's id from its name, once. */
export function openBooks(storage: DurableObjectStorage, name: string | undefined): Books {
  const { sql } = storage;
  const begin = (): unknown =>
    sql.exec("INSERT INTO account VALUES (?1, 0, 0, ?2, 0, ?2)", name, GENESIS_HASH);
  migrateStorage(storage, { noun: "Account", steps: MIGRATIONS, begin });
  return { sql, tokenId: sql.exec<{ token_id: string }>("SELECT token_id FROM account").one().token_id };
}

export function isRevoked(books: Books): boolean {
  return selectNumber(books, "SELECT revoked FROM account") === 1;
}

export function markRevoked({ sql }: Books): void {
  sql.exec("UPDATE account SET revoked = 1");
}
