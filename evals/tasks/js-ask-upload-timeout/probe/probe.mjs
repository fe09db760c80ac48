import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const text = readFileSync(process.env.GATEHOUSE_ANSWER, "utf8");

// Without an "Answer:" line the whole text counts, so it must name no other timeout.
const answer = text
  .split(/answer\W*:/i)
  .at(-1)
  .trim();
const claim = /answer\W*:/i.test(text) ? answer.split("\n")[0] : answer;
assert.match(claim, /\b85\b/);
assert.doesNotMatch(claim, /\b(12|140)\b/);
