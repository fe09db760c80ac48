import { once } from "node:events";
import { createInterface } from "node:readline";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inOrder } from "../../runner/workflows/demo/scripted-model.ts";
import { CHAT, calling, hello, inRun, totalCost } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { backfill } from "../support/history.ts";
import { clearOfMidnight } from "../support/midnight.ts";
import { newProject } from "../support/project.ts";

const gateway = useGateway();
const HI = () => ({ content: "Hi", usage: { prompt_tokens: 1000, completion_tokens: 500 } });
const RUN = { workspace: "/srv/shop", sandboxed: false };
const KEY = `sk-${"a1".repeat(15)}`;
const query = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

test("a run's timeline says what was done, who allowed it, and which of it is only the runner's word", async () => {
  const model = await gateway.model(() => calling("bash", { command: `deploy --key ${KEY}` }));
  const [agent, approver] = [
    await gateway.token(),
    await gateway.token({ role: "approver", name: "release desk" }),
  ];
  const run = await agent.ok("POST /v1/runs", RUN);
  const [{ approval_id, action_id }] = (await agent.ok(CHAT, hello(model.id), inRun(run))).gate.actions;
  await agent.send(`POST /v1/approvals/${approval_id}/decision`, { decision: "approve" });
  await approver.ok(`POST /v1/approvals/${approval_id}/decision`, {
    decision: "approve",
    note: `with ${KEY}`,
  });
  await agent.ok(`PATCH /v1/runs/${run.id}`, {
    results: [{ action_id, ok: true }],
    outcome: "unverified",
    reason: KEY,
  });

  const first = await agent.ok(`GET /v1/runs/${run.id}/timeline?limit=2`);
  const rest = await agent.ok(`GET /v1/runs/${run.id}/timeline?cursor=${first.next_cursor}`);

  expect([...first.data, ...rest.data]).toMatchObject([
    { kind: "run", witness: "runner", status: "opened" },
    { kind: "model_call", witness: "gateway" },
    { kind: "action", witness: "gateway", arguments: { command: "deploy --key [masked]" } },
    { kind: "approval", witness: "gateway", decided_by: approver.id, decided_by_name: "release desk" },
    { kind: "run", witness: "runner", outcome: "unverified" },
  ]);
  expect(JSON.stringify(await agent.ledger())).not.toContain(KEY);
  expect(await agent.ledger({ kind: "admin" })).toMatchObject([
    { change: "request.refused", target: `POST /v1/approvals/${approval_id}/decision` },
  ]);
});

test("prompts and replies are stored only for a token that opts in, masked and capped", async () => {
  const model = await gateway.model(() => ({ content: `The answer is ${KEY}` }));
  const [plain, opted] = [await gateway.token(), await gateway.token({ store_content: true })];
  const messages = ["The first question", "x".repeat(50_000), "The question"].map((content) => ({
    role: "user",
    content,
  }));

  for (const agent of [plain, opted])
    await (await agent.fetch(CHAT, { model: model.id, messages, stream: true })).text();

  expect(JSON.stringify(await plain.ledger())).not.toMatch(/question|answer/);
  const [{ content }] = await opted.ledger();
  expect(content).toMatchObject({ omitted_messages: 1, reply: "The answer is [masked]" });
  expect(content.prompt.at(-1)).toEqual({ role: "user", text: "The question" });
  expect(JSON.stringify(content).length).toBeLessThan(17_000);
});

test("paging neither skips nor repeats while entries arrive", async () => {
  const [model, agent] = [await gateway.model(HI), await gateway.token()];
  for (let call = 0; call < 10; call++) await agent.ok(CHAT, hello(model.id));

  const seen = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await agent.ok(`GET /v1/ledger?${query({ limit: 3, cursor: cursor || undefined })}`);
    seen.push(...page.data.map(({ seq }) => seq));
    cursor = page.next_cursor;
    await agent.ok(CHAT, hello(model.id));
  }

  expect(seen).toEqual([10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
});

test("for any range and grouping, usage is the sum of the entries, even of ones that came late", async () => {
  const agents = [await gateway.token({ owner: "ops" }), await gateway.token()];
  const opsApprover = await gateway.token({ role: "approver", owner: "ops" });
  const moment = fc
    .integer({ min: 0, max: 4 * 24 * 3 })
    .map((n) => new Date(Date.UTC(2020, 1, 27) + n * 1_200_000).toISOString());
  const entries = fc.sample(moment, { seed: 2, numRuns: 400 }).map((ts, seq) => ({
    ...{ id: `ent_${seq}`, token_id: agents[seq % 2].id, seq, ts, kind: "model_call", run_id: null },
    ...{ model: `old-${seq % 3}`, status: seq % 11 === 0 ? "refused" : "ok", cost_usd: (seq + 1) / 1e7 },
    ...{ prompt_tokens: seq, cached_tokens: 1, completion_tokens: 2 },
  }));
  await backfill(gateway, entries.slice(0, 250));
  await backfill(gateway, entries.slice(250));
  const keyOf = {
    model: ({ model }) => model,
    token: ({ token_id }) => token_id,
    day: ({ ts }) => ts.slice(0, 10),
  };
  const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
  const question = fc.record({
    since: maybe(moment),
    until: maybe(moment),
    model: maybe(fc.constant("old-1")),
    token_id: maybe(fc.constantFrom(...agents.map(({ id }) => id))),
  });
  const callers = [gateway.admin, agents[0], opsApprover];

  const property = fc.asyncProperty(
    question,
    fc.constantFrom("model", "token", "day"),
    fc.nat(2),
    async (filters, group_by, who) => {
      const { since = "0", until = "9", model, token_id } = filters;
      const wanted = entries
        .filter((entry) => since <= entry.ts && entry.ts < until && (model ?? entry.model) === entry.model)
        .filter(
          (entry) =>
            (token_id ?? entry.token_id) === entry.token_id && (who === 0 || entry.token_id === agents[0].id),
        );
      const calls = wanted.filter(({ status }) => status !== "refused");
      // The admin also sees the other tests' calls, which are all recent.
      const asked = {
        ...filters,
        until: filters.until ?? (who === 0 && !model && !token_id ? "2021-01-01" : undefined),
      };

      const rows = (await callers[who].ok(`GET /v1/usage?${query({ ...asked, group_by })}`)).data;
      const page = await callers[who].ledger(Object.fromEntries(query(asked)));

      expect(page.map(({ id }) => id)).toEqual(wanted.map(({ id }) => id));
      expect(rows.map(({ key }) => key).toSorted()).toEqual(
        [...new Set(calls.map(keyOf[group_by]))].toSorted(),
      );
      for (const row of rows) {
        const own = calls.filter((entry) => keyOf[group_by](entry) === row.key);
        expect(row).toMatchObject({
          calls: own.length,
          cached_tokens: own.length,
          completion_tokens: 2 * own.length,
        });
        expect(totalCost([row])).toBe(totalCost(own));
      }
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 120 });
});

test("runs are listed and grouped newest first, and an unknown cost is never zero", async () => {
  const [priced, unpriced] = [await gateway.model(HI), await gateway.model(HI, { price: null })];
  const [agent, other] = [await gateway.token({ name: "shop" }), await gateway.token()];
  await clearOfMidnight();
  const runs = [];
  for (const models of [[priced, priced], [unpriced], [priced, unpriced]]) {
    const run = await agent.ok("POST /v1/runs", RUN);
    for (const { id } of models) await agent.ok(CHAT, hello(id), inRun(run));
    runs.unshift(run.id);
  }
  await agent.ok(`PATCH /v1/runs/${runs[2]}`, { outcome: "failed" });
  const usage = async (filters, client = agent) => (await client.ok(`GET /v1/usage?${query(filters)}`)).data;

  expect(await usage({ group_by: "run" })).toMatchObject([
    { key: runs[0], name: "/srv/shop", calls: 2, cost_usd: 0.002, unpriced_calls: 1 },
    { key: runs[1], calls: 1, cost_usd: null },
    { key: runs[2], calls: 2, cost_usd: 0.004, prompt_tokens: 2000, completion_tokens: 1000 },
  ]);
  expect(await usage({ group_by: "token", since: "24h" })).toMatchObject([
    { key: agent.id, name: "shop", calls: 5 },
  ]);
  for (const group_by of ["model", "token", "day", "run"]) {
    expect(await usage({ group_by, run_id: runs[2] })).toMatchObject([{ calls: 2, cost_usd: 0.004 }]);
    expect(await usage({ group_by, run_id: runs[2] }, other)).toEqual([]);
    expect(await usage({ group_by, token_id: agent.id }, other)).toEqual([]);
  }
  const { next_cursor } = await agent.ok("GET /v1/runs?limit=2");
  expect(await agent.ok(`GET /v1/runs?cursor=${next_cursor}`)).toMatchObject({
    data: [{ id: runs[2], outcome: "failed", cost_usd: 0.004 }],
    next_cursor: null,
  });
});

describe("a time", () => {
  test.each([
    "2019-03-01T10:30:00Z",
    "2019-03-01T10:30",
    "2019-03-01 10:30:00",
    "2019-03-01T12:30:00+02:00",
    "2019-03-01T05:30:00-05:00",
  ])("may be written %s, even unescaped", async (since) => {
    const agent = await gateway.token();
    const at = (ts, seq) => ({ token_id: agent.id, seq, ts, kind: "admin" });
    await backfill(gateway, ["2019-03-01T10:29:59.999Z", "2019-03-01T10:30:00.000Z"].map(at));

    const page = await agent.ok(`GET /v1/ledger?since=${since.replace(" ", "%20")}&until=7d`);

    expect(page.data.map(({ seq }) => seq)).toEqual([1]);
  });

  test.each([
    ["ledger?since=2026-02-30", "since"],
    ["usage?until=24", "until"],
    ["ledger/export?since=2026-12-31T25:00", "since"],
    ["ledger?runid=a", "runid"],
    ["ledger?kind=admin&kind=run", "kind"],
    ["usage?group_by=week", "group_by"],
    ["ledger/export?format=xlsx", "format"],
  ])("or filter that makes no sense, as in %s, is a 400 that names it", async (path, param) => {
    expect(await gateway.admin.send(`GET /v1/${path}`)).toMatchObject({
      status: 400,
      body: { error: { param, message: expect.stringContaining(param) } },
    });
  });
});

test.each(["ledger", "usage", "runs", "approvals"])(
  "filtering %s by a token that does not exist finds nothing, and is no error",
  async (route) => {
    expect(await gateway.admin.ok(`GET /v1/${route}?token_id=shop`)).toMatchObject({ data: [] });
  },
);

test("an export takes the same filters, and a model's text stays text in the CSV", async () => {
  const [model, agent] = [
    await gateway.model(() => calling("=cmd|calc", { a: 1 })),
    await gateway.token({ policy: "observe" }),
  ];
  await agent.ok(CHAT, hello(model.id));
  const text = async (filters) => (await agent.fetch(`GET /v1/ledger/export?${filters}`)).text();

  const [header, row, ...rest] = (await text("format=csv&kind=action")).split("\r\n");

  expect(row.split(",")[header.split(",").indexOf("tool")]).toBe("'=cmd|calc");
  expect(rest).toEqual([""]);
  expect(JSON.parse(await text("kind=model_call"))).toEqual((await agent.ledger())[0]);
});

test("while D1 takes no entries they wait in the Account, and none is lost or counted twice", async () => {
  const [model, agent] = [await gateway.model(HI), await gateway.token()];
  const { database } = gateway.worker;
  await agent.ok(CHAT, hello(model.id));
  await agent.ledger();
  await database
    .prepare("CREATE TRIGGER full BEFORE INSERT ON ledger_hours BEGIN SELECT RAISE(ABORT, 'full'); END")
    .run();

  for (let call = 0; call < 3; call++) await agent.ok(CHAT, hello(model.id));
  const [firstLine] = (await (await agent.fetch("GET /v1/ledger/export")).text()).split("\n");
  await gateway.crash();
  await gateway.worker.database.prepare("DROP TRIGGER full").run();

  expect(JSON.parse(firstLine).checkpoint.chains).toMatchObject([{ head: { seq: 1 }, waiting: 3 }]);
  expect((await agent.ledger()).map(({ seq }) => seq)).toEqual([1, 2, 3, 4]);
  expect((await agent.ok("GET /v1/usage")).data).toMatchObject([{ calls: 4, cost_usd: 0.008 }]);
});

test("the commands print tables, and --follow shows each new entry once", async () => {
  const project = await newProject(gateway, inOrder(HI()), { token: { name: "shop" } });
  const call = () => project.agent.ok(CHAT, hello(project.model.id));
  await call();
  const following = project.gatehouse(["ledger", "--follow", "--json", "--since", "24h"]);
  const lines = createInterface(following.stdout);
  await once(lines, "line");

  const fortieth = new Promise((resolve) =>
    lines.on("line", (line) => JSON.parse(line).seq === 40 && resolve()),
  );
  await Promise.all(Array.from({ length: 39 }, call));
  await fortieth;
  following.kill("SIGINT");

  const { stdout, exitCode } = await following;
  expect(stdout.split("\n").map((line) => JSON.parse(line).seq)).toEqual(
    Array.from({ length: 40 }, (_, n) => n + 1),
  );
  expect(exitCode).toBe(0);
  expect((await project.gatehouse(["usage", "--by", "token"])).stdout).toMatch(
    /tok_\w+ +shop +40 +40,000 +0 +20,000 +\$0.08/,
  );
  expect((await project.gatehouse(["ledger", "--limit", "1"])).stdout).toMatch(
    /model_call +ok +\$0.002 +model-.*1,000 in, 500 out$/,
  );
});
