import { MIGRATIONS, whyDatabaseTooNew } from "../../../../shared/migrations.ts";
import { UsageError } from "../../../config/errors.ts";
import { tell } from "../../../terminal/output.ts";
import type { Cloudflare } from "./cloudflare.ts";
import { type Contents, HOURS_TABLE, MIGRATIONS_TABLE } from "./contents.ts";

const EMPTY: Contents = { tables: [], migrations: [], hasLedger: false };

/**
 * Finds or creates the database, and migrates it. A Worker and its database are never parted.
 * Gives its id, and the names of the Worker's secrets if there is a Worker.
 */
export async function prepareDatabase(cloudflare: Cloudflare): Promise<{ id: string; secrets?: string[] }> {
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
  const { tables, migrations, hasLedger } =
    found === undefined ? EMPTY : await cloudflare.inspectDatabase(found);
  if (found !== undefined && isAnotherApplication(tables, secrets)) {
    throw new UsageError(
      `The Worker or the database named ${name} is another application's, so it is left alone. Choose another --name.`,
    );
  }
  const tooNew = whyDatabaseTooNew(migrations);
  if (tooNew) throw new UsageError(tooNew);
  // New Accounts would forget what was spent, and number their entries from 1, which D1 would drop as repeats.
  if (!hasWorker && hasLedger) {
    throw new UsageError(
      `The database ${name} has a ledger, but its Worker is gone, and the Accounts with it. Choose another --name.`,
    );
  }
  if (found === undefined) tell("Creating the database.");
  const id = found ?? (await cloudflare.createDatabase());
  if (MIGRATIONS.some((migration) => !migrations.includes(migration))) {
    tell("Applying the migrations that the database lacks.");
    await cloudflare.migrate(id);
  }
  return { id, secrets };
}

/** `secrets` are those of the Worker, if there is one. */
function isAnotherApplication(tables: string[], secrets: string[] | undefined): boolean {
  if (tables.some((name) => name !== MIGRATIONS_TABLE)) return !tables.includes(HOURS_TABLE);
  return secrets !== undefined && !secrets.some((name) => name.startsWith("GATEHOUSE_"));
}
