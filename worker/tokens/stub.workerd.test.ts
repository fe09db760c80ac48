import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { randomText } from "../../shared/ids.ts";
import { requestApproval } from "../account/approvals.ts";
import { openBooks } from "../account/storage.ts";
import { migrate } from "../db/migrated.fixture.ts";
import { accountOf } from "./accounts.ts";
import { lastingStub } from "./stub.ts";

test("a wait for an approver outlasts a restart of the Account, and so does the stub", async () => {
  await migrate(env.DB);
  const id = `tok_${randomText(8)}`;
  const inside = (use) => runInDurableObject(env.ACCOUNTS.getByName(id), (_, state) => use(state));
  const question = { about: { run_id: null, arguments: {}, reason: "" }, call: {}, grantable: [] };
  const approval = await inside(({ storage }) =>
    requestApproval(openBooks(storage, id), question, Date.now()),
  );
  const account = accountOf(env, id);

  const waiting = account.getApproval(approval.id, 30_000);
  await vi.waitUntil(async () => (await account.flush()).open_requests === 1, 20_000);
  await expect(inside((state) => state.abort("restarted"))).rejects.toThrow("restarted");
  await account.decide(approval.id, { decision: "deny", by: { id: "tok_admin", name: "admin" } });

  expect(await waiting).toMatchObject({ ok: true, value: { status: "denied" } });
});

test.each([
  ["isRevoked", { retryable: true }, 3],
  ["isRevoked", { overloaded: true }, 1],
  ["admit", { retryable: true }, 1],
])("%s, failing with %j, is tried %i times", async (name, marks, tries) => {
  const failing = vi.fn(() => Promise.reject(Object.assign(new Error("lost"), marks)));

  await expect(lastingStub(() => ({ [name]: failing }))[name]()).rejects.toThrow("lost");

  expect(failing).toHaveBeenCalledTimes(tries);
});
