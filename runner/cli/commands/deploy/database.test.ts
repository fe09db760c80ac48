import { Miniflare } from "miniflare";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { MIGRATIONS } from "../../../../shared/migrations.ts";
import { Cloudflare } from "./cloudflare.ts";
import { prepareDatabase } from "./database.ts";
import { WranglerError } from "./wrangler.ts";

const miniflare = new Miniflare({ cf: false, modules: true, script: "", d1Databases: ["DB"] });
const db = await miniflare.getD1Database("DB");
afterAll(() => miniflare.dispose());

const execute = (sql) =>
  db
    .prepare(sql)
    .all()
    .catch((error) => Promise.reject(new WranglerError(error.message)));

/** A scripted wrangler, whose account has a real D1 database named shop. With `secrets` it has a Worker too. */
async function account({ tables, secrets }) {
  const create = (table) => {
    onTestFinished(() => db.exec(`DROP TABLE IF EXISTS ${table}`));
    return db.exec(`CREATE TABLE IF NOT EXISTS ${table} (id INTEGER PRIMARY KEY AUTOINCREMENT, name)`);
  };
  for (const table of tables) await create(table);
  const changes = [];
  const answer = async (args) => {
    if (args[0] === "secret" && !secrets) throw new WranglerError('Worker "shop" not found');
    if (args[0] === "secret") return secrets.map((name) => ({ name }));
    if (args[1] === "list") return [{ name: "shop", uuid: "id" }];
    if (args[1] === "execute") return [await execute(args.at(-1).replace("--command=", ""))];
    changes.push(args[1]);
    return create("ledger_hours");
  };
  const run = async (args) => JSON.stringify(await answer(args));
  return { cloudflare: new Cloudflare({ outputFile: "", run }, "shop"), changes };
}

test.for([
  { what: "Worker and database", tables: ["d1_migrations", "orders"], secrets: ["PAYMENT_KEY"] },
  { what: "Worker, with an empty database", tables: [], secrets: [] },
  { what: "database", tables: ["orders"] },
])("another application's $what: nothing is changed", async (found) => {
  const { cloudflare, changes } = await account(found);

  await expect(prepareDatabase(cloudflare)).rejects.toThrow("Choose another --name");
  expect(changes).toEqual([]);
});

test.for([
  { when: "before the first migration", tables: ["d1_migrations"] },
  { when: "before the upload", tables: ["ledger_hours", "tokens"] },
  { when: "before the secrets", tables: ["ledger_hours", "tokens"], secrets: [] },
  { when: "with secrets but no migration", tables: [], secrets: ["GATEHOUSE_SECRET_KEY"] },
])("a deployment that stopped $when goes on", async (found) => {
  const { cloudflare, changes } = await account(found);

  expect(await prepareDatabase(cloudflare)).toEqual({ id: "id", secrets: found.secrets });
  expect(changes).toEqual(["migrations"]);
});

test.for([
  { applied: MIGRATIONS, expected: [] },
  { applied: MIGRATIONS.slice(0, -1), expected: ["migrations"] },
])("migrations are applied only if one is missing: $expected", async ({ applied, expected }) => {
  const { cloudflare, changes } = await account({ tables: ["d1_migrations", "ledger_hours"], secrets: [] });
  for (const name of applied) await execute(`INSERT INTO d1_migrations (name) VALUES ('${name}')`);

  await prepareDatabase(cloudflare);
  expect(changes).toEqual(expected);
});

test("a ledger with no Worker is refused, even with no record of migrations", async () => {
  const { cloudflare, changes } = await account({ tables: ["ledger_hours"] });
  await execute("INSERT INTO ledger_hours (name) VALUES ('an hour')");

  await expect(prepareDatabase(cloudflare)).rejects.toThrow("its Worker is gone");
  expect(changes).toEqual([]);
});

test("a newer Gatehouse's deployment is not replaced with this one", async () => {
  const { cloudflare, changes } = await account({ tables: ["d1_migrations", "ledger_hours"], secrets: [] });
  await db.exec("INSERT INTO d1_migrations (name) VALUES ('9999_later_additive.sql')");

  await expect(prepareDatabase(cloudflare)).rejects.toThrow(/newer Gatehouse.*9999_later_additive\.sql/);
  expect(changes).toEqual([]);
});
