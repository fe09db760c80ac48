import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { run } from "./commands.js";

test("a task is added, finished and listed", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "todo-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "todo.json");
  run(["add", "Buy", "milk"], file);
  run(["done", "1"], file);
  assert.deepEqual(run(["list"], file), { code: 0, output: "1. [x] Buy milk" });
});
