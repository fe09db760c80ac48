import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { JOURNAL_FORMAT, NOT_TAKEN } from "../../journal/events.ts";
import { journalPath } from "../../journal/stored-runs.ts";
import { scratchFolder } from "../../workspace/scratch.fixture.ts";
import { findRun } from "./find-run.ts";

test("the run before a damaged one is not taken for the last, but can be named", () => {
  const workspace = scratchFolder();
  const settings = { model: "m", window: 1000, vision: false, checks: [], no_check: true };
  const start = { type: "run_started", format: JOURNAL_FORMAT, snapshot: NOT_TAKEN, workspace, settings };
  const lineOf = (run_id) =>
    `${JSON.stringify({ ...start, run_id, task: "", system: "", tools: [], taken_at: 0 })}\n`;
  const home = scratchFolder({
    "runs/run_a_1/journal.jsonl": lineOf("run_a_1"),
    "runs/run_a_2/journal.jsonl": `${lineOf("run_a_2")}oops\n`,
  });
  utimesSync(journalPath(home, "run_a_1"), 1, 1);

  expect(() => findRun(home, undefined, workspace)).toThrow(/Line 2 of .*run_a_2/);
  expect(findRun(home, "run_a_1", workspace).state.start.run_id).toBe("run_a_1");
});
