import { mkdirSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty, damaged, soupOf } from "../../shared/fuzz.fixture.ts";
import { UsageError } from "../config/errors.ts";
import { scratchFolder } from "../workspace/scratch.fixture.ts";
import { madeUpJournal } from "./journal.fixture.ts";
import { messagesOf } from "./messages.ts";
import { journalPath, readJournal, runFolder } from "./stored-runs.ts";

const RUN = "run_a_b";
const JOURNAL = madeUpJournal(RUN, 3);
const [FIRST, ...LATER] = JOURNAL.split(/(?<=\n)/);

function reader() {
  const home = scratchFolder();
  mkdirSync(runFolder(home, RUN), { recursive: true });
  return (content) => {
    writeFileSync(journalPath(home, RUN), content);
    return readJournal(home, RUN);
  };
}

test("a journal that is cut anywhere reads as its whole lines do", () => {
  const read = reader();
  const bytes = Buffer.from(JOURNAL);
  const property = fc.property(fc.integer({ min: FIRST.length, max: bytes.length }), (end) => {
    const cut = bytes.subarray(0, end);
    expect(read(cut)).toEqual(read(cut.toString().replace(/[^\n]*$/, "")));
  });
  assertProperty(property, 30);
});

test("a journal that is damaged or shuffled is refused, or gives a conversation", () => {
  const read = reader();
  const shuffled = fc.array(fc.constantFrom(...LATER)).map((lines) => FIRST + lines.join(""));
  const marks = soupOf([...'{}[]":,-09', "null", "1e999", '{"toString":1}'], 2);
  const property = fc.property(fc.oneof(damaged([JOURNAL], marks), shuffled), (text) => {
    try {
      return messagesOf(read(text).state)[0].role === "system";
    } catch (error) {
      if (error instanceof UsageError) return true;
      throw error;
    }
  });
  assertProperty(property);
});

test.each([
  ["snapshot_taken", 2],
  ["model_replied", 3],
  ["action_started", 4],
  ["action_finished", 6],
])("a journal that has lost a %s is refused at line %i", (type, line) => {
  const lost = LATER.findIndex((text) => JSON.parse(text).type === type);
  expect(() => reader()(FIRST + LATER.toSpliced(lost, 1).join(""))).toThrow(
    new RegExp(`^A line is missing before line ${line} of .*Restore the file`),
  );
});

test("a compaction that would part a result from its call shows a lost line too", () => {
  const usage = { prompt_tokens: 0, cached_tokens: 0, completion_tokens: 0 };
  const replacing = (replaces) => {
    const digest = { replaces, text: "", summary: "", usage, cost_usd: 0 };
    const compaction = { shrunk: [], digest, before: 2, after: 1, density: 1 };
    return `${JOURNAL}${JSON.stringify({ type: "compacted", compaction })}\n`;
  };
  expect(reader()(replacing(3)).state.compactions).toBe(1);
  expect(() => reader()(replacing(4))).toThrow("A line is missing");
});
