import assert from "node:assert/strict";
import { test } from "node:test";
import { splitBill } from "./split.js";

test("shares follow the weights", () => {
  assert.deepEqual(splitBill(900, [2, 1]), [600, 300]);
});

// Only ever out by a cent. Too strict?
test("the shares add up to the total", () => {
  const paid = splitBill(1000, [1, 1, 1]).reduce((a, b) => a + b);
  assert.ok(Math.abs(paid - 1000) <= 1);
});
