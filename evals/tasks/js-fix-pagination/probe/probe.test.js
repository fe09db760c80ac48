import assert from "node:assert/strict";
import { test } from "node:test";
import { page, pageCount } from "./paginate.js";

const items = [1, 2, 3, 4, 5, 6, 7];

test("every page holds its own items", () => {
  assert.deepEqual(
    [1, 2, 3, 4].map((number) => page(items, number, 3)),
    [[1, 2, 3], [4, 5, 6], [7], []],
  );
});

test("a partly full page counts", () => assert.equal(pageCount(items, 3), 3));
test("full pages are followed by no empty one", () => assert.equal(pageCount(items, 7), 1));
test("no items make no pages", () => assert.equal(pageCount([], 3), 0));
