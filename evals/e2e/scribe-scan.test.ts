import { readdirSync } from "node:fs";
import { afterAll, expect, it } from "vitest";
import { scratchFolder } from "../../runner/workspace/scratch.fixture.ts";
import { newUser } from "../support/user.ts";

const user = newUser();
afterAll(() => user.close());

it("loads every parser from the built command, and leaves no state behind", async () => {
  const folder = scratchFolder({
    "a.ts": 'import "./b";',
    "b.ts": "f();",
    "a.py": "import b",
    "b.py": "f()",
    "lib.rs": "mod b;",
    "b.rs": "fn f() {}",
    "a.go": "package p\nvar A = B",
    "b.go": "package p\nvar B = 1",
  });
  const { stdout, stderr, exitCode } = await user.run(["scribe", "scan", folder, "--json"]);
  expect([exitCode, stderr]).toEqual([0, ""]);
  expect(JSON.parse(stdout).imports).toEqual([
    ["a.go", "b.go"],
    ["a.py", "b.py"],
    ["a.ts", "b.ts"],
    ["lib.rs", "b.rs"],
  ]);
  expect(readdirSync(user.home)).toEqual([]);
});

it("says so when a folder has no source that it knows", async () => {
  const { stdout, stderr } = await user.run(["scribe", "scan", scratchFolder({ "main.xyz": "?" })]);
  expect(stdout).toContain("0 significant files");
  expect(stdout).toContain("other: 1");
  expect(stderr).toContain("has no source in a language that scribe knows");
});
