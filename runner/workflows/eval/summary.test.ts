import { expect, test } from "vitest";
import { NO_USAGE } from "../../../shared/money.ts";
import { compare } from "./compare.ts";
import { newResults } from "./plan.ts";
import { renderPage } from "./report/page.ts";
import { renderResults } from "./report/text.ts";
import { slotsLeft } from "./results.ts";
import { summarise } from "./summary.ts";

const RUNS = {
  P: { passed: true, outcome: "success" },
  u: { passed: true, outcome: "unverified" },
  F: { passed: false, outcome: "success" },
  s: { passed: false, outcome: "incomplete", cause: "max_steps" },
};

/** Made-up results: a letter for each run of each task. */
function resultsOf(runs, { fingerprint = () => "same", ...each } = {}) {
  const tasks = Object.keys(runs).map((name) => ({ name, fingerprint: fingerprint(name) }));
  const repeats = Math.max(...Object.values(runs).map(({ length }) => length));
  const common = { model: "m", reason: "", changed_files: [], steps: 4, seconds: 1, cost_usd: 0.1 };
  const trials = Object.entries(runs).flatMap(([task, letters]) =>
    [...letters].map((letter, index) => ({
      ...common,
      usage: NO_USAGE,
      task,
      repeat: index + 1,
      ...RUNS[letter],
      ...each,
    })),
  );
  return { ...newResults(tasks, [{ id: "m", routes: [] }], { agent: "gatehouse", repeats }), trials };
}

const side = (results) => ({ plan: results.plan, summary: summarise(results)[0] });

test("each task weighs the same, and runs that were not done count for nothing", () => {
  const results = resultsOf({ a: "PP", b: "uF", c: "s", d: "" });
  expect(summarise(results)).toMatchObject([
    {
      planned: 8,
      scored: 5,
      pass_at_1: { value: 0.5 },
      pass_all_k: { k: 2, estimate: { value: 0.5 } },
      false_success: { runs: 1, successes: 3, rate: { value: 1 / 3 } },
      cost_usd: 0.5,
      cost_per_pass_usd: 0.166666667,
      failures: { false_success: 1, out_of_steps: 1 },
    },
  ]);
  expect(slotsLeft(results).map(({ task, repeat }) => task + repeat)).toEqual(["d1", "c2", "d2"]);
});

test("an unknown cost is never shown as none", () => {
  expect(renderResults(resultsOf({ a: "P" }, { cost_usd: null }))).toContain("unknown");
});

test("a comparison leaves out a task that changed, or that one side lacks", () => {
  const a = resultsOf({ kept: "s", changed: "s", own: "P" });
  const b = resultsOf(
    { kept: "P", changed: "P" },
    { fingerprint: (name) => (name === "kept" ? "same" : "new") },
  );
  expect(compare(side(a), side(b))).toMatchObject({
    difference: { value: 1 },
    p_value: 1,
    better: null,
    left_out: ["changed", "own"],
  });
  expect(() => compare(side(a), side(resultsOf({ other: "P" })))).toThrow("no unchanged task in common");
});

test("a side is called better only when chance would not explain it", () => {
  const all = (count, letter) =>
    side(resultsOf(Object.fromEntries([..."abcdef".slice(0, count)].map((name) => [name, letter]))));
  expect(compare(all(5, "s"), all(5, "P")).better).toBeNull();
  expect(compare(all(6, "s"), all(6, "P")).better).toBe("b");
  expect(compare(all(6, "P"), all(6, "s")).better).toBe("a");
});

test("what a model or a task says stays text", () => {
  const hostile = '"><img src=x>\x1b[2J';
  const said = { answer: hostile, reason: hostile, probe_output: hostile, changed_files: [hostile] };
  const results = resultsOf({ [hostile]: "F" }, said);
  expect(renderPage(results)).toContain("&lt;img src=x&gt;");
  expect(renderPage(results)).not.toContain("<img");
  expect(renderResults(results)).not.toContain("\x1b[2J");
});
