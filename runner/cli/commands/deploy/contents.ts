import * as z from "zod";

/** Wrangler's own. */
export const MIGRATIONS_TABLE = "d1_migrations";
/** The hours of entries outlive pruning. */
export const HOURS_TABLE = "ledger_hours";
export const INSPECTED_TABLES = [MIGRATIONS_TABLE, HOURS_TABLE];

const Rows = z.array(z.object({ kind: z.enum(["table", "migration", "ledger"]), name: z.string() }));

/** What a deployment must know of a database that it finds. */
export interface Contents {
  /** Without those that SQLite and D1 keep for themselves. */
  tables: string[];
  migrations: string[];
  /** Whether it has ever had an entry. */
  hasLedger: boolean;
}

/** Lists the tables, and reads those of `INSPECTED_TABLES` that are given. It fails if one of those is missing. */
export function contentsQuery(tables: string[]): string {
  return [
    "SELECT 'table' AS kind, name FROM sqlite_master WHERE type = 'table'",
    tables.includes(MIGRATIONS_TABLE) && `SELECT 'migration', name FROM ${MIGRATIONS_TABLE}`,
    tables.includes(HOURS_TABLE) && `SELECT 'ledger', '' WHERE EXISTS (SELECT 1 FROM ${HOURS_TABLE})`,
  ]
    .filter(Boolean)
    .join(" UNION ALL ");
}

export function contentsFrom(answer: unknown[]): Contents {
  const rows = Rows.parse(answer);
  const namesOf = (kind: string): string[] => rows.filter((row) => row.kind === kind).map(({ name }) => name);
  return {
    tables: namesOf("table").filter((name) => !/^(sqlite_|_cf_)/.test(name)),
    migrations: namesOf("migration"),
    hasLedger: namesOf("ledger").length > 0,
  };
}
