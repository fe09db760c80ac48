import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assertProperty, damaged, soupOf } from "../../shared/fuzz.fixture.ts";
import { scratchFolder } from "../workspace/scratch.fixture.ts";
import { checkCitations } from "./citations.ts";
import { readTests } from "./ecosystems/index.ts";
import { failingPart } from "./excerpt.ts";
import { projectAt } from "./project.ts";
import { forcedPasses } from "./weakening/forced-pass.ts";
import { settingsChanges } from "./weakening/settings.ts";
import { compareTests } from "./weakening/tests.ts";

const FOLDER = new URL("ecosystems/outputs/", import.meta.url);
const OUTPUTS = readdirSync(FOLDER).map((name) => readFileSync(new URL(name, FOLDER), "utf8"));
const OUTPUT = damaged(
  OUTPUTS,
  soupOf(
    OUTPUTS.flatMap((output) => output.split(/(?<=\s)/)),
    4,
  ),
);

describe("a check's output", () => {
  test("gives whole counts or none, however it is damaged", () => {
    const property = fc.property(OUTPUT, (output) => {
      const { passed = 0, failed = 0 } = readTests(output) ?? {};
      expect([passed, failed].filter((count) => !Number.isInteger(count) || count < 0)).toEqual([]);
    });
    assertProperty(property, 300);
  });

  test("is cut to the room that there is", () => {
    const property = fc.property(OUTPUT, fc.integer({ min: 100, max: 800 }), (output, bytes) => {
      expect(Buffer.byteLength(failingPart(output, ["carries"], bytes))).toBeLessThanOrEqual(bytes);
    });
    assertProperty(property);
  });

  test.each([" ", "\n", "-\n", "0", "a > ", "(node:"])("reads the same after a flood of %j", (flood) => {
    const output = `${flood.repeat(300_000)}\n1 tests completed, 1 failed\n`;
    expect(readTests(output)).toMatchObject({ passed: 0, failed: 1 });
    expect(readTests(flood.repeat(300_000))).toBeUndefined();
    expect(failingPart(output, [], 1000)).toContain("1 failed");
  });
});

describe("a change to tests", () => {
  const words = new Set(["make", "npm", "test"]);
  const edit = (path, before, after, status = "modified") => ({
    path,
    before,
    after,
    status,
    added: 0,
    removed: 0,
  });
  const path = fc.constantFrom(
    ..."a.test.js test_a.py a_test.go lib.rs ATest.java test.sh Makefile package.json build.gradle pom.xml".split(
      " ",
    ),
  );
  const source = soupOf([
    ...[
      "it('a', () => {",
      "def test_a():",
      "func TestA(",
      "#[test]\nfn a() {",
      "@Test void a() {",
      "test {",
      "test:",
    ],
    ...["expect(a).toBe(1);", "assert a", "it.skip(", "return;", "try {", "catch", "process.exit(0)", "$(A)"],
    ...["\n", "\n  ", "\n\t", "}", "});", "/*", "*/", "//", "#", '"""', "'", "`", '{"scripts":{"test":"a"}}'],
  ]);

  test("that changes nothing weakens nothing, whatever the file holds", () => {
    const property = fc.property(path, source, (path, text) => {
      const edits = [edit(path, text, text)];
      expect(compareTests(edits)).toMatchObject({ weakenings: [], expectations: [], moves: [], gained: 0 });
      expect(forcedPasses(edits, words, true)).toEqual([]);
      expect(settingsChanges(edits, words)).toEqual([]);
    });
    assertProperty(property, 300);
  });

  test.each([
    "assert.",
    "try{assert(",
    'dbTest("a",',
    'dbTest("a",()=>',
    "describe.skip(",
    "dbTest.skip(f(1),",
    "catch_unwind(",
  ])("is read past a line of %j without end", (flood) => {
    const source = `it("a", () => { ${flood.repeat(40_000)}`;
    expect(compareTests([edit("a.test.js", "", source, "added")]).added).toEqual(["a"]);
  });

  test("is read past a flood of attributes", () => {
    const source = `#[test] fn a() {}\n${"#[cfg(all(test, x))]".repeat(10_000)}`;
    expect(compareTests([edit("src/a.rs", "", source, "added")]).added).toEqual(["a"]);
  });

  test("is followed when thousands of files move at once", () => {
    const edits = Array.from(
      { length: 2000 },
      (_, n) => `it("${n}", () => expect(f(${n})).toBe(1));`,
    ).flatMap((text, n) => [
      edit(`a/${n}.test.js`, text, "", "deleted"),
      edit(`b/${n}.test.js`, "", text, "added"),
    ]);
    const { weakenings, moves } = compareTests(edits);
    expect([weakenings.length, moves.length]).toEqual([0, 2000]);
  });
});

test("no citation is evidence when nothing was read", () => {
  const project = projectAt(scratchFolder({ "a.js": "1\n2\n", "src/b c.md": "" }));
  const answer = soupOf(
    ["a.js", "src", "b c.md", "..", ..."/`:#L-–(). ", "1", "0", ":1", "9".repeat(30), "n".repeat(280)],
    12,
  );
  const property = fc.property(answer, (text) => {
    expect(checkCitations(text, project, []).filter(({ fault }) => fault === undefined)).toEqual([]);
  });
  assertProperty(property, 200);
});
