import assert from "node:assert/strict";
import { test } from "node:test";
import { slugify } from "./slug.js";

test("words are joined with dashes", () => {
  assert.equal(slugify("Top 10 Teas"), "top-10-teas");
});
