import assert from "node:assert/strict";
import { test } from "node:test";
import { topScores } from "./scores.js";

test("the highest scores come first", () => {
  assert.deepEqual(topScores([9, 100, 25], 2), [100, 25]);
});
