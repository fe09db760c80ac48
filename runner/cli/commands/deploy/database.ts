import { whyDatabaseTooNew } from "../../../../shared/migrations.ts";
import { UsageError } from "../../../config/errors.ts";
import { tell } from "../../../terminal/output.ts";
import type { Cloudflare } from "./cloudflare.ts";

/** Wrangler's own. */
const MIGRATIONS_TABLE = "d1_migrations";

/** Finds or creates the database, migrates it, and gives its id. A Worker and its database are never parted. */
export async function prepareDatabase(cloudflare: Cloudflare): Promise<string> {
  const { name } = cloudflare;
  tell(`Looking for the Worker and the D1 database ${name}.`);
  const found = await cloudflare.findDatabase();
  const secrets = await cloudflare.secretNames();
  const hasWorker = secrets !== undefined;
  if (hasWorker && found === undefined) {
    throw new UsageError(
      `There is a Worker named ${name} but no database of that name, so it is left alone. Choose another --name.`,
    );
  }
  const tables = found === undefined ? [] : await cloudflare.tableNames(found);
  if (found !== undefined && isAnotherApplication(tables, secrets)) {
    throw new UsageError(
      `The Worker or the database named ${name} is another application's, so it is left alone. Choose another --name.`,
    );
  }
  const tooNew =
    found &&
    tables.includes(MIGRATIONS_TABLE) &&
    whyDatabaseTooNew(await cloudflare.appliedMigrations(found));
  if (tooNew) throw new UsageError(tooNew);
  tell(found === undefined ? "Creating the database." : "Applying any new migrations.");
  const id = found ?? (await cloudflare.createDatabase());
  await cloudflare.migrate(id);
  // New Accounts would forget what was spent, and number their entries from 1, which D1 would drop as repeats.
  if (!hasWorker && found !== undefined && (await cloudflare.hasLedger(id))) {
    throw new UsageError(
      `The database ${name} has a ledger, but its Worker is gone, and the Accounts with it. Choose another --name.`,
    );
  }
  return id;
}

/** `secrets` are those of the Worker, if there is one. */
function isAnotherApplication(tables: string[], secrets: string[] | undefined): boolean {
  if (tables.some((name) => name !== MIGRATIONS_TABLE)) return !tables.includes("ledger_hours");
  return secrets !== undefined && !secrets.some((name) => name.startsWith("GATEHOUSE_"));
}
