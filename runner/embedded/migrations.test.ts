import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import { installation } from "../config/installation.ts";
import { databaseAt, sqlWorker } from "./database.ts";
import { migrate } from "./migrations.ts";

const FIRST = "CREATE TABLE a (x);\n--> statement-breakpoint\nINSERT INTO a VALUES ('1;2');\n";

async function setUp() {
  const folder = mkdtempSync(join(tmpdir(), "gatehouse-migrations-"));
  const miniflare = new Miniflare({ ...sqlWorker("test", "the secret"), cf: false });
  onTestFinished(() => miniflare.dispose().then(() => rmSync(folder, { recursive: true })));
  const url = await miniflare.unsafeGetDirectURL();
  const database = databaseAt(url, "the secret");
  writeFileSync(join(folder, "0000_first.sql"), FIRST);
  await migrate(database, folder);
  const column = async (sql) => (await database.prepare(sql).all()).results.flatMap(Object.values);
  return { folder, url, database, column };
}

test("each migration is applied once, and one that fails leaves nothing behind", async () => {
  const { folder, database, column } = await setUp();
  const second = join(folder, "0001_second.sql");
  writeFileSync(
    second,
    "INSERT INTO a VALUES ('3');--> statement-breakpoint\nINSERT INTO missing VALUES (1);",
  );
  await expect(migrate(database, folder)).rejects.toThrow(/0001_second\.sql failed and was undone.*missing/);
  expect(await column("SELECT x FROM a")).toEqual(["1;2"]);

  writeFileSync(second, "INSERT INTO a VALUES ('3');");
  await migrate(database, folder);
  expect(await column("SELECT x FROM a")).toEqual(["1;2", "3"]);
  expect(await column("SELECT name FROM d1_migrations ORDER BY id")).toEqual([
    "0000_first.sql",
    "0001_second.sql",
  ]);
});

test("a migration whose answer is lost is not said to be undone, and is not applied twice", async () => {
  const { folder, database, column } = await setUp();
  writeFileSync(join(folder, "0001_second.sql"), "INSERT INTO a VALUES ('3');");
  const batch = async (statements) => {
    const results = await database.batch(statements);
    if (statements[0].sql.startsWith("INSERT")) throw new Error("read ECONNRESET");
    return results;
  };
  await expect(migrate({ ...database, batch }, folder)).rejects.toThrow(/0001_second\.sql was cut short/);

  await migrate(database, folder);
  expect(await column("SELECT x FROM a")).toEqual(["1;2", "3"]);
});

test("a database that is ahead of the code is refused", async () => {
  const { folder, database } = await setUp();
  rmSync(join(folder, "0000_first.sql"));
  await expect(migrate(database, folder)).rejects.toThrow(/newer Gatehouse.*0000_first\.sql/);
});

test("no SQL is run without the secret", async () => {
  const { url, column } = await setUp();
  for (const secret of ["", "another secret"])
    await expect(databaseAt(url, secret).prepare("DELETE FROM a").run()).rejects.toThrow("secret is wrong");
  expect(await column("SELECT x FROM a")).toEqual(["1;2"]);
});

// `deploy` sends each file whole, and Cloudflare's splitter is known to cut a trigger's body, which works locally.
test("no statement in our migrations holds a semicolon before its end", () => {
  const statements = readdirSync(installation.migrations)
    .filter((name) => name.endsWith(".sql"))
    .flatMap((name) =>
      readFileSync(join(installation.migrations, name), "utf8").split("--> statement-breakpoint"),
    );

  expect(statements.length).toBeGreaterThan(0);
  expect(statements.filter((sql) => !/^[^;]+;\s*$/.test(sql))).toEqual([]);
});
