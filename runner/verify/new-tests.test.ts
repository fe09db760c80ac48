import { expect, test } from "vitest";
import { scratchFolder } from "../workspace/scratch.fixture.ts";
import { readTests } from "./ecosystems/index.ts";
import { traceNewTests } from "./new-tests.ts";
import { projectAt } from "./project.ts";

const NEW = { "test/new.test.js": 'test("adds", () => {});' };
const tap = (line) => `${line}\n# pass 1\n`;

function passedIn(output, files = {}, name = "adds") {
  const project = projectAt(scratchFolder({ ...NEW, ...files }));
  return traceNewTests([name], [{ output, tests: readTests(output) }], project).passed;
}

test("a new test passed if a test runner says so of its name", () => {
  expect(passedIn(tap("ok 1 - adds"), { "test/old.test.js": 'test("adds two", () => {});' })).toEqual([
    "adds",
  ]);
});

test.each([
  ["it failed", tap("not ok 1 - adds")],
  ["it was skipped", tap("ok 1 - adds # SKIP")],
  ["a longer name passed", tap("ok 1 - adds two")],
  ["only its file is named", tap("✓ test/new.test.js (1 test) 2ms")],
  ["no test runner printed the line", "✔ adds\n"],
])("it is not said to have passed when %s", (_, output) => {
  expect(passedIn(output)).toEqual([]);
});

test.each([
  ["test", 'test("adds", () => {});'],
  ["group", "describe('adds', () => {});"],
])("the pass of another %s of that name is not taken for its own", (_, text) => {
  expect(passedIn(tap("ok 1 - adds"), { "test/old.test.js": text })).toEqual([]);
});

test("nor is that of a namesake in another module", () => {
  const output = "test a::carries ... ok\ntest result: ok. 1 passed; 0 failed\n";
  const module = "#[cfg(test)]\nmod tests {\n  #[test]\n  fn carries() {}\n}\n";
  expect(passedIn(output, { "src/a.rs": module }, "carries")).toEqual(["carries"]);
  expect(passedIn(output, { "src/a.rs": module, "src/b.rs": module }, "carries")).toEqual([]);
});
