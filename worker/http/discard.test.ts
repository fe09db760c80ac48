import { Hono } from "hono";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { discardUnreadBody } from "./input.ts";

beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
  vi.stubGlobal("scheduler", { wait: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) });
});
afterEach(() => void vi.useRealTimers().unstubAllGlobals());

test.each([
  ["is slow, at its end", { sendsForS: 9, ends: true }, 9],
  ["stalls, once it is silent", { sendsForS: 3, ends: false }, 6],
  ["goes on and on, at the limit", { sendsForS: 100, ends: true }, 30],
])("a body that %s, gets its refusal", async (_, { sendsForS, ends }, answeredAtS) => {
  const app = new Hono().use(discardUnreadBody).post("/", (c) => c.text("No.", 401));
  const body = new ReadableStream({
    start(sending) {
      for (let s = 0; s <= sendsForS; s++) setTimeout(() => sending.enqueue(new Uint8Array(1)), s * 1000);
      if (ends) setTimeout(() => sending.close(), sendsForS * 1000);
    },
  });

  const answeredAt = app.request("/", { method: "POST", body, duplex: "half" }).then(() => Date.now());
  await vi.runAllTimersAsync();

  expect(await answeredAt).toBe(answeredAtS * 1000);
});
