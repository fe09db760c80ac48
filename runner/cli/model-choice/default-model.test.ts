import { expect, test } from "vitest";
import { bestModel } from "./default-model.ts";

const model = (id, { provider = "local", window = 32_768, priced = true } = {}) => ({
  id,
  source: "provider",
  context_window: window,
  routes: [{ provider, model: id, price: priced ? { input: 0, output: 0 } : undefined }],
});
const pick = (models, { goneProviders = [], ...token } = {}) =>
  bestModel(models, { token: { budget_usd: 10, ...token }, goneProviders })?.id;

test("the alias comes first, and then the catalog's order", () => {
  const models = [model("qwen3:235b"), model("gpt-oss-20b"), model("gpt-oss-120b")];
  expect(pick(models)).toBe("gpt-oss-120b");
  expect(pick([...models, model("default")])).toBe("default");
});

test("among local models: room to work, then a coding family, then size", () => {
  expect(pick([model("qwen3:32b", { window: 4096 }), model("llama3.2:3b")])).toBe("llama3.2:3b");
  expect(pick([model("llama3.1:70b"), model("qwen3:1.7b"), model("qwen3:14b")])).toBe("qwen3:14b");
});

test("an unpriced model is picked only for a token with no budget", () => {
  const models = [model("mystery", { priced: false })];
  expect(pick(models)).toBeUndefined();
  expect(pick(models, { budget_usd: null })).toBe("mystery");
});

test("a model is passed over if its server is gone", () => {
  const models = [model("big-70b", { provider: "ollama" }), model("small-1b")];
  expect(pick(models)).toBe("big-70b");
  expect(pick(models, { goneProviders: ["ollama"] })).toBe("small-1b");
});
