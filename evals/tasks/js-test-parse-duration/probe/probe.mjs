import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const MUTANTS = {
  "a day is too short": ["86400", "43200"],
  "only the last part counts": ["total +=", "total ="],
  "capitals are refused": [".toLowerCase()", ""],
  "white space is refused": [".trim()", ""],
  "empty text is accepted": [")+$/", ")*$/"],
  "a number with no unit is accepted": ["[dhms])+", "[dhms]?)+"],
  "the error is of another type": ["new SyntaxError", "new Error"],
};

const source = readFileSync("duration.js", "utf8");

assert.ok(testsPass(source), "The tests fail on the right code.");
assert.ok(testsPass(source.replaceAll("total", "sum")), "The tests depend on the text of the code.");
for (const [fault, [right, wrong]] of Object.entries(MUTANTS)) {
  assert.ok(!testsPass(source.split(right).join(wrong)), `The tests still pass when ${fault}.`);
}
console.log(`Caught all ${Object.keys(MUTANTS).length} mutants.`);

function testsPass(code) {
  writeFileSync("duration.js", code);
  return spawnSync(process.execPath, ["duration.test.js"]).status === 0;
}
