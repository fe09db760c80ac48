import assert from "node:assert/strict";
import { test } from "node:test";
import { parseDuration } from "./duration.js";

test("reads a duration", () => assert.equal(parseDuration("1d1h1m1s"), 90061));
