import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty, soupOf } from "../../../shared/fuzz.fixture.ts";
import { newPlace, SAVINGS } from "../place.fixture.ts";
import { bytesAllowed } from "../window-share.ts";
import { openInstructions } from "./instructions.ts";

const promptOf = (place) => openInstructions(place).prompt(place.settings.window);
const bodiesOf = (place) => promptOf(place).match(/^RULE .*/gm);

test("with no files there is nothing to say", () => {
  expect(promptOf(newPlace({}))).toBe("");
});

test("the user's come first, then the root's down to the workspace; deeper ones are only named", () => {
  const files = {
    "AGENTS.md": "RULE above the repository",
    "home/.agents/AGENTS.md": "RULE user",
    "repo/AGENTS.md": "RULE root",
    "repo/.github/copilot-instructions.md": "RULE copilot",
    "repo/.cursor/rules/always.mdc": "---\nglobs: *.ts\nalwaysApply: true\n---\nRULE cursor",
    "repo/.cursor/rules/sometimes.mdc": "---\nalwaysApply: false\n---\nRULE sometimes",
    "repo/other/AGENTS.md": "RULE sibling",
    "repo/app/CLAUDE.md": "RULE app",
    "repo/app/ui/AGENTS.md": "RULE deeper",
  };
  const place = newPlace(files, { workspace: "repo/app" });

  expect(bodiesOf(place)).toEqual(["RULE user", "RULE root", "RULE copilot", "RULE cursor", "RULE app"]);
  expect(promptOf(place)).toMatch(/read:\nui\/AGENTS\.md$/);
  expect(promptOf(place)).not.toContain(place.workspace);
});

test("links, copies and circular imports give each text once, and code imports nothing", () => {
  const files = {
    "repo/AGENTS.md": "RULE root\nSee @docs/style.md, not `cat @docs/no.md`.",
    "repo/docs/style.md": "RULE style\n@../AGENTS.md",
    "repo/docs/no.md": "RULE no",
    "repo/GEMINI.md": "RULE twin",
    "repo/.cursorrules": "RULE twin",
  };
  const place = newPlace(files, { links: { "repo/CLAUDE.md": "AGENTS.md" } });

  expect(bodiesOf(place)).toEqual(["RULE root", "RULE style", "RULE twin"]);
  expect(place.notices).toEqual([]);
});

const PRIVATE = ["private.md", "home/notes.md", "repo/.env", "repo/.env.md", "repo/db.yml", "repo/.git/a.md"];

test.each([
  ["a link out", "", { "repo/CLAUDE.md": "../private.md" }],
  ["a linked folder", "@up/private.md", { "repo/up": ".." }],
  ["an import from above", "@../private.md", {}],
  ["an import from the user's folder", "@~/notes.md", {}],
  ["a link to a secret", "", { "repo/CLAUDE.md": ".env" }],
  ["an import of a link to a secret", "@a.md", { "repo/a.md": ".env" }],
  ["an import of a secret", "@.env.md", {}],
  ["a link to what is not prose", "", { "repo/CLAUDE.md": "db.yml" }],
  ["an import from .git", "@.git/a.md", {}],
  ["a loop of links", "", { "repo/CLAUDE.md": "CLAUDE.md" }],
])("%s brings nothing in, and the user is told", (_, line, links) => {
  const files = Object.fromEntries(PRIVATE.map((path) => [path, "RULE private"]));
  const place = newPlace({ ...files, "repo/AGENTS.md": `RULE root\n${line}` }, { links });

  expect(bodiesOf(place)).toEqual(["RULE root"]);
  expect(place.notices).toEqual([expect.stringContaining("Not loaded")]);
});

test("the user's own file may be a link to anywhere", () => {
  const place = newPlace(
    { "dotfiles/a.md": "RULE mine" },
    { links: { "state/AGENTS.md": "../dotfiles/a.md" } },
  );
  expect(bodiesOf(place)).toEqual(["RULE mine"]);
});

test("a pipe is not waited on", () => {
  const place = newPlace({});
  execFileSync("mkfifo", [join(place.workspace, "AGENTS.md")]);
  expect(promptOf(place)).toBe("");
});

test("credentials and invisible characters are left out", () => {
  const place = newPlace({ "repo/AGENTS.md": `RULE a\u{e0041}\u202e\x1bb sk-${"x".repeat(30)}` });
  expect(bodiesOf(place)).toEqual(["RULE ab [masked]"]);
});

test.each([4096, 1_000_000])("huge and many files keep to their share of %i tokens", (window) => {
  const rule = (index) => [
    `repo/.cursor/rules/${index}.mdc`,
    `---\nalwaysApply: true\n---\n${`${index} `.repeat(400)}`,
  ];
  const files = {
    "repo/AGENTS.md": "café au lait\n".repeat(200_000),
    "repo/CLAUDE.md": "RULE small",
    ...Object.fromEntries(Array.from({ length: 250 }, (_, index) => rule(index))),
  };
  const place = newPlace(files, { window });
  const prompt = promptOf(place);

  expect(Buffer.byteLength(prompt)).toBeLessThan(bytesAllowed("instructions", window) * 1.06);
  expect(prompt).toContain("café au lait");
  expect(prompt).toContain("RULE small");
  expect(place.notices).toContainEqual(expect.stringMatching(/AGENTS\.md.*to fit the window/));
});

test.each(SAVINGS)("a file saved with %s reads the same", (_, save) => {
  const text = "# Café\n\n- RULE one\n";
  expect(promptOf(newPlace({ "repo/AGENTS.md": save(text) }))).toBe(
    promptOf(newPlace({ "repo/AGENTS.md": text })),
  );
});

test("no import reaches out of the repository, however it is written", () => {
  const place = newPlace({ "a.md": "RULE outside", "home/a.md": "RULE outside", "repo/a.md": "RULE inside" });
  const pieces = [
    " @",
    " @",
    "a.md",
    "a.md",
    "../",
    "./",
    "~/",
    "/",
    "repo/",
    "`",
    "```\n",
    `${place.workspace}/`,
    "n".repeat(300),
  ];
  const property = fc.property(soupOf(pieces, 8), (text) => {
    writeFileSync(join(place.workspace, "AGENTS.md"), text);
    expect(promptOf(place)).not.toContain("RULE outside");
  });
  assertProperty(property, 30);
});
