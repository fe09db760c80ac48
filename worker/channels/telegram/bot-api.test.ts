import { afterEach, expect, test, vi } from "vitest";
import * as z from "zod";
import { callBot } from "./bot-api.ts";

afterEach(() => vi.unstubAllGlobals());

function answered(result) {
  vi.stubGlobal("fetch", async () => Response.json({ ok: true, result }));
  const bot = { baseUrl: "https://telegram.example", token: "1:made-up" };
  return callBot(bot, {
    method: "getUpdates",
    result: z.array(z.string()).transform(({ length }) => length),
  });
}

test("a hundred of the longest messages are read, each with the one that it answers, as Telegram escapes them", async () => {
  expect(await answered(Array(200).fill("x".repeat(4096 * "\\u0416".length)))).toBe(200);
});

test("an answer that is larger than any of Telegram's is refused", async () => {
  await expect(answered(["x".repeat(17_000_000)])).rejects.toThrow(
    "answered getUpdates with more than 16 MB",
  );
});
