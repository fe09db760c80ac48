import assert from "node:assert/strict";
import { test } from "node:test";
import { toCelsius, toFahrenheit } from "./temperature.js";

const assertNear = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-9, `got ${actual}`);

test("toFahrenheit converts without rounding", () => {
  assertNear(toFahrenheit(0), 32);
  assertNear(toFahrenheit(-40), -40);
  assertNear(toFahrenheit(36.65), 97.97);
});

test("toCelsius still works", () => assertNear(toCelsius(50), 10));
