import { once } from "node:events";
import { describe, expect, test, vi } from "vitest";
import { sendJson } from "../../runner/workflows/demo/scripted-model.ts";
import { CHAT, calling, chunk, hello, inRun, latch, sse, totalCost } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";

const gateway = useGateway();

/** A cent for each 1,000 tokens of output, and nothing for the prompt, so that a worst case is easy to state. */
const OUTPUT_ONLY = { input: 0, output: 10 };
const usageOf = (prompt_tokens, completion_tokens, more) => ({ prompt_tokens, completion_tokens, ...more });
const callsOf = (agent) => agent.ledger({ kind: "model_call" });
const settled = (agent) => vi.waitUntil(async () => (await agent.ok("GET /v1/me")).held_usd === 0, 30_000);

describe("holds", () => {
  test("of 20 calls at once on a budget that fits 2, only 2 reach the provider", async () => {
    const slow = latch();
    const model = await gateway.model(() => slow.opened, { price: OUTPUT_ONLY });
    const agent = await gateway.token({ budget_usd: 0.02 });
    const calls = Array.from({ length: 20 }, () => agent.send(CHAT, hello(model.id, { max_tokens: 1000 })));
    await vi.waitUntil(async () => (await agent.ledger({ status: "refused" })).length === 18, 30_000);
    const meanwhile = await agent.ok("GET /v1/me");

    slow.open({ content: "Hi", usage: usageOf(5, 1000) });
    const refused = (await Promise.all(calls)).filter(({ status }) => status !== 200);

    expect(model.requests).toHaveLength(2);
    expect(meanwhile).toMatchObject({ spent_usd: 0, held_usd: 0.02 });
    expect(refused).toHaveLength(18);
    for (const { status, headers, body } of refused) {
      expect([status, body.error.code, headers.get("retry-after")]).toEqual([429, "budget_held", "2"]);
      expect(body.error.message).toContain("$0.00 spent and $0.02 held");
    }
    expect(await agent.ok("GET /v1/me")).toMatchObject({ spent_usd: 0.02, held_usd: 0 });
    expect(await agent.send(CHAT, hello(model.id))).toMatchObject({
      status: 402,
      body: { error: { code: "budget_exhausted" } },
    });
  });

  const image = { type: "image_url", image_url: { url: `data:image/png;base64,${"A".repeat(400_000)}` } };
  test.each([
    ["every choice", { max_tokens: 1000, n: 3 }, OUTPUT_ONLY, [0.03, 0.03]],
    [
      "every byte of the prompt",
      { messages: [{ role: "user", content: "語".repeat(1000) }] },
      { input: 1, output: 0 },
      [0.003, 0.0035],
    ],
    [
      "an image by what it can cost, not by its size",
      { messages: [{ role: "user", content: [image] }] },
      { input: 1, output: 0 },
      [0.016, 0.017],
    ],
  ])("cover %s", async (_, request, price, [least, most]) => {
    const agent = await gateway.token();
    const model = await gateway.model(
      async () => ({ content: String((await agent.ok("GET /v1/me")).held_usd) }),
      { price },
    );

    const held = Number((await agent.ok(CHAT, hello(model.id, request))).choices[0].message.content);

    expect(held).toBeGreaterThanOrEqual(least);
    expect(held).toBeLessThanOrEqual(most);
  });
});

describe("the output cap that the provider is sent", () => {
  const long = [{ role: "user", content: "word ".repeat(4000) }];
  test.each([
    ["the client's", { max_tokens: 77 }, {}, {}, 77],
    ["the client's, under its newer name", { max_completion_tokens: 77, max_tokens: 9000 }, {}, {}, 77],
    ["the client's, lowered to the model's", { max_tokens: 9000 }, { max_output_tokens: 500 }, {}, 500],
    ["the model's", {}, { max_output_tokens: 500 }, {}, 500],
    ["at most 32,000", {}, { context_window: 1_000_000, max_output_tokens: 200_000 }, {}, 32_000],
    ["lowered to fit the balance", {}, {}, { budget_usd: 0.005 }, 500],
    ["lowered to fit the balance for every choice", { n: 2 }, {}, { budget_usd: 0.005 }, 250],
    [
      "lowered to fit the window",
      { messages: long },
      { context_window: 8000 },
      {},
      expect.toSatisfy((cap) => cap > 1000 && cap <= 3000),
    ],
  ])("is %s", async (_, request, settings, token, cap) => {
    const model = await gateway.model(() => ({ content: "Hi" }), { price: OUTPUT_ONLY, ...settings });

    await (await gateway.token(token)).ok(CHAT, hello(model.id, request));

    expect(model.requests[0].body.max_tokens).toEqual(cap);
    expect(model.requests[0].body.max_completion_tokens).toBeUndefined();
  });

  test("is never lowered behind the back of a client that set it", async () => {
    const model = await gateway.model(() => ({ content: "Hi" }), { price: OUTPUT_ONLY });
    const agent = await gateway.token({ budget_usd: 0.005 });

    expect((await agent.send(CHAT, hello(model.id, { max_tokens: 501 }))).status).toBe(402);
    expect((await agent.send(CHAT, hello(model.id, { max_tokens: 500 }))).status).toBe(200);
  });
});

describe("settlement", () => {
  test("charges cached tokens at their own price, and keeps the price on the entry", async () => {
    const price = { input: 1, output: 2, cached_input: 0.1 };
    const usage = usageOf(1000, 0, { prompt_tokens_details: { cached_tokens: 900 } });
    const model = await gateway.model(() => ({ content: "", usage }), { price });
    const agent = await gateway.token();

    const { headers } = await agent.send(CHAT, hello(model.id));
    await gateway.admin.ok("POST /v1/models", {
      id: model.id,
      context_window: 10,
      routes: [model.provider.route],
    });

    expect(headers.get("x-gatehouse-cost-usd")).toBe("0.000190000");
    expect(await callsOf(agent)).toMatchObject([
      { cached_tokens: 900, cost_usd: 0.00019, price, request_id: headers.get("x-request-id") },
    ]);
  });

  test("costs the same when the usage comes in a chunk that also has choices", async () => {
    const usage = usageOf(100, 50);
    const model = await gateway.model(({ body }, response) => {
      if (!body.stream) return { content: "Hi", usage };
      response.end(chunk({ content: "Hi" }, "stop", { usage }) + sse("[DONE]"));
    });
    const agent = await gateway.token();

    for (const stream of [false, true]) await (await agent.fetch(CHAT, hello(model.id, { stream }))).text();

    expect((await callsOf(agent)).map(({ cost_usd, estimated }) => [cost_usd, estimated])).toEqual([
      [0.0002, false],
      [0.0002, false],
    ]);
  });

  test("with no usage is an estimate, which says so and stays within the hold", async () => {
    const model = await gateway.model(() => ({ content: "word ".repeat(400), usage: null }), {
      price: OUTPUT_ONLY,
    });
    const agent = await gateway.token();

    const reply = await agent.ok(CHAT, hello(model.id));
    await agent.ok(CHAT, hello(model.id, { max_tokens: 100 }));

    expect(reply.gatehouse).toMatchObject({ estimated: true, cost_usd: 0.005 });
    expect(await callsOf(agent)).toMatchObject([
      { status: "ok", estimated: true, completion_tokens: 500 },
      { status: "ok", estimated: true, cost_usd: 0.001 },
    ]);
  });

  test.each([false, true])(
    "is waited for: a reply does not finish if it is refused (stream: %s)",
    async (stream) => {
      const agent = await gateway.token();
      const model = await gateway.model(async () => {
        await gateway.admin.ok(`DELETE /v1/tokens/${agent.id}`);
        return { content: "Hi" };
      });

      const answer = await (await agent.fetch(CHAT, hello(model.id, { stream }))).text();

      expect(answer).toContain("invalid_token");
      expect(answer).not.toContain('"finish_reason":"stop"');
    },
  );

  test("does not trust a count that came before the text", async () => {
    const early = chunk({ role: "assistant" }, null, { usage: usageOf(10, 0) });
    const model = await gateway.model(
      (_, response) => void response.end(early + chunk({ content: "word ".repeat(400) }, "stop")),
    );
    const agent = await gateway.token();

    await agent.ok(CHAT, hello(model.id));

    expect(await callsOf(agent)).toMatchObject([
      { prompt_tokens: 10, completion_tokens: 500, estimated: true },
    ]);
  });

  test("records in full a provider that reports more than was held", async () => {
    const model = await gateway.model(() => ({ content: "Hi", usage: usageOf(5, 9000) }), {
      price: OUTPUT_ONLY,
    });
    const agent = await gateway.token({ budget_usd: 0.01 });

    await agent.ok(CHAT, hello(model.id, { max_tokens: 10 }));

    expect((await agent.ok("GET /v1/me")).spent_usd).toBe(0.09);
  });

  test("of a model with no price is unknown, and a budget refuses it; a price of zero is a price", async () => {
    const [unpriced, free] = await Promise.all(
      [null, { input: 0, output: 0 }].map((price) => gateway.model(() => ({ content: "Hi" }), { price })),
    );
    const [budgeted, unlimited] = [await gateway.token({ budget_usd: 0 }), await gateway.token()];

    expect(await budgeted.send(CHAT, hello(unpriced.id))).toMatchObject({
      status: 400,
      body: { error: { code: "model_unpriced" } },
    });
    expect(unpriced.requests).toEqual([]);
    expect((await budgeted.ok(CHAT, hello(free.id))).gatehouse.cost_usd).toBe(0);
    expect((await unlimited.ok(CHAT, hello(unpriced.id))).gatehouse.cost_usd).toBeNull();
    expect(await callsOf(unlimited)).toMatchObject([{ cost_usd: null, price: null }]);
  });

  test.each([
    ["after three chunks", true, 3],
    ["before the first chunk", true, 0],
    ["while it waits for a whole reply", false, 0],
  ])(
    "of a client that leaves %s is one aborted estimate, and the provider is cancelled",
    async (_, stream, chunks) => {
      const [called, cancelled] = [latch(), latch()];
      const model = await gateway.model((_request, response) => {
        once(response, "close").then(cancelled.open);
        for (let sent = 0; sent < chunks; sent++) response.write(chunk({ content: "word " }));
        called.open();
      });
      const agent = await gateway.token({ budget_usd: 1 });
      const leaving = new AbortController();
      const call = agent.fetch(CHAT, hello(model.id, { stream }), { signal: leaving.signal });
      await (chunks > 0 ? (await call).body.getReader().read() : called.opened);

      leaving.abort();
      await Promise.allSettled([call, cancelled.opened]);
      await settled(agent);

      expect(await callsOf(agent)).toMatchObject([
        {
          status: "aborted",
          estimated: true,
          cost_usd: expect.toSatisfy((cost) => cost > 0 && cost < 0.001),
        },
      ]);
    },
  );
});

describe("a token's other limits", () => {
  test("a rate limit counts calls, not the attempts that they take", async () => {
    const model = await gateway.model((_, response) =>
      model.requests.length === 1 ? sendJson(response, {}, 503) : { content: "Hi" },
    );
    const agent = await gateway.token({ rpm: 2 });

    const answers = [];
    for (let call = 0; call < 3; call++) answers.push(await agent.send(CHAT, hello(model.id)));

    expect(answers.map(({ status }) => status)).toEqual([200, 200, 429]);
    expect(answers[2].body.error.code).toBe("rate_limited");
    expect(Number(answers[2].headers.get("retry-after"))).toBeGreaterThan(0);
  });

  test("an allowlist decides what is listed and what can be called, by id or by alias", async () => {
    const [allowed, other] = await Promise.all([1, 2].map(() => gateway.model(() => ({ content: "Hi" }))));
    await gateway.admin.ok("POST /v1/models", { id: "cheap", alias_of: allowed.id });
    const agent = await gateway.token({ models: [allowed.id] });

    expect((await agent.openai.models.list()).data.map(({ id }) => id)).toEqual([allowed.id, "cheap"]);
    expect((await agent.ok(CHAT, hello("cheap"))).model).toBe(allowed.id);
    expect(await agent.send(CHAT, hello(other.id))).toMatchObject({
      status: 403,
      body: { error: { code: "model_not_allowed" } },
    });
    expect(await callsOf(agent)).toMatchObject([
      { model: allowed.id },
      { model: other.id, status: "refused", cost_usd: 0 },
    ]);
  });

  test("revocation holds even where the token is still cached, and in mid-reply", async () => {
    const [called, revoked] = [latch(), latch()];
    const model = await gateway.model(() => {
      called.open();
      return revoked.opened;
    });
    const agent = await gateway.token();
    const inFlight = agent.send(CHAT, hello(model.id));
    await called.opened;

    await gateway.admin.ok(`DELETE /v1/tokens/${agent.id}`);
    // As another isolate would still see it.
    await gateway.worker.database
      .prepare("UPDATE tokens SET revoked_at = NULL WHERE id = ?")
      .bind(agent.id)
      .run();
    revoked.open(calling("read_file", { path: "a" }));

    const answers = [
      await inFlight,
      await agent.send(CHAT, hello(model.id)),
      await agent.send("GET /v1/ledger"),
    ];
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 401]);
    expect(await gateway.admin.ledger({ token_id: agent.id })).toMatchObject([
      { kind: "model_call", status: "ok" },
    ]);
  });

  test("a run's cost limit binds it and its children, but not the token's other calls", async () => {
    const model = await gateway.model(() => ({ content: "Hi", usage: usageOf(5, 1000) }), {
      price: OUTPUT_ONLY,
    });
    const agent = await gateway.token();
    const parent = await agent.ok("POST /v1/runs", { workspace: "/w", sandboxed: false, max_cost_usd: 0.02 });
    const child = await agent.ok("POST /v1/runs", {
      workspace: "/w",
      sandboxed: false,
      parent_id: parent.id,
      max_cost_usd: 5,
    });
    const statusIn = async (run) =>
      (await agent.send(CHAT, hello(model.id, { max_tokens: 1000 }), run && inRun(run))).status;

    const statuses = [];
    for (const run of [parent, child, child, parent, undefined]) statuses.push(await statusIn(run));

    expect(statuses).toEqual([200, 200, 402, 402, 200]);
    expect((await agent.ok(`GET /v1/runs/${parent.id}`)).cost_usd).toBe(0.02);
  });
});

test("200 calls at once, with disconnects and faults, end within the cap and equal to the ledger", async () => {
  const usage = usageOf(20, 100);
  const behaviours = {
    ok: () => ({ content: "word ".repeat(20), usage }),
    "no usage": () => ({ content: "word ".repeat(20), usage: null }),
    refuses: (response) => sendJson(response, { error: { message: "overloaded" } }, 503),
    "breaks off": (response) => void response.end(chunk({ content: "Half" })),
    resets: (response) => void response.socket.resetAndDestroy(),
    "is left": (response, call) =>
      void response.write(chunk({ content: "word" }), () => leavers[call].abort()),
  };
  const kinds = Object.keys(behaviours);
  const leavers = Array.from({ length: 200 }, () => new AbortController());
  const model = await gateway.model(({ body }, response) =>
    behaviours[kinds[body.seed % kinds.length]](response, body.seed),
  );
  const budget_usd = 0.012;
  const agent = await gateway.token({ budget_usd });

  const call = async ({ signal }, seed) => {
    const request = hello(model.id, {
      seed,
      max_tokens: 100,
      stream: Math.floor(seed / kinds.length) % 2 === 0,
    });
    for (let tries = 0; tries < 5; tries++) {
      if (!(await (await agent.fetch(CHAT, request, { signal })).text()).includes("budget_held")) return;
    }
  };
  await Promise.allSettled(leavers.map(call));
  await settled(agent);

  const entries = [];
  for (const status of ["ok", "failed", "aborted", "lost"]) entries.push(...(await agent.ledger({ status })));
  const { spent_usd } = await agent.ok("GET /v1/me");
  expect(spent_usd).toBeLessThanOrEqual(budget_usd);
  expect(totalCost(entries)).toBe(totalCost([{ cost_usd: spent_usd }]));
  expect(entries).toHaveLength(model.requests.length);
  expect(new Set(entries.map(({ status }) => status))).toEqual(new Set(["ok", "failed", "aborted"]));
  expect(await agent.ledger({ status: "refused" })).not.toEqual([]);
  expect(await gateway.admin.ok("POST /v1/ledger/flush")).toEqual({
    undelivered: 0,
    open_requests: 0,
    next_cursor: null,
  });
});
