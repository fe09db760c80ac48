import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { grant } from "../account/grants.ts";
import { openBooks } from "../account/storage.ts";
import { deliver } from "../db/delivery.ts";
import { migrate } from "../db/migrated.fixture.ts";
import { pageOfGrants } from "./grants.ts";

test("the grants of many tokens come in pages that each ask a hundred at most", async () => {
  await migrate(env.DB);
  const tokens = Array.from({ length: 101 }, (_, place) => `tok_${1000 + place}`);
  const widened = (token_id) => ({ id: `apr_${token_id}`, token_id, scope: "always" });
  await deliver(
    env.DB,
    tokens.map((id) => ({ kind: "approval", body: JSON.stringify(widened(id)) })),
  );
  for (const id of [tokens[0], tokens[100]]) {
    const grantable = ["a", "b"].map((subject) => ({ subject, covers: `${id} ${subject}` }));
    await runInDurableObject(env.ACCOUNTS.getByName(id), (_, { storage }) =>
      grant(openBooks(storage, id), widened(id), grantable, 0),
    );
  }
  const pagesFrom = async (cursor) => {
    const { data, next_cursor } = await pageOfGrants(env, { role: "admin" }, { limit: 1, cursor });
    return [
      [...data.map(({ covers }) => covers), next_cursor],
      ...(next_cursor ? await pagesFrom(next_cursor) : []),
    ];
  };

  expect(await pagesFrom(undefined)).toEqual([
    ["tok_1000 b", expect.stringMatching(/^grt_/)],
    ["tok_1000 a", "tok_1100"],
    ["tok_1100 b", expect.stringMatching(/^grt_/)],
    ["tok_1100 a", null],
  ]);
});
