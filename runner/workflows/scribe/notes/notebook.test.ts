import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../workspace/scratch.fixture.ts";
import { readNotes } from "./notebook.ts";
import { NO_NOTES } from "./schema.ts";

const system = (name, id) => ({
  name,
  tier: "core",
  description: "",
  ...{ files: [], insights: [], complexities: [], stale: [] },
  dependencies: [{ id, on: "Other", mechanism: "" }],
});

test.each([
  ["an id from each of two branches", { systems: [system("A", "F1"), system("B", "F1")] }, '"F1" twice'],
  ["a system from each", { systems: [system("A", "F1"), system("A", "F2")] }, '"A" twice'],
  ["an id that would be made again", { systems: [system("A", "F3")] }, '"facts_made" is 2'],
  [
    "a count that would never stop the exploring",
    { exploration: { ...NO_NOTES.exploration, low_yield_rounds: -1e9 } },
    "low_yield_rounds",
  ],
])("notes with %s are refused", (_, change, why) => {
  const folder = scratchFolder({ notes: JSON.stringify({ ...NO_NOTES, facts_made: 2, ...change }) });
  expect(() => readNotes(join(folder, "notes"))).toThrow(why);
});
