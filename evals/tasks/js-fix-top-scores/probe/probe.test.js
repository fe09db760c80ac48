import assert from "node:assert/strict";
import { test } from "node:test";
import { topScores } from "./scores.js";

test("scores are compared as numbers", () => {
  assert.deepEqual(topScores([5, -20, 40, 300, -3, 40], 5), [300, 40, 40, 5, -3]);
});

test("a short list is returned whole", () => assert.deepEqual(topScores([2, 10], 5), [10, 2]));

test("the argument is unchanged", () => {
  const scores = [2, 30, 1];
  topScores(scores, 2);
  assert.deepEqual(scores, [2, 30, 1]);
});
