import { env } from "cloudflare:workers";
import { beforeAll, expect, test } from "vitest";
import { queryApprovals } from "../approvals/query.ts";
import { queryLedger } from "../ledger/query.ts";
import { queryRuns } from "../runs/query.ts";
import { deliver } from "./delivery.ts";
import { migrate } from "./migrated.fixture.ts";

const ADMIN = { role: "admin" };
const NOON = "2027-01-31T12:00:00.000Z";
const IDS = Array.from({ length: 20 }, (_, place) => `id_${place}`);

beforeAll(async () => {
  await migrate(env.DB);
  for (const [seq, id] of IDS.entries()) {
    const item = { id, seq, token_id: "tok_a", ts: NOON, created_at: NOON, text: "€".repeat(150_000) };
    const body = JSON.stringify(item);
    await deliver(
      env.DB,
      ["entry", "approval", "run"].map((kind) => ({ kind, body })),
    );
  }
});

test.each([
  ["entries", (query) => queryLedger(env.DB, ADMIN, query), IDS.toReversed()],
  ["a timeline", (query) => queryLedger(env.DB, ADMIN, query, "oldest"), IDS],
  ["approvals", (query) => queryApprovals(env.DB, ADMIN, query), IDS.toReversed()],
  ["runs", (query) => queryRuns(env.DB, ADMIN, query), IDS.toReversed()],
])("a page of %s ends once it has 4 MB, and its cursor leads to the rest", async (_, read, ids) => {
  const pagesFrom = async (cursor) => {
    const { data, next_cursor } = await read({ limit: 1000, cursor });
    return [data.map((item) => (item.run ?? item).id), ...(next_cursor ? await pagesFrom(next_cursor) : [])];
  };

  expect(await pagesFrom(undefined)).toEqual([ids.slice(0, 9), ids.slice(9, 18), ids.slice(18)]);
});
