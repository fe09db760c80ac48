import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { randomText } from "../../shared/ids.ts";
import { toNano } from "../../shared/money.ts";
import { toAnswer } from "../objects/answer.ts";
import { selectBodies } from "../objects/select.ts";
import { recordActions } from "./actions.ts";
import { admit } from "./admission.ts";
import { APPROVAL_LIFETIME_MS, decide, expireApprovals, redeem, requestApproval } from "./approvals.ts";
import { grantedSubjects } from "./grants.ts";
import { amountHeld, countHolds, HOLD_LIFETIME_MS, renewHold, takeHold } from "./holds.ts";
import { emptyOutbox, post } from "./outbox.ts";
import { recordForbidden, recordRefusal } from "./refusals.ts";
import { openRun, requireRun } from "./runs.ts";
import { charge, chargeLostHolds } from "./settlement.ts";
import { spentIn } from "./spend.ts";
import { openBooks } from "./storage.ts";

const NOON = Date.parse("2027-01-31T12:00:00Z");
const HOUR = 3_600_000;

/** The rules take the time as an argument, so they run here on a real Account's SQLite with a clock of our own. */
function withBooks(use) {
  const stub = env.ACCOUNTS.getByName(`tok_${randomText(8)}`);
  return runInDurableObject(stub, (account, { storage, id }) =>
    use(openBooks(storage, id.name), { account, storage }),
  );
}

function request({ limits, run_id = null, price = { input: 0, output: 10 }, ...demand } = {}) {
  return {
    limits: { budget_usd: 0.01, budget_period: "total", rpm: null, ...limits },
    attempt: { request_id: "req_a_b", run_id, model: "m", provider: "p", provider_model: "m", price },
    demand: { promptTokens: 100, choices: 1, outputTokens: 1000, negotiable: false, ...demand },
  };
}

const entriesOf = (books) => selectBodies(books, "SELECT body FROM outbox WHERE kind = 'entry' ORDER BY n");
const refusalOf = (work) => toAnswer(work).problem?.code;
const used = (usage) => ({ status: "ok", usage, estimated: false, firstTokenMs: 1 });

function spendAll(books, limits, now) {
  const hold = takeHold(books, admit(books, request({ limits }), now).holdId);
  charge(books, hold, used(hold.worstCase), now);
}

test("whatever is admitted, settled, renewed or lost, spend stays within each cap and equals the ledger", async () => {
  const price = fc.integer({ min: 0, max: 5_000_000 }).map((micro) => micro / 1e6);
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const operation = fc.oneof(
    fc.record({
      admit: fc.record({
        price: fc.record(
          { input: price, output: price, cached_input: price },
          { requiredKeys: ["input", "output"] },
        ),
        promptTokens: fc.integer({ min: 1, max: 3000 }),
        outputTokens: fc.integer({ min: 1, max: 8000 }),
        choices: fc.integer({ min: 1, max: 3 }),
        negotiable: fc.boolean(),
      }),
      inRun: fc.boolean(),
    }),
    fc.record({ settle: fc.nat(), prompt: share, cached: share, output: share, wildGuess: fc.boolean() }),
    fc.record({ renew: fc.nat() }),
    fc.record({ wait: fc.integer({ min: 0, max: HOLD_LIFETIME_MS }) }),
  );
  const [limits, runLimit] = [{ budget_usd: 0.1 }, 0.04];
  const seen = new Set();

  const property = fc.asyncProperty(fc.array(operation, { minLength: 20, maxLength: 80 }), (operations) =>
    withBooks((books) => {
      let now = NOON;
      const holdIds = [];
      const run = openRun(books, { workspace: "/w", sandboxed: false, max_cost_usd: runLimit }, now);
      for (const step of operations) {
        const holdId = holdIds[(step.settle ?? step.renew) % holdIds.length] ?? "none";
        if (step.admit) {
          const answer = toAnswer(() =>
            admit(books, request({ ...step.admit, limits, run_id: step.inRun ? run.id : null }), now),
          );
          if (answer.ok) holdIds.push(answer.value.holdId);
          else seen.add(answer.problem.code);
        }
        const hold = "settle" in step && takeHold(books, holdId);
        if (hold) {
          const prompt_tokens = Math.floor(hold.worstCase.prompt_tokens * step.prompt);
          const completion_tokens = Math.floor(
            hold.worstCase.completion_tokens * step.output * (step.wildGuess ? 5 : 1),
          );
          const usage = {
            prompt_tokens,
            completion_tokens,
            cached_tokens: Math.floor(prompt_tokens * step.cached),
          };
          charge(books, hold, { ...used(usage), estimated: step.wildGuess }, now);
        }
        if ("renew" in step) renewHold(books, holdId, now);
        now += step.wait ?? 0;
        chargeLostHolds(books, now);

        expect(spentIn(books, "total", now) + amountHeld(books)).toBeLessThanOrEqual(
          toNano(limits.budget_usd),
        );
        expect(requireRun(books, run.id).spent + amountHeld(books, run.id)).toBeLessThanOrEqual(
          toNano(runLimit),
        );
      }
      chargeLostHolds(books, now + HOLD_LIFETIME_MS);

      const calls = entriesOf(books).filter(({ kind }) => kind === "model_call");
      const total = (entries) => entries.reduce((sum, { cost_usd }) => sum + toNano(cost_usd), 0);
      for (const { status } of calls) seen.add(status);
      expect(countHolds(books)).toBe(0);
      expect(calls).toHaveLength(holdIds.length);
      expect(total(calls)).toBe(spentIn(books, "total", now));
      expect(total(calls.filter(({ run_id }) => run_id === run.id))).toBe(requireRun(books, run.id).spent);
    }),
  );

  await fc.assert(property, { seed: 20_270_131, numRuns: 80 });
  expect(seen).toEqual(new Set(["ok", "lost", "budget_held", "budget_exhausted"]));
});

describe("a budget resets in UTC", () => {
  test.each([
    ["daily", "2027-01-15T23:59:59.999Z", "2027-01-16T00:00:00Z"],
    ["monthly", "2027-12-31T23:59:59.999Z", "2028-01-01T00:00:00Z"],
  ])("%s", (budget_period, last, first) =>
    withBooks((books) => {
      const ask = (time, period = budget_period) =>
        toAnswer(() => admit(books, request({ limits: { budget_period: period } }), Date.parse(time)));
      spendAll(books, { budget_period }, Date.parse(last) - 20 * HOUR);

      expect(ask(last).problem.message).toContain(`resets at ${first.slice(0, 10)} 00:00 UTC`);
      expect(ask(first, "total").problem.code).toBe("budget_exhausted");
      expect(ask(first).ok).toBe(true);
    }),
  );
});

test("a rate limit slides", () =>
  withBooks((books) => {
    const ask = (seconds) =>
      toAnswer(() => admit(books, request({ limits: { rpm: 2, budget_usd: null } }), NOON + seconds * 1000));

    expect([0, 30, 59, 60, 61].map((seconds) => ask(seconds).problem?.retryAfterS)).toEqual([
      undefined,
      undefined,
      1,
      undefined,
      29,
    ]);
  }));

test("a hold lives two minutes from its last renewal, and a late settlement changes nothing", () =>
  withBooks(async (books, { account }) => {
    const { holdId } = admit(books, request(), NOON);
    renewHold(books, holdId, NOON + 60_000);
    chargeLostHolds(books, NOON + 179_999);
    expect(entriesOf(books)).toEqual([]);
    chargeLostHolds(books, NOON + 180_000);

    const late = await account.settle(
      holdId,
      used({ prompt_tokens: 1, cached_tokens: 0, completion_tokens: 1 }),
      [],
    );

    expect([late.ok, account.renew(holdId).ok]).toEqual([false, false]);
    expect(entriesOf(books)).toMatchObject([{ status: "lost", estimated: true, cost_usd: 0.01 }]);
    expect(account.balance("total")).toMatchObject({ spent_usd: 0.01, held_usd: 0 });
  }));

test("an approval expires if it is not decided, or not used, in a day", () =>
  withBooks((books) => {
    const ask = (command) => {
      const about = {
        run_id: null,
        action_id: "act_a_b",
        tool: "bash",
        arguments: { command },
        rule: "r",
        reason: "r",
      };
      return requestApproval(books, { about, call: {}, grantable: [] }, NOON).id;
    };
    const [ignored, approved] = [ask("one"), ask("two")];
    decide(books, approved, { decision: "approve", by: { id: "tok_a", name: "a" } }, NOON + HOUR);

    expireApprovals(books, NOON + APPROVAL_LIFETIME_MS);
    expect(
      refusalOf(() => decide(books, ignored, { decision: "approve", by: { id: "tok_a", name: "a" } }, NOON)),
    ).toBe("conflict");
    expect(entriesOf(books).map(({ status }) => status)).toEqual(["approved", "expired"]);
    expireApprovals(books, NOON + HOUR + APPROVAL_LIFETIME_MS);
    expect(redeem(books, approved, "key", NOON)).toMatchObject({
      status: "expired",
      state: "denied",
      tool_call: undefined,
    });
  }));

test("with no run, the scope run lasts an hour from the decision", () =>
  withBooks((books) => {
    const about = { run_id: null, action_id: "act_a_b", tool: "bash", arguments: {}, rule: "r", reason: "r" };
    const grantable = [{ subject: "npm test", covers: "run npm test" }];
    const { id } = requestApproval(books, { about, call: {}, grantable }, NOON - HOUR);
    decide(books, id, { decision: "approve", scope: "run", by: { id: "tok_a", name: "a" } }, NOON);

    expect(grantedSubjects(books, null, NOON + HOUR - 1)).toEqual(["npm test"]);
    expect(grantedSubjects(books, null, NOON + HOUR)).toEqual([]);
  }));

test("storage from a newer Gatehouse is refused", () =>
  withBooks((_, { storage }) => {
    storage.kv.put("version", 999);
    expect(() => openBooks(storage, undefined)).toThrow(/newer Gatehouse/);
  }));

test("a long parcel goes to D1 alone, since with others it might never be taken", async () => {
  const batches = [];
  const db = {
    prepare: () => ({ bind: (json) => batches.push(JSON.parse(json).length) }),
    batch: async () => [],
  };

  await withBooks((books) => {
    for (const length of [10, 10, 1_900_000, 10]) post(books, "entry", { text: "a".repeat(length) });
    return emptyOutbox(books, db);
  });

  expect(batches).toEqual([2, 1, 1]);
});

test("a flood of refusals leaves 100 entries a minute for each cause, and the last says so", () =>
  withBooks((books) => {
    const refuse = (code, now) => recordRefusal(books, request().attempt, { code, message: "No." }, now);
    for (let sent = 0; sent < 150; sent++) {
      refuse("rate_limited", NOON + sent);
      recordForbidden(books, "POST /v1/tokens", NOON + sent);
    }
    refuse("model_not_allowed", NOON + 150);
    refuse("rate_limited", NOON + 60_000);

    expect(entriesOf(books).slice(197)).toMatchObject([
      { change: "request.refused" },
      { error: { message: "No. Further such refusals in this minute are not recorded." } },
      { details: { note: expect.stringContaining("not recorded") } },
      { error: { code: "model_not_allowed" } },
      { error: { code: "rate_limited", message: "No." } },
    ]);
  }));

test("past 1,000 pending approvals a new question is denied, until one is decided or expires", () =>
  withBooks((books) => {
    const judged = (command, verdict = "ask") => ({
      call: { id: "c", type: "function", function: { name: "bash", arguments: "{}" } },
      arguments: { command },
      judgement: { verdict, capability: "bash", rule: "r", reason: "It asks.", lifts: "sandbox" },
      grantable: [],
      separateApprover: false,
      policy: { id: "standard", version: 1 },
      source: "model",
    });
    const propose = (...calls) => recordActions(books, { run_id: null, request_id: null }, calls, NOON);
    const [[first]] = Array.from({ length: 1000 }, (_, place) => propose(judged(`job ${place}`)));

    expect(propose(judged("ls", "allow"), judged("one more"), judged("pwd", "allow"))).toMatchObject([
      { state: "released" },
      { state: "denied", approval_id: undefined, lifts: "nothing", reason: expect.stringContaining("1,000") },
      { state: "skipped" },
    ]);
    expect(entriesOf(books).at(-2)).toMatchObject({ verdict: "deny", rule: "approvals.too_many" });
    expect(selectBodies(books, "SELECT body FROM notices")).toHaveLength(1000);
    expect(propose(judged("job 0"))).toMatchObject([{ state: "pending", approval_id: first.approval_id }]);

    decide(books, first.approval_id, { decision: "approve", by: { id: "tok_a", name: "a" } }, NOON);
    expect(["one more", "two more"].map((command) => propose(judged(command))[0].state)).toEqual([
      "pending",
      "denied",
    ]);
    expireApprovals(books, NOON + APPROVAL_LIFETIME_MS);
    expect(propose(judged("two more"))).toMatchObject([{ state: "pending" }]);
  }));
