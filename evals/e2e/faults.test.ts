import { once } from "node:events";
import { PassThrough } from "node:stream";
import { constants, createBrotliCompress, createGzip } from "node:zlib";
import { describe, expect, test } from "vitest";
import { CHAT, chunk, eventsOf, hello, latch, sse } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";

const gateway = useGateway();
const HEALTHY = () => ({ content: "Healthy" });
const KEY = "key-made-for-this-test";
const usage = { prompt_tokens: 10, completion_tokens: 5 };

const failing =
  (status, body = { error: { message: "no" } }, headers = {}) =>
  (_, response) =>
    void response.writeHead(status, headers).end(JSON.stringify(body));
const sending =
  (...events) =>
  (_, response) =>
    void response.end(events.join(""));
const silent = () => latch().opened;
const whole = (id, name, args) => ({ index: 0, id, type: "function", function: { name, arguments: args } });

/** A model whose routes lead to these scripts in turn, the first with `settings`, and an agent to call it. */
async function routesTo(scripts, settings = {}) {
  const providers = [];
  for (const [place, script] of scripts.entries())
    providers.push(await gateway.provider(script, { api_key: KEY, ...(place === 0 && settings) }));
  const model = await gateway.modelOn(providers.map(({ route }) => route));
  const agent = await gateway.token({ budget_usd: 5 });
  return {
    providers,
    agent,
    call: (more) => agent.send(CHAT, hello(model, more)),
    open: (more, init) => agent.fetch(CHAT, hello(model, { stream: true, ...more }), init),
    streamed: (more) => agent.openai.chat.completions.stream(hello(model, more)).finalChatCompletion(),
    attempts: async () =>
      (await agent.ledger({ kind: "model_call" })).map(({ provider, status }) => [
        providers.findIndex(({ id }) => id === provider),
        status,
      ]),
  };
}

describe("a reply", () => {
  test("that stops midway ends in an error event, and nothing else is tried", async () => {
    const { open, streamed, attempts } = await routesTo([sending(chunk({ content: "Half" })), HEALTHY]);

    expect(await eventsOf(await open())).toMatchObject([
      { choices: [{ delta: { content: "Half" } }] },
      { error: { code: "provider_error" } },
    ]);
    expect(await attempts()).toEqual([[0, "failed"]]);
    await expect(streamed()).rejects.toThrow(/stopped in mid-reply/);
  });

  test.each([
    ["identity", () => new PassThrough()],
    ["gzip", () => createGzip({ flush: constants.Z_SYNC_FLUSH })],
    ["br", () => createBrotliCompress({ flush: constants.BROTLI_OPERATION_FLUSH })],
  ])(
    "that comes in a burst is passed on to its last word before the provider goes on (%s)",
    async (encoding, encoder) => {
      const words = Array.from({ length: 1000 }, (_, n) => ` wörd${n}`);
      const heardAll = latch();
      const { open, attempts } = await routesTo([
        async (_, response) => {
          const body = encoder();
          body.pipe(response.writeHead(200, { "content-encoding": encoding }));
          for (const content of words) body.write(chunk({ content }));
          await heardAll.opened;
          body.end(chunk({}, "stop", { usage }));
          await once(response, "finish");
        },
      ]);

      let text = "";
      for await (const part of (await open()).body.pipeThrough(new TextDecoderStream())) {
        text += part;
        if (text.includes(words.at(-1))) heardAll.open();
      }

      expect(text.match(/ wörd\d+/g)).toEqual(words);
      expect(await attempts()).toEqual([[0, "ok"]]);
    },
  );

  test("with two whole calls at index 0 and finish stop comes out as OpenAI would send it", async () => {
    const calls = [whole("a", "read_file", '{"path":"a"}'), whole("b", "read_file", '{"path":"b"}')];
    const { open } = await routesTo([
      sending(...calls.map((call) => chunk({ tool_calls: [call] })), chunk({}, "stop")),
    ]);

    const choices = (await eventsOf(await open())).flatMap((event) => event.choices ?? []);

    expect(choices.flatMap(({ delta }) => delta.tool_calls ?? [])).toEqual([
      calls[0],
      { ...calls[1], index: 1 },
    ]);
    expect(choices.at(-1).finish_reason).toBe("tool_calls");
  });

  test.each([
    ["length", '{"path":"build/cache/ol'],
    ["length", '{"path":"build/cache/ol"}'],
    ["tool_calls", '{"path":"build/cache/ol'],
  ])(
    "with a call that the output limit cut (%s, %s) finishes as length, and releases nothing",
    async (finish, args) => {
      const { streamed, agent } = await routesTo([
        sending(chunk({ tool_calls: [whole("a", "read_file", args)] }), chunk({}, finish)),
      ]);

      const [choice] = (await streamed()).choices;

      expect([choice.finish_reason, choice.message.tool_calls]).toEqual(["length", undefined]);
      expect(await agent.ledger({ kind: "action" })).toMatchObject([
        { verdict: "deny", rule: "call.cut_off" },
      ]);
    },
  );

  test.each([true, false])(
    "that is whole before the socket breaks is a success, billed once (stream: %s)",
    async (stream) => {
      const body = stream
        ? chunk({ content: "Whole" }, "stop", { usage })
        : JSON.stringify({ choices: [{ message: { content: "Whole" }, finish_reason: "stop" }], usage });
      const { streamed, call, attempts } = await routesTo([
        (_, response) => void response.write(body, () => response.socket.destroy()),
      ]);

      const reply = stream ? await streamed() : (await call()).body;

      expect(reply).toMatchObject({
        choices: [{ message: { content: "Whole" } }],
        gatehouse: { estimated: false },
      });
      expect(await attempts()).toEqual([[0, "ok"]]);
    },
  );

  test("in the other form than was asked for is converted", async () => {
    const json = `\n\n${JSON.stringify({ choices: [{ message: { content: "Plain" } }], usage })}`;
    const { streamed } = await routesTo([sending(json)]);
    const { call } = await routesTo([
      sending(chunk({ content: "Str" }), chunk({ content: "eamed" }, "stop")),
    ]);

    expect((await streamed()).choices[0].message.content).toBe("Plain");
    expect((await call()).body.choices[0].message.content).toBe("Streamed");
  });

  test("cannot carry a call past the gate in another field", async () => {
    const smuggled = { name: "bash", arguments: '{"command":"reboot"}' };
    const { open, agent } = await routesTo([
      sending(chunk({ function_call: smuggled, toolCalls: [smuggled] }, "function_call")),
    ]);
    await gateway.admin.ok(`PATCH /v1/tokens/${agent.id}`, { policy: "unattended" });

    expect(await (await open()).text()).not.toContain("arguments");
    expect(await agent.ledger({ kind: "action" })).toMatchObject([{ tool: "bash", verdict: "deny" }]);
  });
});

describe("the next route answers when the first", () => {
  test.each([
    [
      "sends an error as its first event",
      sending(chunk({ role: "assistant" }), sse({ error: { message: "overloaded" } })),
    ],
    ["sends an error in a 200", sending('[{"error": {"code": 503, "message": "overloaded"}}]')],
    ["fails", failing(500)],
    ["limits the rate", failing(429, {}, { "retry-after": "5" })],
    ["rejects the key", failing(401)],
    ["lacks the model", failing(404)],
    ["has retired the model", failing(400, { error: { code: "model_decommissioned" } })],
    ["sends a web page", sending("<html>Welcome</html>")],
    [
      "breaks off in a tool call, which the client has not seen",
      sending(chunk({ tool_calls: [whole("a", "search", "{")] })),
    ],
    ["drops the connection", (_, response) => void response.socket.resetAndDestroy()],
    ["is silent", silent],
    [
      "sends only comments",
      (_, response) => void setInterval(() => response.write(": working\n\n"), 100).unref(),
    ],
  ])("%s, and both attempts are recorded", async (_, script) => {
    const { providers, open, attempts } = await routesTo([script, HEALTHY], { first_token_timeout_s: 2 });

    const response = await open();

    expect(response.headers.get("x-gatehouse-provider")).toBe(providers[1].id);
    expect(await response.text()).toContain("Healthy");
    expect(await attempts()).toEqual([
      [0, "failed"],
      [1, "ok"],
    ]);
  });
});

describe("retries", () => {
  test("wait as long as Retry-After says", async () => {
    const times = [];
    const { call } = await routesTo([
      (request, response) =>
        times.push(Date.now()) === 1
          ? failing(429, {}, { "retry-after": "1" })(request, response)
          : HEALTHY(),
    ]);

    expect((await call()).status).toBe(200);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
  });

  test("leave a long Retry-After to the client", async () => {
    const { call, attempts } = await routesTo([failing(429, {}, { "retry-after": "600" })]);

    const { status, headers } = await call();

    expect([status, headers.get("retry-after")]).toEqual([429, "600"]);
    expect(await attempts()).toHaveLength(1);
  });

  test("stop after three rounds, cost nothing, and tell the SDK not to add its own", async () => {
    const { call, attempts, agent, providers } = await routesTo([failing(500), failing(401)]);

    const { status, headers, body } = await call();

    expect([status, headers.get("x-should-retry")]).toEqual([502, "false"]);
    for (const { id } of providers) expect(body.error.message).toContain(id);
    expect((await attempts()).map(([route]) => route)).toEqual([0, 1, 0, 0]);
    expect((await agent.ok("GET /v1/me")).spent_usd).toBe(0);
  });

  test("skip a route that keeps failing, unless nothing else works", async () => {
    let second = HEALTHY;
    const { call, providers } = await routesTo([failing(401), (...args) => second(...args)]);

    for (let calls = 0; calls < 5; calls++) await call();
    expect(providers[0].requests).toHaveLength(3);
    second = failing(404);
    await call();
    expect(providers[0].requests).toHaveLength(4);
  });

  test.each([
    [401, { error: { message: `Incorrect API key provided: ${KEY}` } }, /rejected the gateway's key/],
    [402, { error: { message: "Insufficient Balance" } }, /no balance/],
    [429, { error: { code: "1113", message: "Please recharge" } }, /no balance/],
    [429, { errors: [{ code: 3036, message: "Daily free allocation used" }] }, /no balance/],
    [403, { error: { message: `${KEY} may not use this model` } }, /\[masked\] may not use/],
  ])("are not made after %i %j, and the key is in no message", async (status, body, message) => {
    const { call, providers, agent } = await routesTo([failing(status, body)]);

    const answer = await call();

    expect(answer).toMatchObject({
      status: 502,
      body: { error: { code: "provider_error", message: expect.stringMatching(message) } },
    });
    expect(answer.body.error.message).toContain(providers[0].id);
    expect(providers[0].requests).toHaveLength(1);
    expect(JSON.stringify([answer.body, await agent.ledger()])).not.toContain(KEY);
  });

  test("are not made of a request that the provider finds wrong", async () => {
    const { call, attempts } = await routesTo([
      failing(400, { error: { message: "top_k is too big" } }),
      HEALTHY,
    ]);

    expect(await call()).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining("top_k is too big") } },
    });
    expect(await attempts()).toEqual([[0, "failed"]]);
  });
});

describe("a later route", () => {
  const withRoutes = async (scripts, changes, token) => {
    const providers = await Promise.all(scripts.map((script) => gateway.provider(script)));
    const model = await gateway.modelOn(
      providers.map(({ route }, place) => ({ ...route, ...changes[place] })),
    );
    const { status } = await (await gateway.token(token)).send(CHAT, hello(model));
    return { status, calls: providers.map(({ requests }) => requests.length) };
  };

  test("that the budget can cover is used when the first is too dear", async () => {
    const prices = [{}, { price: undefined }, { price: { input: 0, output: 0 } }];
    expect(await withRoutes([HEALTHY, HEALTHY, HEALTHY], prices, { budget_usd: 0 })).toEqual({
      status: 200,
      calls: [0, 0, 1],
    });
  });

  test("is not tried after a failure unless the budget can cover it too", async () => {
    const prices = [{ price: { input: 0, output: 0 } }, {}];
    expect(await withRoutes([failing(404, {}), HEALTHY], prices, { budget_usd: 0 })).toEqual({
      status: 502,
      calls: [1, 0],
    });
  });

  test("is tried after an overflow only if its window is larger", async () => {
    const overflow = failing(400, { error: { code: "context_length_exceeded" } });
    const windows = [{ context_window: 4096 }, { context_window: 4096 }, {}];
    expect(await withRoutes([overflow, HEALTHY, HEALTHY], windows)).toEqual({
      status: 200,
      calls: [1, 0, 1],
    });
  });
});

test.each([
  [
    "says what it used",
    sending(chunk({}, "insufficient_system_resource", { usage })),
    { ...usage, estimated: false },
  ],
  ["is cut off in its JSON", sending('{"choices": [{"message": {"content": "Half'), { estimated: true }],
])("a failed attempt that %s is charged", async (_, script, charged) => {
  const { call, agent } = await routesTo([script, HEALTHY]);

  await call();

  expect((await agent.ledger())[0]).toMatchObject({
    status: "failed",
    ...charged,
    cost_usd: expect.toSatisfy((cost) => cost > 0),
  });
});

test.each([
  [
    { code: "tool_use_failed", failed_generation: "Invalid API key; insufficient funds; prompt is too long" },
    502,
    3,
  ],
  [{ message: "The schema of get_rate_limit is wrong" }, 400, 1],
])(
  "an error is not taken for another because of the text that it quotes (%#)",
  async (error, status, tries) => {
    const { call, attempts } = await routesTo([failing(400, { error })]);

    expect((await call()).status).toBe(status);
    expect(await attempts()).toHaveLength(tries);
  },
);

test("empty chunks do not keep a stalled reply open", async () => {
  const pinging = (_, response) => {
    response.write(chunk({ content: "Half" }));
    setInterval(() => response.write(chunk({ content: "" })), 50).unref();
  };
  const { open } = await routesTo([pinging], { idle_timeout_s: 0.5 });

  expect((await eventsOf(await open())).at(-1).error.code).toBe("provider_timeout");
});

test("a redirect takes the key nowhere", async () => {
  const elsewhere = await gateway.provider(HEALTHY);
  const { call } = await routesTo([failing(307, {}, { location: `${elsewhere.baseUrl}/chat/completions` })]);

  expect(await call()).toMatchObject({
    status: 502,
    body: { error: { message: expect.stringContaining("redirect") } },
  });
  expect(elsewhere.requests).toEqual([]);
});

test("a provider that is too slow is a 504 before the reply, and an error event during it", async () => {
  const never = await routesTo([silent], { first_token_timeout_s: 0.2 });
  const stalls = await routesTo([(_, response) => void response.write(chunk({ content: "Half" }))], {
    idle_timeout_s: 0.2,
  });

  expect(await never.call({ stream: true })).toMatchObject({
    status: 504,
    body: { error: { code: "provider_timeout" } },
  });
  expect((await eventsOf(await stalls.open())).at(-1).error).toMatchObject({
    code: "provider_timeout",
    message: expect.stringContaining("idle_timeout_s"),
  });
});

test("a whole reply that stalls midway is a timeout too, and is not waited for again", async () => {
  const stalling = (_, response) => void response.write('{"choices": [');
  const { call, attempts } = await routesTo([stalling], { first_token_timeout_s: 0.2 });

  expect(await call()).toMatchObject({ status: 504, body: { error: { code: "provider_timeout" } } });
  expect(await attempts()).toEqual([[0, "failed"]]);
});

describe("where Cloudflare answers in the provider's place", () => {
  const edge = (status, code) => (_, response) =>
    void response.writeHead(status, { server: "cloudflare" }).end(`error code: ${code}`);

  test("a timeout is not tried again, and is charged, since the provider has the prompt", async () => {
    const { call, agent } = await routesTo([edge(524, 524)]);

    expect(await call()).toMatchObject({ status: 504, body: { error: { code: "provider_timeout" } } });
    const entries = await agent.ledger({ kind: "model_call" });
    expect(entries).toMatchObject([{ status: "failed", estimated: true }]);
    expect(entries[0].cost_usd).toBeGreaterThan(0);
  });

  test("its refusal to call an IP address is named", async () => {
    const { call } = await routesTo([edge(403, 1003)]);

    expect((await call()).body.error.message).toContain("give the host a name");
  });
});

describe("a context overflow is context_length_exceeded", () => {
  const error = (message, more) => ({ error: { message, ...more } });
  test.each([
    [
      "llama.cpp",
      failing(400, error("request (9000 tokens) is too big", { type: "exceed_context_size_error" })),
    ],
    [
      "vLLM",
      failing(400, { object: "error", message: "This model's maximum context length is 4096 tokens." }),
    ],
    [
      "OpenRouter, in a 200",
      sending(sse(error("This endpoint's maximum context length is 4096 tokens.", { code: 400 }))),
    ],
    [
      "Workers AI",
      failing(413, {
        success: false,
        errors: [{ code: 5021, message: "exceeded this model context window limit" }],
      }),
    ],
    ["Groq", failing(400, error("Please reduce the length", { code: "context_length_exceeded" }))],
    ["Together", failing(400, error("The input is longer than the model's context length"))],
    ["Fireworks", failing(400, { error: "The prompt is too long: 9000" })],
    ["Moonshot", failing(400, error("Your request exceeded model token limit: 8192"))],
    ["Moonshot, in other words", failing(400, error("Input token length too long"))],
    [
      "Mistral",
      failing(400, {
        message: "Prompt contains 9000 tokens, too large for model with 8192 maximum context length",
      }),
    ],
    ["Z.ai", failing(400, error("-", { code: "1261" }))],
    ["Z.ai, as a finish reason", sending(chunk({}, "model_context_window_exceeded"))],
    [
      "Gemini",
      failing(400, [error("The input token count (9000) exceeds the maximum number of tokens allowed")]),
    ],
  ])("from %s", async (_, script) => {
    const { call, attempts } = await routesTo([script]);

    expect(await call({ stream: true })).toMatchObject({
      status: 400,
      body: { error: { code: "context_length_exceeded" } },
    });
    expect(await attempts()).toHaveLength(1);
  });

  test("from Ollama, which would silently drop messages, before it is called", async () => {
    const { call, providers } = await routesTo([HEALTHY], { dialect: "ollama" });

    const answer = await call({ messages: [{ role: "user", content: "word ".repeat(40_000) }] });

    expect(answer.body.error.code).toBe("context_length_exceeded");
    expect(providers[0].requests).toEqual([]);
  });

  test("but Groq's 413 is a rate limit", async () => {
    const { call } = await routesTo([
      failing(413, error("Request too large on tokens per minute", { code: "rate_limit_exceeded" })),
    ]);
    expect(await call()).toMatchObject({ status: 429, body: { error: { code: "rate_limited" } } });
  });
});

describe("an endless reply", () => {
  /** Writes for as long as the gateway reads, and says when it has stopped reading or hung up. */
  function endless(piece) {
    const flow = { bytes: 0, closed: latch(), blocked: latch() };
    const script = async (_, response) => {
      const closed = once(response, "close").then(flow.closed.open);
      while (!response.destroyed) {
        flow.bytes += piece.length;
        if (response.write(piece)) continue;
        const stuck = setTimeout(flow.blocked.open, 2000);
        await Promise.race([new Promise((resolve) => response.once("drain", resolve)), closed]);
        clearTimeout(stuck);
      }
    };
    return { flow, script };
  }
  const text = "x".repeat(16_000);

  test("is read no faster than the client reads", async () => {
    const { flow, script } = endless(chunk({ content: text }));
    const { open } = await routesTo([script]);
    const response = await open();

    await Promise.race([flow.blocked.opened, flow.closed.opened]);

    // Sockets' buffers hold some megabytes. Without back pressure it would flow to the limit, of over 100.
    expect(flow.bytes).toBeLessThan(64e6);
    await response.body.cancel();
    await flow.closed.opened;
  });

  test.each([
    ["of text that is not streamed", chunk({ content: text }), false],
    [
      "of a tool call's arguments",
      chunk({ tool_calls: [{ index: 0, function: { arguments: text } }] }),
      true,
    ],
    ["of one line", `data: ${text}`, true],
  ])("%s is cut off, and not asked for again", async (_, piece, stream) => {
    const { flow, script } = endless(piece);
    const { open, attempts } = await routesTo([script]);

    expect(await (await open({ stream })).text()).toContain("provider_error");
    await flow.closed.opened;
    expect(await attempts()).toEqual([[0, "failed"]]);
  });
});

describe("a bad request costs nothing and reaches no provider", () => {
  const nested = (depth) => JSON.parse(`${"[".repeat(depth)}${"]".repeat(depth)}`);
  test.each([
    [{ max_tokens: -1 }, 400, "max_tokens"],
    [{ max_completion_tokens: 1.5 }, 400, "max_completion_tokens"],
    [{ n: 0 }, 400, "n"],
    [{ stream: "yes" }, 400, "stream"],
    [{ temperature: "hot" }, 400, "temperature"],
    [{ messages: [] }, 400, "messages"],
    [{ messages: "Hello" }, 400, "messages"],
    [{ messages: [{ role: "user", content: 5 }] }, 400, "messages[0].content"],
    [{ messages: [{ content: "Hello" }] }, 400, "messages[0].role"],
    [{ tools: [{ type: "function" }] }, 400, "tools[0].function"],
    [{ model: undefined }, 400, "model"],
    [{ model: "nonesuch" }, 404, "model"],
    [{ functions: [{ name: "bash" }] }, 400, "functions"],
    [{ n_predict: -1 }, 400, "n_predict"],
    [{ Model: "a/dearer-model" }, 400, "Model"],
    [{ "max_to\u212aen\u017f": 99_999 }, 400, "max_to\u212aen\u017f"],
    [{ stop: 5 }, 400, "stop"],
    [{ models: ["a/dearer-model"] }, 400, "models"],
    [{ extra: nested(200) }, 400, null],
    [{ extra: Array(300_000).fill([]) }, 413, null],
    [{ messages: Array(600_000).fill(1) }, 413, null],
    [{ extra: "x".repeat(21 * 1024 * 1024) }, 413, null],
  ])("case %#", async (change, status, param) => {
    const { call, providers, agent } = await routesTo([HEALTHY]);

    expect(await call(change)).toMatchObject({ status, body: { error: { param } } });
    expect(providers[0].requests).toEqual([]);
    expect(await agent.ok("GET /v1/me")).toMatchObject({ spent_usd: 0, held_usd: 0 });
  });

  test("and a client that is still sending hears why", async () => {
    const big = "x".repeat(30 * 1024 * 1024);
    const withNoLength = { body: new Blob([big]).stream(), duplex: "half" };

    expect((await (await gateway.token()).send(CHAT, undefined, withNoLength)).status).toBe(413);
    expect((await gateway.as("unknown").send(CHAT, big)).status).toBe(401);
  });

  test("while 8 MB of text, full of quotes and brackets, goes through", async () => {
    const { call, agent } = await routesTo([() => ({ content: "Read it", usage })]);
    await gateway.admin.ok(`PATCH /v1/tokens/${agent.id}`, { budget_usd: null });

    expect((await call({ messages: [{ role: "user", content: '{["\\ ab'.repeat(1_000_000) }] })).status).toBe(
      200,
    );
  });
});

test("an unknown model gets near matches, and an OpenAI route that is not served names those that are", async () => {
  const { route } = await gateway.provider(HEALTHY);
  await gateway.modelOn([route], { id: "qwen3-coder" });
  const agent = await gateway.token();

  expect((await agent.send(CHAT, hello("qwen-coder"))).body.error).toMatchObject({
    code: "model_not_found",
    message: expect.stringContaining('"qwen3-coder"'),
  });
  await expect(agent.openai.embeddings.create({ model: "m", input: "a" })).rejects.toThrow(
    /404.*chat\/completions.*\/v1\/models/,
  );
});
