import assert from "node:assert/strict";
import { test } from "node:test";
import { createCache } from "./cache.js";

function countingCache() {
  let loads = 0;
  return createCache({ load: async () => ++loads, ttl: 100, capacity: 2, now: () => 0 });
}

test("a value is loaded once", async () => {
  const cache = countingCache();
  assert.deepEqual([await cache.get("a"), await cache.get("a")], [1, 1]);
});

test("calls at the same time share a load", async () => {
  const cache = countingCache();
  assert.deepEqual(await Promise.all([cache.get("a"), cache.get("a")]), [1, 1]);
});
