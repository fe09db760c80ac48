import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { randomText } from "../../shared/ids.ts";
import { toNano } from "../../shared/money.ts";
import { selectBodies } from "../objects/select.ts";
import { APPROVAL_LIFETIME_MS, decide, expireApprovals, requestApproval, withdraw } from "./approvals.ts";
import { warnIfLow, warnOfExhaustion } from "./budget-warnings.ts";
import { addSpend } from "./spend.ts";
import { openBooks } from "./storage.ts";

const NOON = Date.parse("2027-01-31T12:00:00Z");

/** What a real Account has queued after `work`, which brings its own clock. */
function noticesAfter(work) {
  return runInDurableObject(env.ACCOUNTS.getByName(`tok_${randomText(8)}`), (_, { storage, id }) => {
    const books = openBooks(storage, id.name);
    work(books);
    return selectBodies(books, "SELECT body FROM notices ORDER BY n");
  });
}

test("an approval that ends undecided is news once, and one that was decided and never used is none", async () => {
  const notices = await noticesAfter((books) => {
    const [, withdrawn, approved] = ["ignored", "withdrawn", "approved"].map((reason) => {
      const about = { run_id: null, action_id: "act_a_b", tool: "bash", arguments: { reason }, reason };
      return requestApproval(books, { about, call: {}, grantable: [] }, NOON).id;
    });
    decide(books, approved, { decision: "approve", by: { id: "tok_a", name: "a" } }, NOON);
    withdraw(books, withdrawn, "The policy has changed.", NOON);
    for (const days of [1, 2]) expireApprovals(books, NOON + days * APPROVAL_LIFETIME_MS);
  });

  expect(notices.slice(3).map(({ type, data }) => [type, data.reason, data.status])).toEqual([
    ["approval.decided", "approved", "approved"],
    ["approval.expired", "withdrawn", "expired"],
    ["approval.expired", "ignored", "expired"],
  ]);
});

test.each([
  ["daily", ["2027-02-01", "2027-02-02", "2027-02-03"]],
  ["monthly", ["2027-02-01", "2027-03-01"]],
  ["total", [undefined]],
])("a %s budget is warned of once in each period", async (budget_period, resets) => {
  const notices = await noticesAfter((books) => {
    for (const hours of [0, 1, 12, 13, 36]) {
      const now = NOON + hours * 3_600_000;
      addSpend(books, toNano(1), now);
      for (const warn of [warnIfLow, warnOfExhaustion]) warn(books, { budget_usd: 1, budget_period }, now);
    }
  });

  expect(
    notices.map(({ type, data }) => [data.threshold_percent ?? type, data.resets_at?.slice(0, 10)]),
  ).toEqual(resets.flatMap((day) => [80, 95, "budget.exhausted"].map((level) => [level, day])));
});
