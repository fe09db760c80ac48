import assert from "node:assert/strict";
import { test } from "node:test";
import { toCelsius } from "./temperature.js";

test("water boils at 100 °C", () => {
  assert.equal(toCelsius(212), 100);
});
