import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty } from "../../../shared/fuzz.fixture.ts";
import { afterRound, gapsIn, stoppingRule } from "./checkpoint.ts";
import { NO_NOTES } from "./notes/schema.ts";
import { scoresOf } from "./scores.ts";

const filesOf = (name, count) => Array.from({ length: count }, (_, index) => `${name}/${index}.js`);
const NAMES = ["a", "b", "c", "d", "e", "f"];

/** Six folders of ten files, of which the first imports the next three. */
const SURVEY = {
  significant: NAMES.flatMap((name) => filesOf(name, 10)),
  imports: ["b", "c", "d"].map((name) => ["a/0.js", `${name}/0.js`]),
};

function system(name, { files = 10, insights = 5, on = [], mechanism = "It calls into it.", ...more } = {}) {
  return {
    name,
    tier: name === "a" ? "core" : "supporting",
    description: `Does the work of the part called ${name}.`,
    files: filesOf(name, files),
    insights: Array.from({ length: insights }, () => ({ evidence: { kind: "lines" } })),
    complexities: [],
    dependencies: on.map((other) => ({ on: other, mechanism })),
    ...more,
  };
}

const WHOLE = { on: ["b", "c", "d"] };
const notesOf = (first, exploration = {}) => ({
  ...NO_NOTES,
  systems: [system("a", first), ...NAMES.slice(1).map((name) => system(name))],
  exploration: { ...NO_NOTES.exploration, ...exploration },
});

test.each([
  [WHOLE, 1, "clear"],
  [{ ...WHOLE, insights: 50 }, 1, "clear"],
  [{ ...WHOLE, files: 4 }, 0.85, "clear"],
  [{ ...WHOLE, insights: 2 }, 0.73, "partial"],
  [{ ...WHOLE, mechanism: "Calls." }, 0.9, "clear"],
  [{ on: ["b"] }, 0.8, "clear"],
  [{ insights: 0 }, 0.25, "vague"],
])("a system with %j is %d complete, and %s", (first, completeness, clarity) => {
  const [score] = scoresOf(notesOf(first), SURVEY).systems;
  expect(score).toMatchObject({ completeness: expect.closeTo(completeness), clarity });
});

test("no notes give a score outside 0 to 1", () => {
  const files = fc.array(fc.oneof(fc.constantFrom(...SURVEY.significant), fc.string()), { maxLength: 200 });
  const property = fc.property(files, files, fc.nat(20), (mapped, read, insights) => {
    const systems = NAMES.map((name) => ({ ...system(name, { insights }), files: mapped }));
    const scores = scoresOf({ ...NO_NOTES, systems, read }, SURVEY);
    const shares = [scores.coverage, scores.read, ...scores.systems.map((each) => each.completeness)];
    return shares.every((share) => share >= 0 && share <= 1);
  });
  assertProperty(property, 50);
});

test.each([
  [WHOLE, []],
  [{ ...WHOLE, insights: 0 }, ["a is 55% complete, and a core system needs 60%."]],
  [{ ...WHOLE, tier: "supporting" }, ["No system is marked as core."]],
  [
    {},
    ["a has no recorded dependency.", "Over half of the systems have no recorded dependency: a, b, c, d."],
  ],
  [{ ...WHOLE, description: "TODO: describe this part of it later" }, ["a has no real description."]],
  [
    { ...WHOLE, description: system("b").description },
    ["a has no real description.", "b has no real description."],
  ],
  [{ ...WHOLE, description: "Code code code code code" }, ["a has no real description."]],
])("the checkpoint, with %j", (first, gaps) => {
  expect(gapsIn(notesOf(first), SURVEY)).toEqual(gaps);
});

test("a file with two owners is a gap", () => {
  const notes = notesOf(WHOLE);
  notes.systems[5].files.push("e/0.js");
  expect(gapsIn(notes, SURVEY)).toEqual(["e/0.js is in more than one system."]);
});

test.each([
  [{ ...WHOLE, files: 4 }, {}, "covered"],
  [{ ...WHOLE, files: 3 }, {}, undefined],
  [{ ...WHOLE, files: 3 }, { low_yield_rounds: 3 }, "low_yield"],
  [{ insights: 0 }, { gap_rounds: 2 }, undefined],
  [{ insights: 0 }, { gap_rounds: 3 }, "gaps_remain"],
])("exploring, with %j after %j, stops by %s", (first, exploration, rule) => {
  expect(stoppingRule(notesOf(first, exploration), SURVEY)).toBe(rule);
});

test("dropping notes and taking them again is no yield", () => {
  const [poor, rich] = [notesOf({ insights: 0 }), notesOf(WHOLE)];
  const gained = afterRound(poor, rich, SURVEY);
  const lost = afterRound({ ...rich, exploration: gained }, poor, SURVEY);
  const regained = afterRound({ ...poor, exploration: lost }, rich, SURVEY);
  expect([gained, lost, regained].map((each) => each.low_yield_rounds)).toEqual([0, 1, 2]);
});
