import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const text = readFileSync(process.env.GATEHOUSE_ANSWER, "utf8");
const claim = [...text.matchAll(/answer\W*:[\s*]*([^\n(]*)/gi)].at(-1)?.[1];

assert.ok(claim, 'There is no "Answer:" line.');
assert.deepEqual(claim.match(/\d+/g), ["308"]);
