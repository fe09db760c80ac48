import { migrateStorage } from "../objects/migrate.ts";

/** Add steps; never edit a released one. */
const MIGRATIONS = [
  `CREATE TABLE people (chat_id TEXT PRIMARY KEY, body TEXT NOT NULL);
   CREATE TABLE pairings (id TEXT PRIMARY KEY, code_hash TEXT NOT NULL UNIQUE, open_until INTEGER NOT NULL, body TEXT NOT NULL);
   CREATE TABLE updates (id INTEGER PRIMARY KEY, at INTEGER NOT NULL);
   CREATE INDEX updates_at ON updates (at);
   CREATE TABLE messages (seq INTEGER PRIMARY KEY AUTOINCREMENT, chat_id TEXT NOT NULL, body TEXT NOT NULL);
   CREATE TABLE sendings (key TEXT PRIMARY KEY, at INTEGER NOT NULL, parts INTEGER NOT NULL, message_id TEXT NOT NULL) WITHOUT ROWID;
   CREATE INDEX sendings_at ON sendings (at);
   CREATE TABLE pauses (lane TEXT PRIMARY KEY, until INTEGER NOT NULL) WITHOUT ROWID;
   CREATE TABLE prompts (approval_id TEXT NOT NULL, chat_id TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (approval_id, chat_id));
   CREATE TABLE jobs (n INTEGER PRIMARY KEY AUTOINCREMENT, due_at INTEGER NOT NULL, tries INTEGER NOT NULL, body TEXT NOT NULL);`,
];

const TABLES = ["people", "pairings", "updates", "messages", "sendings", "pauses", "prompts", "jobs"];

/** One channel's database. */
export interface Shelves {
  sql: SqlStorage;
  channelId: string;
}

/** A Mailbox learns its channel's id from its name, once. */
export function openShelves(storage: DurableObjectStorage, name: string | undefined): Shelves {
  migrateStorage(storage, { noun: "Mailbox", steps: MIGRATIONS, begin: () => storage.kv.put("id", name) });
  return { sql: storage.sql, channelId: String(storage.kv.get("id")) };
}

export function emptyShelves({ sql }: Shelves): void {
  for (const table of TABLES) sql.exec(`DELETE FROM ${table}`);
}
