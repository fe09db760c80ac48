import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../workspace/scratch.fixture.ts";
import { JOURNAL_FORMAT, NOT_TAKEN } from "./events.ts";
import { Journal } from "./journal.ts";
import { journalPath, listRuns, mayBeIn, readJournal, readRuns } from "./stored-runs.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, appendFileSync: vi.fn(fs.appendFileSync) };
});

function begin(home, run_id, onEvent = vi.fn()) {
  const settings = { model: "m", window: 1000, vision: false, checks: [], no_check: true };
  const start = { type: "run_started", format: JOURNAL_FORMAT, run_id, snapshot: NOT_TAKEN, settings };
  const journal = Journal.create(
    home,
    { ...start, workspace: "/work", task: "", system: "", tools: [], taken_at: 0 },
    onEvent,
  );
  onTestFinished(() => journal.close());
  return journal;
}

function fillDiskInMidLine() {
  vi.mocked(appendFileSync).mockImplementationOnce((file, line) => {
    appendFileSync(file, line.slice(0, 20));
    throw new Error("ENOSPC");
  });
}

test("a line that the disk had no room for does not spoil the next", () => {
  const home = scratchFolder();
  const journal = begin(home, "run_a_1");
  fillDiskInMidLine();
  expect(() => journal.append({ type: "model_told", text: "Lost" })).toThrow("ENOSPC");
  journal.append({ type: "model_told", text: "Kept" });

  expect(JSON.stringify(readJournal(home, "run_a_1").state)).toContain("Kept");
});

test("an event that could not be read back is not written", () => {
  const home = scratchFolder();
  const journal = begin(home, "run_a_1");
  expect(() => journal.append({ type: "window_overflowed", tokens: Infinity })).toThrow(
    /cannot hold this window_overflowed event.*"tokens"/,
  );
  journal.append({ type: "model_told", text: "Kept" });

  expect(readJournal(home, "run_a_1").state.history).toEqual([{ kind: "note", text: "Kept" }]);
});

test("an observer that throws leaves the state as the file has it", () => {
  const [home, observer] = [scratchFolder(), vi.fn()];
  const journal = begin(home, "run_a_1", observer);
  observer.mockImplementationOnce(() => {
    throw new Error("It cannot be drawn.");
  });
  expect(() => journal.append({ type: "model_told", text: "Kept" })).toThrow("cannot be drawn");

  expect(journal.state.history).toEqual(readJournal(home, "run_a_1").state.history);
});

test("a run whose first line cannot be written leaves no journal", () => {
  const home = scratchFolder();
  fillDiskInMidLine();
  expect(() => begin(home, "run_a_1")).toThrow("ENOSPC");
  expect(listRuns(home)).toEqual([]);
});

test.each([
  ["has a bad line", (path) => appendFileSync(path, "oops\n"), "Line 2 of", [true, false]],
  ["is all NULs", (path) => writeFileSync(path, Buffer.alloc(99)), "holds no event", [true, true]],
  ["is empty", (path) => writeFileSync(path, ""), "holds no event", [false, false]],
  ["cannot be read", (path) => rmSync(path) ?? mkdirSync(path), "is a folder", [true, true]],
])("a journal that %s is named, and the others are read", (_, damage, words, mayBeHereAndElsewhere) => {
  const [home, tell] = [scratchFolder(), vi.fn()];
  for (const id of ["run_a_1", "run_a_2"]) begin(home, id);
  const path = journalPath(home, "run_a_2");
  damage(path);

  expect(Array.from(readRuns(home, tell), ({ id }) => id)).toEqual(["run_a_1"]);
  expect(tell).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(words), expect.anything());
  expect(["/work", "/other"].map((workspace) => mayBeIn(workspace, path))).toEqual(mayBeHereAndElsewhere);
});
