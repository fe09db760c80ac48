import { expect, test } from "vitest";
import { strayWordsNotice } from "./task.ts";

test("a check that lost its quotes is pointed out", () => {
  expect(strayWordsNotice(["Fix it", "test", "./..."], ["make lint", "go"])).toMatch(/"go".*"test .\/..."/);
});

test.each([
  [["Fix it"], ["pytest"]],
  [["Fix", "it"], ["pytest"]],
  [["Fix this:", "a.js"], ["npm test"]],
  [["Fix this:", "a.js"], []],
])("the task %j with the checks %j is taken as meant", (words, checks) => {
  expect(strayWordsNotice(words, checks)).toBeUndefined();
});
