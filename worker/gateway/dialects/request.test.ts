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

test("Ollama gets a result in parts as one text, and a picture as it is", () => {
  const parts = ["Sunny", "Dry"].map((text) => ({ type: "text", text }));
  const picture = { role: "user", content: [parts[0], { type: "image_url", image_url: { url: "data:," } }] };

  const { messages } = written(
    { messages: [{ role: "tool", tool_call_id: "a", content: parts }, picture] },
    { dialect: "ollama" },
  );

  expect(messages).toEqual([{ role: "tool", tool_call_id: "a", content: "Sunny\nDry" }, picture]);
});
