import { expect, test } from "vitest";
import { backtest } from "./backtest.ts";
import { kindOf } from "./fixes.ts";
import { leadOf, shareInTopTenth } from "./measure.ts";
import { renderBacktest } from "./render.ts";
import { newRepository } from "./repository.fixture.ts";

test("a past ranking knows nothing later, and is scored on fixes under any later name", async () => {
  const { root, git, commit, edit } = newRepository();
  edit(0, "Add", "busy.js", "quiet.js");
  commit(0, "Add", { "long.js": "f();\n".repeat(11) });
  git("switch", "-c", "side");
  // Written before the cut-off, but merged after it.
  for (let n = 0; n < 8; n++) edit(1, "Fix it", "quiet.js");
  git("switch", "main");
  edit(2, "More", "busy.js");
  edit(3, "More", "busy.js");
  const cutoff = git("rev-parse", "HEAD").trim();
  edit(50, "Fix it", "busy.js", "unborn.js");
  git("merge", "side", "-m", "Merge fixes");
  git("mv", "busy.js", "moved.js");
  commit(60, "Grow", { "quiet.js": "f();\n".repeat(900) });
  edit(103, "Revert it", "moved.js");

  const result = await backtest(root, { cutoffs: 3, days: 100 });
  expect(result.trials).toMatchObject([
    {
      cutoff,
      date: "2001-01-04",
      files: 3,
      fixes: 10,
      caught: { risk: 0.2, churn: 0.2, recent_churn: 0.2, size: 0 },
      lines: { risk: 10 / 31, size: 11 / 31 },
    },
  ]);
  expect(renderBacktest(result)).toContain("One cut-off is too few");
  const verdict = (...differences) => renderBacktest({ ...result, lead: leadOf(differences) });
  expect(verdict(0.1, 0.11)).toContain("it beats churn");
  expect(verdict(-0.1, -0.11)).toContain("churn is better");
  expect(verdict(0.3, 0.1)).toContain("no clear difference");
});

test("periods do not overlap, and one with too few fixes is left out", async () => {
  const { root, edit } = newRepository();
  const files = ["a.js", "b.js", "c.js", "d.js", "e.js"];
  for (const day of [0, 5, 10, 15, 25, 26, 30]) edit(day, "Fix it", ...files);
  const { trials, notices } = await backtest(root, { cutoffs: 9, days: 10 });
  expect(trials.map(({ date, fixes }) => [date, fixes])).toEqual([
    ["2001-01-01", 10],
    ["2001-01-16", 15],
  ]);
  expect(notices).toEqual(["Left out for having under 10 fixes: 1 period."]);
  expect((await backtest(root, { cutoffs: 1, days: 10 })).trials).toEqual(trials.slice(1));
});

test("too little history is an error that says what to change", async () => {
  const { root, edit } = newRepository();
  await expect(backtest(root, { cutoffs: 1, days: 9 })).rejects.toThrow("no commits yet");
  edit(0, "Add", "a.js");
  edit(5, "Fix it", "a.js");
  await expect(backtest(root, { cutoffs: 1, days: 9 })).rejects.toThrow("shorter than 9 days");
  await expect(backtest(root, { cutoffs: 1, days: 5 })).rejects.toThrow("No period has 10 fixes");
});

test("files that tie share the last places, so their names cannot help a ranking", () => {
  const files = (scores) =>
    Array.from({ length: 20 }, (_, n) => ({ score: scores[n] ?? 0, amount: n < 2 ? 1 : 0 }));
  expect(shareInTopTenth(files([]))).toBeCloseTo(0.1);
  expect(shareInTopTenth(files([2, 1, 1]))).toBe(0.75);
});

test("the interval is Student's", () => {
  const interval = [expect.closeTo(-2.71, 2), expect.closeTo(5.71, 2)];
  expect(leadOf([-1, 0, 2, 5])).toMatchObject({ mean: 1.5, ahead: 2, behind: 1 });
  expect(leadOf([-1, 0, 2, 5]).interval).toEqual(interval);
});

test.each([
  ["fix", "fix(router): keep the query"],
  ["fix", "[Fix #12] Count empty blocks"],
  ["fix", "cache: avoid a leak on close"],
  ["fix", "Fix Style/Quotes and `lint()` on empty files"],
  ["revert", 'Revert "Add a cache"'],
  ["other", "Fix a typo"],
  ["other", "feat: report crashes"],
  ["other", "Add a prefix to fixtures"],
])("%s: %s", (kind, subject) => {
  expect(kindOf(subject)).toBe(kind);
});
