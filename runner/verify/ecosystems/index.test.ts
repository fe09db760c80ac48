import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { TestReport } from "../../journal/verification.ts";
import { scratchFolder } from "../../workspace/scratch.fixture.ts";
import { projectAt } from "../project.ts";
import { detectChecks, readPasses, readTests } from "./index.ts";

/** What the real tools printed, less their stack traces. */
const output = (name) => readFileSync(new URL(`outputs/${name}.txt`, import.meta.url), "utf8");
const script = (test, more = {}) => ({ "package.json": JSON.stringify({ scripts: { test }, ...more }) });

test.each([
  ["Tests run: 1, Failures: 9, Errors: 1, Skipped: 0", { passed: 0, failed: 10 }],
  ["2 tests completed, 3 failed", { passed: 0, failed: 3 }],
  [`${"9".repeat(20)} tests completed, 1 failed`, { passed: 1e9, failed: 1 }],
  [`${"9".repeat(400)} tests completed, ${"9".repeat(400)} failed`, { passed: 0, failed: 1e9 }],
])("counts that cannot be true still fit in a journal (%#)", (text, counts) => {
  expect(TestReport.parse(readTests(text))).toMatchObject(counts);
});

test.each([
  ["node-tap", "carries"],
  ["node-spec", "carries"],
  ["vitest", "a.test.js > sum > carries"],
  ["jest", "./a.test.js › sum › carries"],
  ["mocha", "sum carries"],
  ["bun", "sum > carries"],
  ["pytest", "test_a.py::test_carries"],
  ["pytest-quiet", "test_a.py::test_carries"],
  ["go", "TestCarries"],
  ["cargo", "carries"],
  ["maven", "carries(SumTest)"],
  ["maven-3", "SumTest.carries"],
])("%s: one test passed, one was skipped, and %s failed", (name, failure) => {
  expect(readTests(output(name))).toEqual({ passed: 1, failed: 1, skipped: 1, failures: [failure] });
});

test.each([
  ["node-tap", "adds"],
  ["node-spec", "adds"],
  ["vitest", "adds"],
  ["jest", "adds"],
  ["mocha", "adds"],
  ["bun", "adds"],
  ["pytest", "test_adds"],
  ["go", "TestAdds"],
  ["cargo", "adds"],
])("%s names %s as passed, and no other", (name, passed) => {
  expect(readPasses(output(name))).toEqual([passed]);
});

test.each([
  ["test_a.py::TestSum::test_adds PASSED          [ 50%]", ["test_adds"]],
  ["test_adds (test_a.Sum.test_adds) ... ok", ["test_adds"]],
  [" ✓ a.test.js > sum > adds two 1ms", ["adds two"]],
  ["test sum::tests::adds ... ok", ["adds"]],
  // One case of several says nothing of the rest.
  ["test_a.py::test_adds[1] PASSED", []],
  ["    --- PASS: TestAdds/zero (0.00s)", []],
])("%j names %j as passed", (line, passed) => {
  expect(readPasses(line)).toEqual(passed);
});

test.each([
  "# pass 1\n# skipped 1\n# todo 1",
  "      Tests  1 passed | 1 expected fail | 1 todo (3)",
  "Tests:       1 skipped, 1 todo, 1 passed, 3 total",
  "1 passed, 1 deselected, 1 xfailed in 0.01s",
  "Ran 3 tests in 0.001s\n\nOK (skipped=1, expected failures=1)",
  "test result: ok. 1 passed; 0 failed; 1 ignored; 0 measured; 1 filtered out; finished in 0.00s",
])("%j counts two tests that show nothing", (text) => {
  expect(readTests(text)).toMatchObject({ passed: 1, failed: 0, skipped: 2 });
});

test.each(["node", "vitest", "jest", "pytest", "unittest", "go"])("%s found no tests", (name) => {
  expect(readTests(output(`${name}-none`))).toEqual({ passed: 0, failed: 0, skipped: 0, failures: [] });
});

test("the runners of one check add up, and other output says nothing", () => {
  expect(readTests(output("node-none") + output("go") + output("cargo"))).toMatchObject({
    passed: 2,
    failed: 2,
  });
  expect(readTests("All good.\nno tests failed\n")).toBeUndefined();
});

test.each([
  [script("vitest"), ["npm test"]],
  [{ "package.json": `\uFEFF${script("jest")["package.json"]}\r\n` }, ["npm test"]],
  [{ ...script("jest"), "pnpm-lock.yaml": "" }, ["pnpm test"]],
  [script("jest", { packageManager: "yarn@4.1.0" }), ["yarn test"]],
  [{ ...script("jest"), "bun.lock": "" }, ["bun run test"]],
  [script("react-scripts test"), ["CI=true npm test"]],
  [script('echo "Error: no test specified" && exit 1'), []],
  [script("true"), []],
  [script("jest --watchAll"), []],
  [script("echo testing && jest"), ["npm test"]],
  [{ "package.json": "{" }, []],
  [{ "tests/test_a.py": "" }, ["python3 -m pytest"]],
  [{ "pytest.ini": "", ".venv/bin/python": "" }, [".venv/bin/python -m pytest"]],
  [
    { "go.mod": "", "Cargo.toml": "", Makefile: "test:\n" },
    ["go test -v ./...", "cargo test --no-fail-fast"],
  ],
  [{ "pom.xml": "", mvnw: "" }, ["./mvnw -B test"]],
  [{ "build.gradle.kts": "" }, ["gradle test --continue"]],
  [{ Makefile: "all check: app\r\n\t./app\r\n" }, ["make check"]],
  [{ Makefile: "test := 1\n.PHONY: test\n" }, []],
])("%j has the checks %j", (files, checks) => {
  expect(detectChecks(projectAt(scratchFolder(files)))).toEqual(checks);
});
