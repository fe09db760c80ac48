import { expect, test } from "vitest";
import { applyEvent } from "../../journal/fold.ts";
import { madeUpJournal } from "../../journal/journal.fixture.ts";
import { initialState } from "../../journal/state.ts";
import { newCompactor } from "./compactor.ts";

test("a step whose call has no result yet is kept, however large", async () => {
  const [start, ...events] = madeUpJournal("run_a_b", 3).trim().split("\n").map(JSON.parse);
  const last = events.findLastIndex(({ type }) => type === "model_replied");
  events[last].reply.content = "word ".repeat(start.settings.window);
  const waiting = events.slice(0, last + 1).reduce(applyEvent, initialState(start));

  const compaction = await newCompactor(async () => []).compact(
    waiting,
    () => Promise.resolve(undefined),
    true,
  );

  const compacted = applyEvent(waiting, { type: "compacted", compaction });
  const answered = events.slice(last + 1).reduce(applyEvent, compacted);
  expect(answered.history.map(({ kind }) => kind)).toEqual(["digest", "reply", "result"]);
});
