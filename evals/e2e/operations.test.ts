import { readdirSync, readFileSync } from "node:fs";
import { Miniflare } from "miniflare";
import { describe, expect, onTestFinished, test } from "vitest";
import { Api } from "../../runner/client/api.ts";
import { installation } from "../../runner/config/installation.ts";
import { flush } from "../../runner/embedded/backlog.ts";
import { migrate } from "../../runner/embedded/migrations.ts";
import { COMPATIBILITY } from "../../runner/embedded/workerd.ts";
import { ADMIN_TOKEN, useGateway } from "../support/gateway.ts";
import { newUser } from "../support/user.ts";

const SECRETS = { GATEHOUSE_ADMIN_TOKEN: ADMIN_TOKEN, GATEHOUSE_SECRET_KEY: "s".repeat(32) };

describe("a Worker that is not set up", () => {
  async function bareWorker(bindings) {
    const miniflare = new Miniflare({
      cf: false,
      modules: true,
      script: readFileSync(installation.workerBundle, "utf8"),
      compatibilityDate: COMPATIBILITY.date,
      d1Databases: ["DB"],
      bindings,
    });
    onTestFinished(() => miniflare.dispose());
    const get = async (path) => {
      const response = await fetch(new URL(path, await miniflare.ready));
      return { status: response.status, ...(await response.json()).error };
    };
    return { get, database: await miniflare.getD1Database("DB") };
  }

  test("names each secret that is missing or short", async () => {
    const { get } = await bareWorker({ GATEHOUSE_SECRET_KEY: "short" });

    expect(await get("/v1/models")).toMatchObject({
      status: 503,
      code: "not_configured",
      message: expect.stringMatching(/secret GATEHOUSE_ADMIN_TOKEN.*secret GATEHOUSE_SECRET_KEY/),
    });
  });

  test("names every file in migrations/ until it is applied, and then asks D1 no more", async () => {
    const { get, database } = await bareWorker(SECRETS);
    const files = readdirSync(installation.migrations).filter((name) => name.endsWith(".sql"));

    const { status, message } = await get("/health");
    expect([status, message.match(/\w+\.sql/g)]).toEqual([503, files.sort()]);
    await migrate(database, installation.migrations);
    expect((await get("/health")).status).toBe(200);
    await database.exec("DROP TABLE d1_migrations");
    expect((await get("/health")).status).toBe(200);
  });

  test("refuses a newer Gatehouse's database, unless what it has added is marked as additive", async () => {
    const { get, database } = await bareWorker(SECRETS);
    await migrate(database, installation.migrations);
    await database.exec("INSERT INTO d1_migrations (name) VALUES ('9999_later.sql')");

    expect(await get("/v1/models")).toMatchObject({
      status: 503,
      message: expect.stringMatching(/newer Gatehouse.*9999_later\.sql/),
    });
    await database.exec(
      "UPDATE d1_migrations SET name = '9999_later_additive.sql' WHERE name = '9999_later.sql'",
    );
    expect((await get("/health")).status).toBe(200);
  });
});

describe("with more tokens than one request should call", () => {
  const gateway = useGateway();

  test("a flush takes them in pages, and a list is filtered before any is called", async () => {
    await gateway.worker.database
      .prepare(`WITH RECURSIVE count(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < 501)
        INSERT INTO tokens (id, hash, role, settings, created_at)
        SELECT 'tok_' || n, n, 'agent', json_object('name', 'agent ' || n), '2026-01-01T00:00:00.000Z' FROM count`)
      .all();
    const ids = async (query) => (await gateway.admin.ok(`GET /v1/tokens?${query}`)).data.map(({ id }) => id);

    expect(await gateway.admin.ok("POST /v1/ledger/flush")).toMatchObject({ next_cursor: "tok_500" });
    expect(await flush(new Api({ url: gateway.url, token: ADMIN_TOKEN }))).toBe(true);
    expect(await ids("cursor=tok_499")).toEqual(["tok_500", "tok_501"]);
    expect(await ids("name=agent+7")).toEqual(["tok_7"]);
  }, 180_000);
});

describe("after D1 is restored to an earlier time", () => {
  const gateway = useGateway();

  test("verify shows the gap, until an admin prunes past it", async () => {
    const user = newUser();
    onTestFinished(user.close);
    const env = { GATEHOUSE_URL: gateway.url, GATEHOUSE_ADMIN_TOKEN: ADMIN_TOKEN };
    const ledger = (...args) => user.run(["ledger", ...args], { env });
    const addEntry = async () => {
      await gateway.admin.ok("POST /v1/policies", { id: "any" });
      await gateway.admin.ledger();
    };
    await addEntry();
    await addEntry();
    await gateway.worker.database.prepare("DELETE FROM ledger WHERE n > 1").all();
    await addEntry();
    expect(await ledger("verify")).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining("ent_admin_2 was removed"),
    });

    const [checkpoint] = (await ledger("export")).stdout.split("\n");
    await gateway.admin.ok("POST /v1/ledger/prune", checkpoint);

    expect((await ledger("verify")).exitCode).toBe(0);
  });
});
