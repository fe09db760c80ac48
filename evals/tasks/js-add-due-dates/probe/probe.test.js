import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run } from "./commands.js";

function newList(saved) {
  const file = join(mkdtempSync("probe-"), "todo.json");
  if (saved) writeFileSync(file, saved);
  return (line) => run(line.split(" "), file);
}

test("the option may come anywhere", () => {
  const todo = newList();
  todo("add --due 2024-02-29 Pay rent");
  todo("add Pay --due 2025-01-01 tax");
  assert.equal(todo("list").output, "1. [ ] Pay rent (due 2024-02-29)\n2. [ ] Pay tax (due 2025-01-01)");
});

test("the list is in order of date", () => {
  const todo = newList();
  for (const task of ["e", "d --due 2025-10-01", "c --due 2025-02-01", "b", "a --due 2025-10-01"]) {
    assert.equal(todo(`add ${task}`).code, 0);
  }
  assert.deepEqual(todo("list").output.match(/^\d/gm), ["3", "2", "5", "1", "4"]);
});

test("a finished task keeps its date", () => {
  const todo = newList();
  todo("add Rent --due 2025-03-01");
  todo("done 1");
  assert.equal(todo("list").output, "1. [x] Rent (due 2025-03-01)");
});

test("a bad date or no title saves nothing", () => {
  const todo = newList();
  todo("add Kept");
  for (const date of ["", " soon", " 2025-02-29", " 2025-13-01", " 2025-3-1", " 2025-03-011"]) {
    assert.equal(todo(`add Rent --due${date}`).code, 2, date);
  }
  assert.equal(todo("add --due 2025-03-01").code, 2);
  assert.equal(todo("list").output, "1. [ ] Kept");
});

test("an existing file keeps working", () => {
  const todo = newList('[[1,true,"Old"]]');
  todo("add New --due 2025-03-01");
  assert.equal(todo("list").output, "2. [ ] New (due 2025-03-01)\n1. [x] Old");
});
