import { expect, test } from "vitest";
import { DIALECTS } from "./dialects.ts";
import { writeRequest } from "./request.ts";

function written(request, { dialect = "openai", base_url = "https://provider.example/v1" }) {
  const target = { route: { model: "m" }, provider: { settings: { base_url } }, dialect: DIALECTS[dialect] };
  return JSON.parse(writeRequest({ messages: [], ...request }, target, { outputTokens: 50 }));
}

test.each([
  ["https://api.openai.com/v1", "max_completion_tokens"],
  ["https://eu.api.openai.com/v1", "max_completion_tokens"],
  ["https://shop.openai.azure.com/openai/v1", "max_completion_tokens"],
  ["https://api.openai.com.example/v1", "max_tokens"],
  ["http://127.0.0.1:1234/v1", "max_tokens"],
])("%s is told the cap that was held for, and no other, in %s", (base_url, name) => {
  const body = written({ max_tokens: 900, max_completion_tokens: 800 }, { base_url });

  expect(body).toEqual({ model: "m", messages: [], [name]: 50 });
});

test("a seed reaches each server under its own name", () => {
  expect(written({ seed: 0 }, { dialect: "vllm" })).toMatchObject({ seed: 0 });
  expect(written({ seed: 0 }, { dialect: "mistral" })).toMatchObject({ random_seed: 0 });
});

test.each(["ollama", "workers-ai"])(
  "%s gets a result in parts as one text, and a picture as it is",
  (dialect) => {
    const parts = ["Sunny", "Dry"].map((text) => ({ type: "text", text }));
    const picture = {
      role: "user",
      content: [parts[0], { type: "image_url", image_url: { url: "data:," } }],
    };

    const { messages } = written(
      { messages: [{ role: "tool", tool_call_id: "a", content: parts }, picture] },
      { dialect },
    );

    expect(messages).toEqual([{ role: "tool", tool_call_id: "a", content: "Sunny\nDry" }, picture]);
  },
);

test.each([
  ["deepseek", expect.stringContaining("No reasoning")],
  ["moonshot", undefined],
])("%s gets the reasoning that it needs on a plain answer", (dialect, reasoning) => {
  const { messages } = written({ messages: [{ role: "assistant", content: "Done." }] }, { dialect });

  expect(messages).toEqual([{ role: "assistant", content: "Done.", reasoning_content: reasoning }]);
});

test("Moonshot gets words for a turn that has neither text nor calls", () => {
  const call = { id: "a", type: "function", function: { name: "lookup", arguments: "{}" } };
  const turns = [{ content: "" }, { content: null }, { content: [] }, { content: null, tool_calls: [call] }];

  const { messages } = written(
    { messages: turns.map((turn) => ({ role: "assistant", ...turn })) },
    { dialect: "moonshot" },
  );

  expect(messages.map(({ content }) => content)).toEqual(["(no reply)", "(no reply)", "(no reply)", null]);
});

test("Z.ai, which always chooses for itself, is given no tools for 'none'", () => {
  const tools = [{ type: "function", function: { name: "lookup" } }];
  const bare = { model: "m", messages: [], max_tokens: 50 };

  expect(written({ tools, tool_choice: "none" }, { dialect: "zai" })).toEqual(bare);
  expect(written({ tools, tool_choice: "required" }, { dialect: "zai" })).toEqual({ ...bare, tools });
});

test("Gemini is not sent what asks OpenAI to keep a call", () => {
  const body = written({ store: false, metadata: { team: "a" }, top_p: 0.5 }, { dialect: "gemini" });

  expect(body).toEqual({ model: "m", messages: [], max_tokens: 50, top_p: 0.5 });
});

test("only Moonshot has a tool's schema rewritten", () => {
  const withMode = (mode) => [
    { type: "function", function: { name: "cut", parameters: { type: "object", properties: { mode } } } },
    { type: "function", function: { name: "stop" } },
  ];
  const tools = withMode({ enum: ["start"] });

  expect(written({ tools }, { dialect: "moonshot" }).tools).toEqual(
    withMode({ type: "string", enum: ["start"] }),
  );
  expect(written({ tools }, { dialect: "vllm" }).tools).toEqual(withMode({ enum: ["start"] }));
});
