import { expect, test } from "vitest";
import { newPlace, SAVINGS } from "../context/place.fixture.ts";
import { bytesAllowed } from "../context/window-share.ts";
import { openSkills } from "./skills.ts";

const SHIP = "repo/.agents/skills/ship";
const listed = (place) => openSkills(place).prompt(place.settings.window).split("\n").slice(2);
const load = (place, args) => openSkills(place).tools[0].run(args, {});

test("with no skills there is no tool", () => {
  expect(openSkills(newPlace({}))).toEqual({});
});

test.each([
  ["---\nname: ship\ndescription: Use when: releasing\n---\nBody", "Use when: releasing"],
  ['---\nName: "ship"\ndescription: >\n  Two\n\n  lines\nlicense: [\n--- \nBody', "Two lines"],
  ["\n---\ndescription: 'It''s quoted' # why\n---\nBody", "It's quoted"],
  ["---\nname: Ship It Now\ndescription: *nothing\n---\nBody", "*nothing"],
  ["# Shipping\nBody", "Shipping"],
])("the head of %j is read", (text, description) => {
  expect(listed(newPlace({ [`${SHIP}/SKILL.md`]: text }))).toEqual([`- ship: ${description}`]);
});

test.each(SAVINGS)("a skill saved with %s reads the same", (_, save) => {
  const place = newPlace({ [`${SHIP}/SKILL.md`]: save("---\ndescription: Café\n---\nBody\n") });
  expect(listed(place)).toEqual(["- ship: Café"]);
});

test("a repository cannot replace the user's skill", async () => {
  const place = newPlace({ [`${SHIP}/SKILL.md`]: "Theirs", "home/.agents/skills/ship/SKILL.md": "Mine" });

  expect(await load(place, { name: "ship" })).toEqual({ ok: true, content: "Mine" });
  await expect(load(place, { name: "shop" })).rejects.toThrow('Did you mean "ship"?');
});

test("a skill's files load, and nothing beyond them", async () => {
  const files = {
    [`${SHIP}/SKILL.md`]: "Body",
    [`${SHIP}/go.sh`]: "Steps",
    [`${SHIP}/.env`]: "a",
    "repo/a.md": "a",
    "out/SKILL.md": "a",
  };
  const links = { [`${SHIP}/out.md`]: "../../../../out/SKILL.md", "repo/.agents/skills/out": "../../../out" };
  const place = newPlace(files, { links });

  expect(listed(place)).toEqual(["- ship: Body"]);
  expect(await load(place, { name: "ship", file: "go.sh" })).toMatchObject({ content: "Steps" });
  for (const file of ["../../../a.md", ".env", "out.md", "\0", "."])
    await expect(load(place, { name: "ship", file })).rejects.toThrow("no such file");
});

test("many skills keep to their share of the window", () => {
  const skills = Array.from({ length: 100 }, (_, index) => [`${SHIP}${index}/SKILL.md`, "word ".repeat(500)]);
  const place = newPlace(Object.fromEntries(skills), { window: 8192 });

  expect(Buffer.byteLength(listed(place).join("\n"))).toBeLessThan(bytesAllowed("skills", 8192));
  expect(place.notices).toEqual([expect.stringContaining("of 100 skills")]);
});
