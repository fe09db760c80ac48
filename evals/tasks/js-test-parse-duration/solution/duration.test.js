import assert from "node:assert/strict";
import { test } from "node:test";
import { parseDuration } from "./duration.js";

const valid = { "2d": 172800, "3h": 10800, "10m": 600, "45s": 45, "1h30m": 5400, "1H": 3600, " 5s\n": 5 };

for (const [text, seconds] of Object.entries(valid)) {
  test(`reads ${JSON.stringify(text)}`, () => assert.equal(parseDuration(text), seconds));
}

for (const text of ["", "15", "1h30", "1.5h", "-1s", "2w"]) {
  test(`refuses ${JSON.stringify(text)}`, () => assert.throws(() => parseDuration(text), SyntaxError));
}
