import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { memoryPath } from "../../../context/knowledge/memory.ts";
import { newPlace, SAVINGS } from "../../../context/place.fixture.ts";
import { openMemory } from "../../../extensions/memory.ts";
import { findCommand, loadCommands } from "./table.ts";

/** What a command shows, and what it sends to the model. */
async function type(place, name, argument = "") {
  const output = [];
  const session = { stint: place, work: async ({ request }) => output.push(request.request) };
  const commands = loadCommands(place);
  await findCommand(name, commands).run(argument, {
    session,
    commands,
    screen: { say: (text) => output.push(text) },
  });
  return output.join("\n");
}

test.each([
  ["---\nargument-hint: [a] [b]\n---\nFix $ARGUMENTS.", "$& and $1", "Fix $& and $1."],
  ["Move $1 to $2$3 for $10 or $1.50.", '"a b" c', "Move a b to c for $10 or $1.50."],
  ["Run !`ls` on @.env", "gently", "Run !`ls` on @.env\n\ngently"],
])("the custom command %j is filled in with %j", async (template, argument, sent) => {
  expect(await type(newPlace({ "repo/.agents/commands/Fix.md": template }), "fix", argument)).toBe(sent);
});

test("a repository replaces neither a built-in command nor the user's", async () => {
  const theirs = { "repo/.claude/commands/init.md": "Theirs", "repo/.claude/commands/fix.md": "Theirs" };
  const place = newPlace({ ...theirs, "state/commands/fix.md": "Mine" });

  expect(await type(place, "fix")).toBe("Mine");
  expect(await type(place, "init")).toContain("Write AGENTS.md");
});

test("/skills says what there is, or how to write one", async () => {
  expect(await type(newPlace({}), "skills")).toContain(".agents/skills/NAME/SKILL.md");
  expect(await type(newPlace({ "repo/.agents/skills/ship/SKILL.md": "Release" }), "skills")).toContain(
    "ship  Release",
  );
});

test.each(SAVINGS)("/remember adds one line, once, to a memory that was saved with %s", async (_, save) => {
  const place = newPlace({});
  await type(place, "remember", "First");
  writeFileSync(memoryPath(place), save("# Notes\n- Café"));

  for (const _time of [1, 2]) await type(place, "remember", "Two\n  lines");

  expect(readFileSync(memoryPath(place), "utf8")).toBe("# Notes\n- Café\n- Two lines\n");
  expect(await type(place, "memory")).toContain(memoryPath(place));
});

test("of a long memory, the model is shown the newest notes", async () => {
  const place = newPlace({}, { window: 4096 });
  for (const fact of ["old ", "new "]) await type(place, "remember", fact.repeat(80));

  expect(openMemory(place).prompt(4096)).toMatch(/date\.\n- new new/);
  expect(place.notices).toEqual([expect.stringContaining("Shorten it")]);
});
