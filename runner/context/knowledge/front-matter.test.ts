import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { assertProperty, soupOf } from "../../../shared/fuzz.fixture.ts";
import { oneLine, splitFrontMatter } from "./front-matter.ts";

const YAML = soupOf([
  ..."[]{}:#&*!|>'-?%@, ",
  "\n",
  "\n  ",
  "---\n",
  "name: ",
  "a",
  "*a",
  "&a ",
  "!!binary ",
]);

test("any front matter leaves the body whole", () => {
  const property = fc.property(YAML, (head) => {
    const text = `---\n${head}\n---\nThe body.`;
    const { body, fields } = splitFrontMatter(text);
    expect([text.endsWith(body), body.endsWith("The body.")]).toEqual([true, true]);
    expect([...fields.values()].join()).not.toMatch(/[\r\n]/);
  });
  assertProperty(property, 200);
});

test("a value is read as a YAML library reads it", () => {
  const property = fc.property(YAML, (written) => {
    const head = stringify({ description: written.toWellFormed(), name: "a" });
    const { fields, body } = splitFrontMatter(`---\n${head}---\nThe body.`);
    expect({ ...Object.fromEntries(fields), body }).toEqual({
      description: oneLine(parse(head).description),
      name: "a",
      body: "The body.",
    });
  });
  assertProperty(property, 200);
});

test("a value that is nested without end is taken as written", () => {
  expect(splitFrontMatter(`---\nname: ${"[".repeat(20_000)}\n---\n`).fields.get("name")).toHaveLength(20_000);
});
