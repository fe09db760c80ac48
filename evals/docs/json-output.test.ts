import { expect, test } from "vitest";
import { readKept, releases } from "../compatibility/releases.ts";
import { readPage } from "./manual.ts";

const { gives } = readKept(releases().at(-1), "outputs.json");
const SECTIONS = [...readPage("docs/json-output.md").text.matchAll(/^## `(.+)`\n\n((?:.+\n)+)/gm)];

test("each section opens with its fields", () => {
  expect(SECTIONS.map(([, command]) => command)).toContain("undo");
});

test.each(SECTIONS.map(([, command, fields]) => ({ command, fields })))(
  "the fields listed for $command are those that it printed in the last release",
  ({ command, fields }) => {
    const printed = Object.keys(gives[`gatehouse ${command} --json`]).map((path) =>
      path.replaceAll("[]", ""),
    );
    const listed = [...fields.matchAll(/`(\w+)`(?:\s\(([^)]+)\))?/g)].flatMap(([, name, inner = ""]) => [
      `$.${name}`,
      ...[...inner.matchAll(/`(\w+)`/g)].map(([, part]) => `$.${name}.${part}`),
    ]);

    expect(printed).toEqual(expect.arrayContaining(listed));
    expect(listed).toEqual(expect.arrayContaining(printed.filter((path) => /^\$\.\w+$/.test(path))));
  },
);
