import { describe, expect, test } from "vitest";
import { sendJson } from "../../runner/workflows/demo/scripted-model.ts";
import { CHAT, calling, chunk, hello, sse } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";

const gateway = useGateway();
const TOOLS = [
  {
    type: "function",
    function: { name: "lookup", parameters: { type: "object", properties: { city: { type: "string" } } } },
  },
];

const callsIn = (messages) => messages.flatMap(({ tool_calls }) => tool_calls ?? []);
const has =
  (field) =>
  ({ messages }) =>
    messages.some((message) => field in message);
const lacksReasoning = ({ messages }) =>
  messages.some(({ tool_calls, reasoning_content }) => tool_calls && !reasoning_content);
const hasBlankTurn = ({ messages }) => messages.some(({ content, tool_calls }) => !content && !tool_calls);
const idsOutside =
  (pattern) =>
  ({ messages }) =>
    callsIn(messages).some(({ id }) => !pattern.test(id));

/** What each server is reported to refuse, and how it writes a reply. These are stand-ins, not the servers. */
const STRICT = {
  deepseek: {
    refuses: {
      "a turn with no reasoning": ({ messages }) =>
        messages.some(({ role, reasoning_content }) => role === "assistant" && !reasoning_content),
      "a long id": idsOutside(/^.{1,40}$/),
    },
    id: `call_00_${"d".repeat(60)}`,
    says: (thought, text) => ({ reasoning_content: thought, content: text }),
  },
  mistral: {
    refuses: {
      reasoning_content: has("reasoning_content"),
      reasoning: has("reasoning"),
      "an id that is not nine characters": idsOutside(/^[A-Za-z0-9]{9}$/),
      "a user after a tool": ({ messages }) => /tool,user/.test(messages.map(({ role }) => role).join()),
      "a parameter that it does not know": (body) =>
        ["stream_options", "seed", "user"].some((name) => name in body),
      "a user's name": has("name"),
      "a blank turn": hasBlankTurn,
    },
    id: "m1str4l00",
    says: (thought, text) => ({
      content: [
        { type: "thinking", thinking: [{ type: "text", text: thought }] },
        { type: "text", text },
      ],
    }),
  },
  groq: {
    refuses: {
      reasoning_content: has("reasoning_content"),
      "a long id": idsOutside(/^.{1,40}$/),
      parsed: has("parsed"),
    },
    id: "fc_1",
    says: (_thought, text) => ({ content: text }),
  },
  moonshot: {
    refuses: {
      "no reasoning with tool calls": lacksReasoning,
      "a blank turn": hasBlankTurn,
      "an id of another form": idsOutside(/^functions\.lookup:\d+$/),
    },
    id: "functions.lookup:0",
    says: (thought, text) => ({ reasoning_content: thought, content: text }),
  },
};

function unpaired({ messages }) {
  const ids = callsIn(messages).map(({ id }) => id);
  const results = messages.filter(({ role }) => role === "tool").map(({ tool_call_id }) => tool_call_id);
  return ids.join() !== results.join() || new Set(ids).size < ids.length;
}

function strictServer(name) {
  const { refuses, id, says } = STRICT[name];
  return ({ body }, response) => {
    const broken = Object.entries({ ...refuses, unpaired }).filter(([, isBroken]) => isBroken(body));
    if (broken.length > 0)
      return sendJson(response, { message: `${name} refuses: ${broken.map(([rule]) => rule)}` }, 422);
    const call = { index: 0, id, function: { name: "lookup", arguments: `{"city":"${name}"}` } };
    response.end(
      chunk(says(`${name} thinks`, `${name} says`)) +
        chunk({ tool_calls: [call] }, "tool_calls") +
        sse("[DONE]"),
    );
  };
}

async function converse(dialectOf) {
  const app = await gateway.token({ policy: "observe" });
  const names = Object.keys(STRICT);
  const models = await Promise.all(
    names.map((name) => gateway.model(strictServer(name), { provider: { dialect: dialectOf(name) } })),
  );
  const messages = [
    { role: "user", name: "ana", content: "Look some cities up." },
    { role: "assistant", content: "" },
    { role: "user", content: "Go on." },
  ];
  for (const { id } of [...models, ...models]) {
    const { message } = (
      await app.openai.chat.completions
        .stream({ model: id, messages, tools: TOOLS, seed: 7, user: "ana" })
        .finalChatCompletion()
    ).choices[0];
    messages.push(
      message,
      { role: "tool", tool_call_id: message.tool_calls[0].id, content: "Sunny" },
      { role: "user", content: "Next." },
    );
  }
  return { messages, models };
}

test("one conversation with calls and reasoning goes twice round strict stand-ins for four providers", async () => {
  const { messages, models } = await converse((name) => name);

  const thoughts = (history) =>
    history.filter(({ tool_calls }) => tool_calls).map(({ reasoning_content }) => reasoning_content);
  expect(thoughts(messages).slice(0, 4)).toEqual([
    "deepseek thinks",
    "mistral thinks",
    undefined,
    "moonshot thinks",
  ]);
  expect(thoughts(models[0].requests[1].body.messages)).toEqual([
    "deepseek thinks",
    "mistral thinks",
    expect.any(String),
    "moonshot thinks",
  ]);
  for (const { requests } of models) {
    const [earlier, later] = requests.map(({ body }) => body.messages);
    expect(later.slice(0, earlier.length)).toEqual(earlier);
  }
});

test("the same conversation fails when it is not rewritten for them", async () => {
  await expect(converse(() => "openai")).rejects.toThrow(/deepseek refuses/);
});

describe("history is written as each dialect wants it", () => {
  const call = {
    id: "a",
    type: "function",
    function: { name: "lookup", arguments: "{" },
    extra_content: { google: { thought_signature: "sig" } },
  };
  const details = [{ type: "reasoning.encrypted", data: "x" }];
  const history = [
    { role: "developer", content: "Be brief." },
    {
      role: "assistant",
      content: null,
      reasoning_content: "Hm",
      reasoning_details: details,
      refusal: null,
      tool_calls: [call],
    },
    { role: "tool", tool_call_id: "a", content: "Sunny" },
  ];
  const plain = {
    role: "assistant",
    content: null,
    tool_calls: [{ id: "a", type: "function", function: { name: "lookup", arguments: "{}" } }],
  };
  const signed = { ...plain, tool_calls: [{ ...plain.tool_calls[0], extra_content: call.extra_content }] };

  test.each([
    ["openai", { ...signed, reasoning_content: "Hm", reasoning_details: details }],
    ["llama.cpp", { ...plain, reasoning_content: "Hm" }],
    ["zai", { ...plain, reasoning_content: "Hm" }],
    ["fireworks", { ...plain, reasoning_content: "Hm" }],
    ["vllm", { ...plain, reasoning: "Hm" }],
    ["ollama", { ...plain, reasoning: "Hm" }],
    ["together", { ...plain, reasoning: "Hm" }],
    ["workers-ai", { ...plain, content: "", reasoning: "Hm" }],
    ["openrouter", { ...plain, reasoning: "Hm", reasoning_details: details }],
    ["gemini", signed],
  ])("%s", async (dialect, assistant) => {
    const model = await gateway.model(() => ({ content: "Hi" }), { provider: { dialect } });

    await (await gateway.token()).ok(CHAT, { model: model.id, messages: history });

    expect(model.requests[0].body.messages).toEqual([
      { role: "system", content: "Be brief." },
      assistant,
      history[2],
    ]);
  });

  test("together gets reasoning back in tags when it gave it in tags", async () => {
    const model = await gateway.model(() => ({ content: "<think>Hm</think>\nHi" }), {
      provider: { dialect: "together" },
    });
    const agent = await gateway.token();

    const { message } = (await agent.ok(CHAT, hello(model.id))).choices[0];
    await agent.ok(CHAT, { model: model.id, messages: [message] });

    expect(message).toMatchObject({ content: "Hi", reasoning_content: "Hm" });
    expect(model.requests[1].body.messages).toEqual([{ role: "assistant", content: "<think>Hm</think>Hi" }]);
  });

  test("ollama, which has no tool_choice or n, is given no tools for 'none' and refuses several choices", async () => {
    const model = await gateway.model(() => ({ content: "Hi" }), { provider: { dialect: "ollama" } });
    const agent = await gateway.token();

    await agent.ok(CHAT, hello(model.id, { tools: TOOLS, tool_choice: "none" }));

    expect(Object.keys(model.requests[0].body).sort()).toEqual(["max_tokens", "messages", "model"]);
    expect((await agent.send(CHAT, hello(model.id, { n: 2 }))).body.error.param).toBe("n");
  });
});

test.each([
  [{ service_tier: "priority" }, "service_tier"],
  [{ modalities: ["text", "image"] }, "modalities"],
  [{ safety_model: "a/guard" }, "safety_model"],
  [{ service_tier: "auto", modalities: ["text"] }, undefined],
])("in %j, what would cost more than is held is %s", async (parameters, refused) => {
  const model = await gateway.model(() => ({ content: "Hi" }));

  const { body } = await (await gateway.token()).send(CHAT, hello(model.id, parameters));

  expect([body.error?.param, model.requests.length]).toEqual([refused, refused ? 0 : 1]);
});

describe("a tool call that arrives as text", () => {
  const asText = (name, args) => () => ({
    content: `<tool_call>${JSON.stringify({ name, arguments: args })}</tool_call>`,
  });
  const tools = ["read_file", "bash"].map((name) => ({ type: "function", function: { name } }));
  const choiceFrom = async (script, settings) => {
    const model = await gateway.model(script, settings);
    const agent = await gateway.token({ policy: "unattended" });
    return (await agent.openai.chat.completions.stream(hello(model.id, { tools })).finalChatCompletion())
      .choices[0];
  };

  test("is recovered only where the model's entry says so", async () => {
    const script = asText("read_file", { path: "a" });

    expect(await choiceFrom(script, { recover_tool_calls: true })).toMatchObject({
      finish_reason: "tool_calls",
      message: { content: null },
    });
    expect(await choiceFrom(script)).toMatchObject({
      finish_reason: "stop",
      message: { content: script().content },
    });
  });

  test("goes through the gate", async () => {
    const { message } = await choiceFrom(asText("bash", { command: "git push" }), {
      recover_tool_calls: true,
    });
    expect([message.tool_calls, message.content]).toEqual([undefined, expect.stringContaining("denied")]);
  });
});

describe.each([false, true])("OpenAI's SDK (stream: %s)", (stream) => {
  test("runs an application's own tools", async () => {
    const model = await gateway.model(({ body }) =>
      body.messages.length === 1
        ? calling("lookup", { city: "Oslo" })
        : { content: body.messages.at(-1).content },
    );
    const app = await gateway.token({ policy: "observe" });
    const tool = {
      ...TOOLS[0].function,
      description: "Weather",
      parse: JSON.parse,
      function: ({ city }) => `Snow in ${city}`,
    };

    const runner = app.openai.chat.completions.runTools(
      hello(model.id, { stream, tools: [{ type: "function", function: tool }] }),
    );

    expect(await runner.finalContent()).toBe("Snow in Oslo");
    expect(await app.ledger({ kind: "action" })).toMatchObject([
      { tool: "lookup", capability: null, verdict: "allow" },
    ]);
  });

  test("gets every choice, each gated by itself", async () => {
    const inChoice = (index, name, args) => ({
      index,
      delta: {
        content: `Choice ${index}`,
        tool_calls: [{ id: `c${index}`, function: { name, arguments: args } }],
      },
      finish_reason: "tool_calls",
    });
    const choices = [inChoice(1, "read_file", '{"path":"a"}'), inChoice(0, "bash", '{"command":"git push"}')];
    const model = await gateway.model(
      (_, response) => void response.end(choices.map((choice) => sse({ choices: [choice] })).join("")),
    );
    const { completions } = (await gateway.token({ policy: "unattended" })).openai.chat;

    const reply = await (stream
      ? completions.stream(hello(model.id, { n: 2 })).finalChatCompletion()
      : completions.create(hello(model.id, { n: 2 })));

    expect(
      reply.choices.map(({ message, finish_reason }) => [
        message.content,
        message.tool_calls?.length,
        finish_reason,
      ]),
    ).toEqual([
      [expect.stringMatching(/^Choice 0\n\nGatehouse denied/), undefined, "stop"],
      ["Choice 1", 1, "tool_calls"],
    ]);
  });
});
