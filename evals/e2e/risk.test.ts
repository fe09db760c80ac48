import { readdirSync } from "node:fs";
import { afterAll, expect, it } from "vitest";
import { newRepository } from "../../runner/workflows/risk/repository.fixture.ts";
import { scratchFolder } from "../../runner/workspace/scratch.fixture.ts";
import { newUser } from "../support/user.ts";

const user = newUser();
afterAll(() => user.close());

it("ranks and backtests with no gateway, and leaves no state behind", async () => {
  const { root, edit } = newRepository();
  for (const day of [0, 5, 10]) edit(day, "Fix it", "a.js", "b.js", "c.js", "d.js", "e.js");
  const [text, json, scored, mixed, outside] = await Promise.all([
    user.run(["risk", root, "--limit", "1"]),
    user.run(["risk", root, "--json"]),
    user.run(["risk", root, "--backtest", "--days", "10"]),
    user.run(["risk", root, "--backtest", "--limit", "1"]),
    user.run(["risk", scratchFolder()]),
  ]);
  expect(text.stdout).toMatch(/^[\d.]+ {2}a\.js\n +3 commits in the last year; 3 fixes/);
  expect(text.stderr).toContain("4 more");
  expect(JSON.parse(json.stdout)).toMatchObject({ source_files: 5, files: { length: 5 }, notices: [] });
  expect(scored.stdout).toMatch(/2001-01-01 \w+ +5 +10 +20\.0%/);
  expect(mixed.stderr).toContain("cannot be used with");
  expect(outside).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("not a git repository") });
  expect(readdirSync(user.home)).toEqual([]);
});
