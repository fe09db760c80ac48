import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { createCache } from "./cache.js";

/** A cache whose loads end when the test says so. */
function setUp() {
  const clock = { time: 0 };
  const loads = [];
  const load = (key) => new Promise((resolve, reject) => loads.push({ key, resolve, reject }));
  const cache = createCache({ load, ttl: 100, capacity: 2, now: () => clock.time });

  async function ask(key) {
    const before = loads.length;
    const result = cache.get(key).catch((error) => error);
    await settle();
    return { result, load: loads[before] };
  }

  async function fill(key, value) {
    (await ask(key)).load.resolve(value);
    await settle();
  }

  const hits = async (key) => (await ask(key)).load === undefined;
  return { cache, clock, ask, fill, hits };
}

test("a failure is shared, then forgotten", async () => {
  const { ask, hits } = setUp();
  const [first, second] = [await ask("a"), await ask("a")];
  assert.equal(second.load, undefined);
  const error = new Error("down");
  first.load.reject(error);
  assert.deepEqual([await first.result, await second.result], [error, error]);
  await settle();
  assert.ok(!(await hits("a")));
});

test("a load that throws at once rejects, and is forgotten", async () => {
  let calls = 0;
  const load = () => (++calls === 1 ? assert.fail("down") : "up");
  const cache = createCache({ load, ttl: 100, capacity: 2, now: () => 0 });
  await assert.rejects(cache.get("a"), /down/);
  await settle();
  assert.equal(await cache.get("a"), "up");
});

test("any value is kept", async () => {
  for (const value of [0, null, undefined]) {
    const { fill, hits } = setUp();
    await fill("a", value);
    assert.ok(await hits("a"));
  }
});

test("freshness counts from the end of the load", async () => {
  const { clock, ask, hits } = setUp();
  const { load } = await ask("a");
  clock.time = 500;
  load.resolve(1);
  await settle();
  clock.time = 599;
  assert.ok(await hits("a"));
  clock.time = 600;
  assert.ok(!(await hits("a")));
});

test("the least recently read value goes, and only once a load has finished", async () => {
  const { ask, fill, hits } = setUp();
  await fill("a", 1);
  await fill("b", 2);
  const { load } = await ask("c");
  assert.deepEqual([await hits("b"), await hits("a")], [true, true]);
  load.resolve(3);
  await settle();
  assert.deepEqual([await hits("a"), await hits("c"), await hits("b")], [true, true, false]);
});

test("a reloaded value is the most recent", async () => {
  const { clock, fill, hits } = setUp();
  await fill("a", 1);
  clock.time = 50;
  await fill("b", 2);
  clock.time = 120;
  await fill("a", 3);
  await fill("c", 4);
  assert.deepEqual([await hits("a"), await hits("b")], [true, false]);
});

test("an invalidated value is loaded again", async () => {
  const { cache, fill, hits } = setUp();
  await fill("a", 1);
  cache.invalidate("a");
  assert.ok(!(await hits("a")));
});

test("an invalidated load answers its callers, and replaces nothing", async () => {
  const { cache, ask, fill } = setUp();
  const old = await ask("a");
  cache.invalidate("a");
  await fill("a", "new");
  old.load.resolve("old");
  assert.equal(await old.result, "old");
  await settle();
  assert.equal(await cache.get("a"), "new");
});

test("the end of an invalidated load does not disturb the next", async () => {
  for (const end of ["resolve", "reject"]) {
    const { cache, ask } = setUp();
    const old = await ask("a");
    cache.invalidate("a");
    const next = await ask("a");
    old.load[end]("old");
    await settle();
    const joined = await ask("a");
    assert.equal(joined.load, undefined);
    next.load.resolve("new");
    assert.equal(await joined.result, "new");
  }
});
