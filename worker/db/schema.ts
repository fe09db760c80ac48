import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Approval } from "../../shared/wire/approvals.ts";
import type { CapabilityDefinition } from "../../shared/wire/capabilities.ts";
import type { ChannelKind } from "../../shared/wire/channels.ts";
import type { Entry } from "../../shared/wire/ledger.ts";
import type { NewAlias, NewModel, Offer } from "../../shared/wire/models.ts";
import type { NewPolicy } from "../../shared/wire/policies.ts";
import type { Provider } from "../../shared/wire/providers.ts";
import type { Role, TokenSettings } from "../../shared/wire/tokens.ts";
import type { RunCopy } from "../../shared/wire/usage.ts";
import type { Webhook } from "../../shared/wire/webhooks.ts";

export const tokens = sqliteTable("tokens", {
  id: text().primaryKey(),
  /** SHA-256 of the secret, which is never stored. */
  hash: text().notNull().unique(),
  role: text().$type<Role>().notNull(),
  settings: text({ mode: "json" }).$type<TokenSettings>().notNull(),
  created_at: text().notNull(),
  revoked_at: text(),
});

export const providers = sqliteTable("providers", {
  id: text().primaryKey(),
  settings: text({ mode: "json" }).$type<Omit<Provider, "id" | "has_key" | "synced_at">>().notNull(),
  sealed_key: text(),
  /** The models that it listed at `synced_at`. */
  offers: text({ mode: "json" }).$type<Offer[]>(),
  synced_at: text(),
  created_at: text().notNull(),
});

export const models = sqliteTable("models", {
  id: text().primaryKey(),
  definition: text({ mode: "json" }).$type<NewModel | NewAlias>().notNull(),
  created_at: text().notNull(),
});

export const policies = sqliteTable("policies", {
  id: text().primaryKey(),
  /** Null once it is deleted. */
  definition: text({ mode: "json" }).$type<NewPolicy>(),
  version: integer().notNull(),
});

export const capabilities = sqliteTable("capabilities", {
  name: text().primaryKey(),
  /** Null where a built-in one keeps its own. */
  description: text(),
  enabled: integer({ mode: "boolean" }).notNull(),
  /** Null for a built-in one. */
  definition: text({ mode: "json" }).$type<CapabilityDefinition>(),
  sealed_secret: text(),
  /** An action is sent only under the revision that it was judged under. */
  revision: text().notNull(),
});

/** Each one's people and messages are in its Mailbox. */
export const channels = sqliteTable(
  "channels",
  {
    id: text().primaryKey(),
    kind: text().$type<ChannelKind>().notNull(),
    token_id: text().notNull(),
    base_url: text().notNull(),
    bot: text().notNull(),
    bot_id: text().notNull(),
    sealed_token: text().notNull(),
    /** Null where updates are polled for. */
    webhook: text({ mode: "json" }).$type<{ url: string; secret_hash: string }>(),
    created_at: text().notNull(),
  },
  (table) => [uniqueIndex("channels_bot").on(table.base_url, table.bot_id)],
);

export const webhooks = sqliteTable("webhooks", {
  id: text().primaryKey(),
  origin: text().notNull(),
  events: text({ mode: "json" }).$type<Webhook["events"]>().notNull(),
  token_id: text(),
  /** Its URL and its signing secret. */
  sealed_target: text().notNull(),
  created_at: text().notNull(),
});

/** Every column that a query filters on is computed from the hashed entry, so the two cannot disagree. */
export const ledger = sqliteTable(
  "ledger",
  {
    n: integer().primaryKey({ autoIncrement: true }),
    body: text({ mode: "json" }).$type<Entry>().notNull(),
    token_id: text().generatedAlwaysAs(field("token_id")),
    seq: integer().generatedAlwaysAs(field("seq")),
    ts: text().generatedAlwaysAs(field("ts")),
    kind: text().generatedAlwaysAs(field("kind")),
    run_id: text().generatedAlwaysAs(field("run_id")),
    model: text().generatedAlwaysAs(field("model")),
    status: text().generatedAlwaysAs(field("status")),
    verdict: text().generatedAlwaysAs(field("verdict")),
  },
  (table) => [
    uniqueIndex("ledger_chain").on(table.token_id, table.seq),
    index("ledger_token").on(table.token_id),
    index("ledger_kind").on(table.kind),
    // Every index costs a billed write, so an entry is only in those for the fields that it has.
    index("ledger_run").on(table.run_id).where(sql`run_id IS NOT NULL`),
    index("ledger_model").on(table.model).where(sql`model IS NOT NULL`),
    index("ledger_status").on(table.status).where(sql`status IS NOT NULL`),
    index("ledger_verdict").on(table.verdict).where(sql`verdict IS NOT NULL`),
  ],
);

/** Between which rows the entries of each hour lie. */
export const ledgerHours = sqliteTable(
  "ledger_hours",
  { hour: text().primaryKey(), first_n: integer().notNull(), last_n: integer().notNull() },
  (table) => [index("ledger_hours_last").on(table.last_n)],
);

/** Running totals, which outlive pruning. `rollups.ts` says what the scopes and periods are. */
export const usage = sqliteTable(
  "usage",
  {
    scope: text().notNull(),
    period: text().notNull(),
    model: text().notNull(),
    calls: integer().notNull(),
    unpriced_calls: integer().notNull(),
    /** In nano-dollars. */
    cost: integer().notNull(),
    prompt_tokens: integer().notNull(),
    cached_tokens: integer().notNull(),
    completion_tokens: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.scope, table.period, table.model] }),
    index("usage_period").on(table.period, table.scope),
  ],
);

/** Copies, for lists. Each Account holds the originals. */
export const runs = sqliteTable(
  "runs",
  {
    n: integer().primaryKey({ autoIncrement: true }),
    body: text({ mode: "json" }).$type<RunCopy>().notNull(),
    id: text().generatedAlwaysAs(field("id")),
    token_id: text().generatedAlwaysAs(field("token_id")),
    created_at: text().generatedAlwaysAs(field("created_at")),
  },
  (table) => [
    uniqueIndex("runs_id").on(table.id),
    index("runs_time").on(table.created_at),
    index("runs_token").on(table.token_id, table.created_at),
  ],
);

/** Copies, so that an approver can list across tokens. Each Account holds the originals and decides on them. */
export const approvals = sqliteTable(
  "approvals",
  {
    n: integer().primaryKey({ autoIncrement: true }),
    body: text({ mode: "json" }).$type<Approval>().notNull(),
    id: text().generatedAlwaysAs(field("id")),
    token_id: text().generatedAlwaysAs(field("token_id")),
    run_id: text().generatedAlwaysAs(field("run_id")),
    status: text().generatedAlwaysAs(field("status")),
  },
  (table) => [
    uniqueIndex("approvals_id").on(table.id),
    index("approvals_status").on(table.status),
    index("approvals_token").on(table.token_id),
    index("approvals_run").on(table.run_id),
  ],
);

function field(name: string): ReturnType<typeof sql.raw> {
  return sql.raw(`json_extract(body, '$.${name}')`);
}
