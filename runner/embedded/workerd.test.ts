import { readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { unstable_readConfig } from "wrangler";
import { scratchFolder } from "../workspace/scratch.fixture.ts";
import { COMPATIBILITY, DURABLE_OBJECTS, startWorker } from "./workerd.ts";

test("the embedded Worker has the compatibility settings of the deployed one", () => {
  const { compatibility_date, compatibility_flags } = unstable_readConfig({ config: "wrangler.toml" });
  expect(COMPATIBILITY).toEqual({ date: compatibility_date, flags: compatibility_flags });
});

test("it has the same Durable Objects, each with SQLite", () => {
  const { durable_objects, migrations } = unstable_readConfig({ config: "wrangler.toml" });
  const withSqlite = migrations.flatMap(({ new_sqlite_classes = [] }) => new_sqlite_classes);
  const deployed = durable_objects.bindings.map(({ name, class_name }) => [
    name,
    { className: class_name, useSQLite: withSqlite.includes(class_name) },
  ]);
  expect(DURABLE_OBJECTS).toEqual(Object.fromEntries(deployed));
});

test("SQLite spills into the gateway's own folder, and what a kill left there is removed", async () => {
  const folder = scratchFolder({ "tmp/etilqs_left": "" });
  const secret = "s".repeat(32);
  const { database, stop } = await startWorker({ folder, port: 0, adminToken: secret, secretKey: secret });
  onTestFinished(stop);
  const spills = join(folder, "tmp");
  expect(readdirSync(spills)).toEqual([]);

  // A spill's file is unlinked at once, so only the folder's time shows it.
  utimesSync(spills, 0, 0);
  const rows =
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) SELECT i FROM n";
  await database.prepare(`SELECT count(DISTINCT hex(randomblob(2000))) FROM (${rows})`).run();
  expect(statSync(spills).mtimeMs).toBeGreaterThan(0);
});
