import assert from "node:assert/strict";
import { test } from "node:test";
import { page, pageCount } from "./paginate.js";

test("page 1 starts at the first item", () => {
  assert.deepEqual(page(["a", "b", "c"], 1, 2), ["a", "b"]);
});

test("a partly full page counts", () => {
  assert.equal(pageCount(["a", "b", "c"], 2), 2);
});
