import { expect, test } from "vitest";
import { askForDecision, askOrSkip } from "./approval-dialogue.ts";

const APPROVAL = { would_grant: ["run make"] };

/** Someone who types these lines, and what they were shown. */
function typing(lines: string[]) {
  const [left, shown] = [[...lines], []];
  const answer = async (...texts) => {
    shown.push(texts.join("\n"));
    if (left.length === 0) throw new Error("It asked once too often.");
    return left.shift();
  };
  return { choose: answer, confirm: answer, left, shown };
}

test.each([
  [[" Yes "], { decision: "approve", scope: "once" }],
  [["r"], { decision: "approve", scope: "run" }],
  [["a", "y"], { decision: "approve", scope: "always" }],
  [["no, use pnpm"], { decision: "deny", note: "use pnpm" }],
  [["", "s", "y, but not the second part", "n"], { decision: "deny" }],
  [["a", "", "y"], { decision: "approve", scope: "once" }],
])("%j decides %j, and no sooner", async (lines, decision) => {
  const person = typing(lines);
  expect(await askForDecision(APPROVAL, person)).toEqual(decision);
  expect(person.left).toEqual([]);
});

test("what always would grant is shown before it is confirmed", async () => {
  const person = typing(["a", "y"]);
  await askOrSkip(APPROVAL, person);
  expect(person.shown[1]).toMatch(/without asking:\n +run make\nSure\?/);
});

test("where skipping is offered, it decides nothing", async () => {
  const person = typing(["s"]);
  expect(await askOrSkip(APPROVAL, person)).toBe("skipped");
  expect(person.shown).toEqual([expect.stringContaining("[s]kip")]);
});

test("a call that can grant nothing is offered no wider scope, and takes none", async () => {
  const person = typing(["a", "r", "y"]);
  expect(await askOrSkip({ would_grant: [] }, person)).toEqual({ decision: "approve", scope: "once" });
  expect(person.shown).toEqual(Array(3).fill("Allow it? [y]es, [s]kip, or [n]o (n WHY tells the model)"));
});
