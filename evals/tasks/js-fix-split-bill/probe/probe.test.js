import assert from "node:assert/strict";
import { test } from "node:test";
import { splitBill } from "./split.js";

test("a tie goes to whoever comes first", () => {
  assert.deepEqual(splitBill(1000, [1, 1, 1]), [334, 333, 333]);
  assert.deepEqual(splitBill(2, [1, 1, 1, 1]), [1, 1, 0, 0]);
});

test("spare cents go to those who lost the most", () => {
  assert.deepEqual(splitBill(100, [1, 2, 4]), [14, 29, 57]);
  assert.deepEqual(splitBill(10, [4, 2, 1]), [6, 3, 1]);
});

test("a weight of zero pays nothing", () => assert.deepEqual(splitBill(101, [0, 1, 1]), [0, 51, 50]));
test("somebody has to pay", () => assert.throws(() => splitBill(100, [0, 0]), RangeError));
