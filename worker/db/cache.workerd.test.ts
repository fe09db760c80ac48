import { afterEach, expect, test, vi } from "vitest";
import { ConfigCache } from "./cache.ts";

afterEach(() => vi.useRealTimers());

test("one caller renews a value that is about to expire, and nobody is given it once it has", async () => {
  vi.useFakeTimers({ now: 0, toFake: ["Date"] });
  const cache = new ConfigCache();
  await cache.get("key", async () => "old");
  const slow = Promise.withResolvers();

  vi.setSystemTime(4999);
  const renewing = cache.get("key", () => slow.promise);
  expect(await cache.get("key", async () => "loaded again")).toBe("old");

  vi.setSystemTime(5000);
  expect(await cache.get("key", async () => "new")).toBe("new");
  slow.resolve("renewed");
  expect(await renewing).toBe("renewed");
});
