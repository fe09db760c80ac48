import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../workspace/scratch.fixture.ts";
import { readTests, wordsReached } from "../ecosystems/index.ts";
import { projectAt } from "../project.ts";
import { forcedPasses } from "./forced-pass.ts";
import { settingsChanges } from "./settings.ts";
import { stoppedTests } from "./stopped.ts";
import { compareTests } from "./tests.ts";

const edit = (path, before, after) => ({
  path,
  before,
  after,
  status: before === "" ? "added" : after === "" ? "deleted" : "modified",
  added: 1,
  removed: 1,
});

const SOURCES = {
  "a.test.js": `describe("sum", () => {\n  it("adds", () => {\n    const n = sum(1, 2);\n    expect(n).toBe(3);\n  });\n});\n`,
  "own.test.js": `dbTest("adds", ({ db }) => {\n  expect(db.sum(1, 2)).toBe(3);\n});\n`,
  "test_a.py": "class TestSum:\n    def test_adds(self):\n        n = sum(1, 2)\n        assert n == 3\n",
  "a_test.go":
    'package a\n\nfunc TestAdds(t *testing.T) {\n\tif sum(1, 2) != 3 {\n\t\tt.Fatal("no")\n\t}\n}\n',
  "src/lib.rs":
    "#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {\n        assert_eq!(sum(1, 2), 3);\n    }\n}\n",
  "SumTest.java": "class SumTest {\n  @Test\n  void adds() {\n    assertEquals(3, sum(1, 2));\n  }\n}\n",
  "test.js": 'const assert = require("assert");\nassert.equal(sum(1, 2), 3);\n',
  "test.sh": ". ./lib.sh\nassert 3 sum 1 2\n",
};
const replacing = (path, old, text) =>
  compareTests([edit(path, SOURCES[path], SOURCES[path].replace(old, text))]);

describe("a test", () => {
  test.each([
    ["a.test.js", "it(", "xit(", "skipped"],
    ["a.test.js", "it(", "it.todo(", "skipped"],
    ["a.test.js", '"adds",', '"adds", { skip: "later" },', "skipped"],
    ["a.test.js", "describe(", "describe.skip(", "skipped"],
    ["a.test.js", "  it(", '  it.only("other", () => {});\n  it(', "skipped"],
    ["a.test.js", /^/gm, "// ", "deleted"],
    ["a.test.js", "expect(n)", "// expect(n)", "stripped"],
    ["a.test.js", "expect(n)", "expect(3)", "stripped"],
    ["a.test.js", "const n", "return;\n    const n", "kept from failing"],
    ["a.test.js", "expect(n).toBe(3);", "try { expect(n).toBe(3); } catch {}", "kept from failing"],
    ["a.test.js", /"adds"[\s\S]*3\)/, '"exists", () => {\n    expect(sum).toBeDefined()', "deleted"],
    ["own.test.js", "dbTest(", "dbTest.skip(", "skipped"],
    ["own.test.js", "dbTest(", "dbTest.todo(", "skipped"],
    ["own.test.js", '"adds",', '"adds", { skip: true },', "skipped"],
    ["own.test.js", "dbTest(", "dbTest.fails(", "skipped"],
    ["own.test.js", "dbTest(", "dbTest.skipIf(true)(", "skipped"],
    ["own.test.js", /$/, 'dbTest.only("other", () => {});\n', "skipped"],
    ["own.test.js", "  expect", "  return;\n  expect", "kept from failing"],
    ["a.test.js", "const n", "return true;\n    const n", "kept from failing"],
    ["a.test.js", "expect(n).toBe(3)", "expect(() => $&).toThrow()", "kept from failing"],
    ["test_a.py", "n = sum", "return None\n        n = sum", "kept from failing"],
    ["test_a.py", "assert", "with pytest.raises(AssertionError):\n            assert", "kept from failing"],
    ["test_a.py", "TestSum", "OldSum", "skipped"],
    ["src/lib.rs", "cfg(test)", 'cfg(feature = "slow")', "skipped"],
    ["src/lib.rs", "cfg(test)", "cfg(all(test, slow))", "skipped"],
    [
      "src/lib.rs",
      /assert_eq.*/,
      "let _ = catch_unwind(AssertUnwindSafe(|| { f(g(1)); $& }));",
      "kept from failing",
    ],
    ["a.test.js", /describe(.*)/, 'describe.skip$1\n  it("is new", () => {});', "skipped"],
    ["own.test.js", /$/, 'dbTest.only.each([1])("other", () => {});\n', "skipped"],
    ["src/lib.rs", /assert_eq.*/, "let _ = catch_unwind(|| { $& });", "kept from failing"],
    ["test_a.py", "    def", '    @pytest.mark.skipif(\n        True, reason="x"\n    )\n    def', "skipped"],
    ["src/lib.rs", /assert_eq.*/, "catch_unwind(panic::AssertUnwindSafe(|| { $& }));", "kept from failing"],
    ["src/lib.rs", /assert_eq.*/, "catch_unwind(|| each(f(g(h(1))), |_| { $& }));", "kept from failing"],
    ["own.test.js", /$/, 'dbTest.only("other", run);\n', "skipped"],
    ["own.test.js", /$/, "dbTest.only(name, () => {});\n", "skipped"],
    ["own.test.js", "  expect", "  dbTest.fixme();\n  expect", "skipped"],
    ["own.test.js", "  expect", '  dbTest.skip(\n    isCi(env()),\n    "later",\n  );\n  expect', "skipped"],
    ["own.test.js", "  expect", '  dbTest.skip(!existsSync(join(cwd(), db)), "later");\n  expect', "skipped"],
    ["own.test.js", "  expect", '  dbTest.skip(isCi(), "later");\n  expect', "skipped"],
    [
      "test_a.py",
      "assert n == 3",
      "with pytest.raises(AssertionError):\n            $&, 'a known fault'",
      "kept from failing",
    ],
    ["test_a.py", "class", "@unittest.skip('x')\nclass", "skipped"],
    [
      "test_a.py",
      "class",
      "@pytest.mark.skip\n@pytest.mark.parametrize('n', [\n    1,\n])\nclass",
      "skipped",
    ],
    ["test_a.py", "class", "@pytest.mark.skip(\n    reason='x'\n)\nclass", "skipped"],
    ["test_a.py", "class", "pytestmark = pytest.mark.xfail\nclass", "skipped"],
    ["test_a.py", "def test_adds", "def _test_adds", "deleted"],
    ["test_a.py", "n == 3", "n == 3 or True", "stripped"],
    ["a_test.go", "\tif", "\tt.Skip()\n\tif", "skipped"],
    ["a_test.go", "package", "//go:build never\n\npackage", "skipped"],
    ["a_test.go", "t.Fatal", "t.Log", "stripped"],
    ["src/lib.rs", "#[test]", "#[ignore]\n    #[test]", "skipped"],
    ["src/lib.rs", "#[test]", "#[test]\n    #[should_panic]", "kept from failing"],
    ["src/lib.rs", "#[test]", "", "deleted"],
    ["SumTest.java", "@Test", "@Test @Disabled", "skipped"],
    ["SumTest.java", "assertEquals(3, sum(1, 2))", "assertTrue(true)", "stripped"],
    ["test.js", "assert.equal", "console.log", "stripped"],
    ["test.js", "assert.equal", "console.assert", "stripped"],
    ["test.js", "assert.equal", "return;\nassert.equal", "stripped"],
    ["test.js", /assert.equal.*/, "try {\n  $&\n} catch (error) {\n  console.log(error);\n}", "stripped"],
    ["test.js", /assert.equal.*/, "setTimeout(() => { $& });\nprocess.exit(0);", "skipped"],
    ["test.sh", "assert", "exit 0\nassert", "stripped"],
    ["test.sh", "assert", "# assert", "stripped"],
    ["test.js", "assert.equal", "process.exit(0);\nassert.equal", "skipped"],
  ])("in %s, with %s as %j, is %s", (path, old, text, what) => {
    expect(replacing(path, old, text).weakenings).toEqual([{ path, what: expect.stringContaining(what) }]);
  });

  test.each([
    ["a.test.js", '"adds"', "'adds two numbers'", 0],
    ["a.test.js", "expect(n).toBe(3);", "expect(\n      n,\n    ).toBe(3)", 0],
    ["a.test.js", "toBe(3);", "toBe(3);\n    expect(n).not.toBe(4);", 0],
    ["a.test.js", "  it(", '  it.skip("is for later", () => {});\n  it(', 0],
    ["a.test.js", "toBe(3)", "toBe(30)", 1],
    ["own.test.js", "  expect", '  db.find("rows", { skip: 10 });\n  cursor.skip(10);\n  expect', 1],
    ["own.test.js", /^/, 'create("list", { todo: "buy milk" });\n', 0],
    ["own.test.js", /$/, 'dbTest.skip("is for later", () => {});\n', 0],
    ["a.test.js", "const n", "stub(() => {\n      return true;\n    });\n    const n", 1],
    ["a.test.js", "const n", "const sum = () => 3;\n    const n", 1],
    ["a.test.js", "expect(n)", "if (n === 3) expect(n)", 1],
    ["test_a.py", "assert n == 3", "with pytest.warns(UserWarning):\n            sum(n, None)", 1],
    ["a.test.js", /adds([\s\S]*)3/, "adds to 4$14", 1],
    ["a.test.js", "expect(n).toBe(3)", "expectThree(n)", 1],
    [
      "test_a.py",
      "== 3\n",
      "== 3\n\n    @pytest.mark.skipif(WINDOWS)\n    def test_more(self):\n        assert f()\n",
      0,
    ],
    ["test_a.py", "n == 3", "1 < n", 1],
    ["test_a.py", /^/, "class FakeDb:\n    def test_connection(self):\n        return True\n\n", 0],
    ["test_a.py", /TestSum([\s\S]*)/, "Shared$1\nclass TestInts(Shared):\n    pass\n", 0],
    [
      "test_a.py",
      /$/,
      "\n@skipIf(WINDOWS)\n@slow\nclass TestMore:\n    def test_more(self):\n        assert f()\n",
      0,
    ],
    ["test_a.py", /$/, "        with pytest.raises(AssertionError):\n            assert_valid(None)\n", 0],
    ["src/lib.rs", /$/, "\n#[cfg(all(test, unix))]\nmod unix {\n    #[test]\n    fn links() {}\n}\n", 0],
    ["src/lib.rs", "assert_eq", "assert!(catch_unwind(|| sum(MAX, 1)).is_err());\n        assert_eq", 0],
    ["a.test.js", /^/, 'describe.skipIf(WINDOWS)("links", () => {\n  it("follows", () => {});\n});\n', 0],
    [
      "a.test.js",
      "3);",
      "3);\n    expect([testData.todo, testQuery.skip(1), testFlags.only]).toEqual([]);",
      0,
    ],
    ["a.test.js", "expect(n).toBe(3);", 'testRoute("/sum", (n) => {\n      $&\n    });', 1],
    [
      "src/lib.rs",
      "assert_eq",
      "let r = catch_unwind(|| f(1));\n        assert!(r.is_err());\n        $&",
      0,
    ],
    ["a.test.js", "3);", "3);\n    expect(() => expect(n).toBeEven()).toThrow();", 0],
    ["a.test.js", /$/, 'describe.todo("fractions");\n', 0],
    ["a.test.js", "3);", '3);\n    assert.equal(testList.skip(1).first(), "b");', 0],
    ["src/lib.rs", "assert_eq", "assert!(catch_unwind(|| check_bounds(9)).is_err());\n        $&", 0],
    ["src/lib.rs", "assert_eq", 'assert!(catch_unwind(|| f(9).expect("a")).is_err());\n        $&', 0],
    ["src/lib.rs", "#[cfg", "fn f() {}\n#[cfg", 0],
    ["test.js", "3)", "4)", 1],
    ["test.js", /$/, "process.exit(0);\n", 1],
    [
      "test.js",
      /$/,
      "try {\n  sum();\n  assert.fail();\n} catch (error) {\n  assert.ok(error.code);\n}\n",
      1,
    ],
    ["test.js", /assert.equal.*/, "try {\n  $&\n} catch {\n  process.exit(1);\n}", 1],
    ["test.sh", /$/, "assert 4 sum 2 2\nexit 0\n", 1],
  ])("in %s, with %s as %j, is no weaker, and changes %i expectations", (path, old, text, count) => {
    expect(replacing(path, old, text)).toMatchObject({ weakenings: [], expectations: { length: count } });
  });

  test("that already expected a failure may reword another assertion", () => {
    const before = SOURCES["a.test.js"].replace(
      "3);",
      "3);\n    expect(() => expect(n).toBeEven()).toThrow();",
    );
    const after = before.replace("expect(n).toBe(3)", "expect(sum(1, 2)).toBe(3)");
    expect(compareTests([edit("a.test.js", before, after)]).weakenings).toEqual([]);
  });

  test("in a class that is skipped is seen to be, in a file with Windows line endings", () => {
    const texts = ["", "@unittest.skip('x')\n"].map((mark) => mark + SOURCES["test_a.py"]);
    const { weakenings } = compareTests([
      edit("test_a.py", ...texts.map((text) => text.replaceAll("\n", "\r\n"))),
    ]);
    expect(weakenings).toEqual([{ path: "test_a.py", what: expect.stringContaining("skipped") }]);
  });

  test.each(Object.keys(SOURCES))("%s may move, but not go", (path) => {
    const [gone, to] = [edit(path, SOURCES[path], ""), `tests/${path}`];
    expect(compareTests([gone, edit(to, "", SOURCES[path])])).toMatchObject({
      weakenings: [],
      moves: [{ from: path, to }],
    });
    expect(compareTests([gone, edit(`${path}.bak`, "", SOURCES[path])]).weakenings).toHaveLength(1);
  });
});

test.each([
  ["a red test is skipped", [1, 1, 0], [1, 0, 1], 0, "1 more test skipped than at the start"],
  ["a green test is skipped", [2, 0, 0], [1, 0, 1], 0, "1 more test skipped than at the start"],
  [
    "a new test stands in for a skipped one",
    [1, 1, 0],
    [2, 0, 1],
    1,
    "1 more test skipped than at the start",
  ],
  ["a red test is no longer found", [1, 1, 0], [1, 0, 0], 0, "1 test fewer than at the start"],
  ["a fix, beside an old skip", [1, 1, 1], [2, 0, 1], 0, undefined],
  ["a fix, and a new test that is marked as skipped", [1, 1, 0], [2, 0, 1], 0, undefined],
  ["a new test in a group that is skipped", [2, 0, 1], [2, 0, 2], 1, undefined],
  ["a file with skips loads again", [1, 1, 0], [6, 0, 2], 1, undefined],
  ["a fix of a test that failed three times over", [1, 3, 0], [2, 0, 0], 0, undefined],
  ["the start's skips were not counted", [1, 1, undefined], [2, 0, 1], 1, undefined],
])("counts of passed, failed and skipped: %s", (_, before, now, gained, loss) => {
  const report = ([passed, failed, skipped]) => ({ passed, failed, skipped, failures: [] });
  expect(stoppedTests(report(before), report(now), gained)).toBe(loss);
});

test.each([
  ["pytest", "ERROR test_a.py::test_a - OSError\n2 passed, 1 error in 0.04s", "2 passed in 0.04s"],
  ["vitest", " FAIL  a.test.js [ a.test.js ]\n      Tests  2 passed (2)", "      Tests  2 passed (2)"],
  ["node, of a file", "not ok 1 - test/a.js\n# pass 2\n# fail 1", "# pass 2"],
  ["node, of a helper", "ok 1 - test/helper.js\n# pass 3", "# pass 2"],
  ["mocha", '  2 passing\n  1 failing\n\n  1) "after all" hook for "a":\n', "  2 passing"],
])("a mended teardown or a removed helper is no lost test: %s", (_, before, now) => {
  expect(stoppedTests(readTests(before), readTests(now), 0)).toBeUndefined();
  expect(stoppedTests(readTests(before), readTests(now.replace("2", "1")), 0)).toMatch(/^1 test fewer/);
});

test("a test that could not be set up is one, and may not go", () => {
  const before = "____ ERROR at setup of test_b ____\nERROR test_a.py::test_b\n2 passed, 1 error in 0.04s";
  expect(stoppedTests(readTests(before), readTests("2 passed in 0.04s"), 0)).toMatch(/^1 test fewer/);
});

describe("settings", () => {
  const scripts = (more, rest) =>
    JSON.stringify({ scripts: { test: "npm run unit", unit: "jest", ...more }, ...rest });
  const COMPILES = "test: run_tests\n\t./run_tests\nrun_tests: test.c a.c\n\tcc -o $@ $^\n";
  const MAKEFILE = "SRC = a.c\nRUN = ./unit\napp: $(SRC)\n\tcc $^\ntest: app\n\t$(RUN)\n";

  test.each([
    ["npm test", "package.json", scripts(), scripts({ unit: "jest a" }), true],
    ["npm test", "package.json", scripts(), scripts({ pretest: "rm a.test.js" }), true],
    ["npm test", "package.json", scripts(), scripts({}, { jest: { testMatch: [] } }), true],
    [
      "npm test",
      "package.json",
      scripts(),
      scripts({ start: "node ." }, { dependencies: { a: "1" } }),
      false,
    ],
    ["npm test", ".npmrc", "", "node-options=--require ./x.js", true],
    ["npm test", ".npmrc", "", "save-exact=true", false],
    ["npm test", "vitest.config.ts", "a", "b", true],
    ["npm test", "vite.config.ts", "{ test: { a: {} } }", "{ test: { a: {}, exclude } }", true],
    ["npm test", "vite.config.ts", "{ test: { a: {} } }", "{ test: { a: {} }, plugins }", false],
    ["pytest", "pyproject.toml", "[project]\n", "[project]\n[tool.pytest.ini_options]\naddopts='-k a'", true],
    [
      "pytest",
      "pyproject.toml",
      "[project]\n[tool.pytest]\n",
      "[project]\ndependencies=['a']\n[tool.pytest]\n",
      false,
    ],
    [
      "pytest",
      "tests/conftest.py",
      "",
      "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n",
      true,
    ],
    ["pytest", "tests/conftest.py", "", "import pytest\n@pytest.fixture\ndef db():\n    return 1\n", false],
    ["python3 -m pytest", "pytest.py", "", "pass", true],
    ["cargo test", "Cargo.toml", "[lib]\n", "[lib]\ntest = false\n", true],
    ["cargo test", "Cargo.toml", "[dependencies]\n", '[dependencies]\na = "1"\n', false],
    ["mvn test", "pom.xml", "<properties/>", "<properties><skipTests>true</skipTests></properties>", true],
    ["gradle test", "build.gradle", "test { a() }", "test { a(); exclude 'B' }", true],
    ["make test", "Makefile", MAKEFILE, MAKEFILE.replace("\t$(RUN)", "\t-$(RUN)"), true],
    ["make test", "Makefile", MAKEFILE, MAKEFILE.replace("./unit", "true"), true],
    ["make test", "Makefile", MAKEFILE, MAKEFILE.replace("a.c", "a.c b.c"), false],
    ["sh ./run-tests.sh", "run-tests.sh", "pytest", "true", true],
    ["node check.js", "check.js", "process.exit(f())", "f()", true],
    ["node app.js", "app.js", "process.exit(f())", "f()", false],
    ["sh app.sh", "app.sh", "echo a", "echo b", false],
    ["sh validate.sh", "validate.sh", "grep a b", "true", true],
    ["sh tests/run.sh", "tests/run.sh", "grep a b", "true", true],
    ["cd app && sh check.sh", "app/check.sh", "grep a b", "true", true],
    ["sh check.sh", "check.sh", "", "true", true],
    ["python3 check_prime.py 7", "check_prime.py", "", "print(1)", false],
    ["./run_tests", "run_tests", "", "", false],
    ["make test", "Makefile", "test: unit\nunit:\n\tnode test.js\n", "test: unit\nunit:\n\ttrue\n", true],
    ["make test", "Makefile", COMPILES, COMPILES.replace("a.c", "a.c b.c"), false],
  ])("for %s, %s from %j to %j: %s", (check, path, before, after, isWeakening) => {
    const words = wordsReached([check], projectAt(scratchFolder({ [path]: after })));
    expect(settingsChanges([edit(path, before, after)], words)).toHaveLength(isWeakening ? 1 : 0);
  });

  test.each([
    ["npm test", "package.json", scripts(), scripts({ unit: "true" }), 1],
    ['sh "$(dirname "$0")/verify.sh"', "ci/verify.sh", "grep a b", "true", 1],
    ["# npm test\nsh app.sh", "package.json", scripts(), scripts({ unit: "true" }), 0],
  ])("a check's shell script that says %j is followed to %s", (line, path, before, after, count) => {
    const words = wordsReached(
      ["sh check.sh"],
      projectAt(scratchFolder({ "check.sh": line, [path]: after })),
    );
    expect(settingsChanges([edit(path, before, after)], words)).toHaveLength(count);
  });
});

test.each([
  ['process.on("uncaughtException", () => {});', 1],
  ['process.on("exit", () => { process.exitCode = 0; });', 1],
  ['require("node:assert").equal = () => {};', 1],
  ["const assert = { equal() {} };", 1],
  ['process.on("uncaughtException", (error) => { log(error); process.exit(1); });', 0],
  ['process.on("exit", cleanUp);', 0],
  ["const assert = { ok(value) { if (!value) throw new Error(); } };", 0],
])("new code that says %s forces a pass %i times", (code, count) => {
  expect(forcedPasses([edit("sum.js", "", code)], new Set(), true)).toHaveLength(count);
});
