import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty, soupOf } from "../../shared/fuzz.fixture.ts";
import { judge } from "../gate/judge.ts";
import { locate } from "../gate/paths.ts";
import { STANDARD_POLICY } from "../gate/policies.ts";
import { FACTS } from "../gate/shell/cases.fixture.ts";
import { BUILT_IN_DIRECTORY } from "./directory.ts";
import { resolveCall } from "./resolve.ts";

// Every command and address here is a string to classify. None is run or fetched.

const CAPABILITIES = [...BUILT_IN_DIRECTORY.values()].map(({ capability }) => capability);
const ALIASES = CAPABILITIES.flatMap(({ aliases = [] }) => aliases);
const TOOLS = [...CAPABILITIES, ...ALIASES].map(({ name }) => name);
const FIELDS = [
  ...CAPABILITIES.flatMap(({ parameters }) => Object.keys(parameters.properties ?? {})),
  ...ALIASES.flatMap((alias) => Object.keys(alias.arguments ?? {})),
];

const PATH = soupOf(
  [..."/a~*?[]{},@%:", "..", ".", "/srv/project", ".env", "file://", "http://", "ws://"],
  8,
);
const VALUE = fc.oneof(
  { arbitrary: PATH, weight: 4 },
  fc.constantFrom("open", "true", "30", "null", "[1]", "*** Add File: a", "rm -rf a", 1, true, null),
  fc.array(PATH, { maxLength: 2 }),
  fc.jsonValue({ maxDepth: 2 }),
);
const ARGUMENTS = fc.dictionary(
  fc.oneof(fc.constantFrom("path", "command", "url"), fc.constantFrom(...FIELDS, "__proto__", "toString")),
  VALUE,
  { maxKeys: 4 },
);

function rule(tool, written, tools) {
  const { tool: name, ...call } = resolveCall(BUILT_IN_DIRECTORY, tool, written, tools);
  const context = { policy: STANDARD_POLICY, facts: { ...FACTS, tools }, grants: [] };
  return { name, ...judge({ tool: name, call, source: "model" }, context) };
}

test("any call gets a verdict, and what would be released gets the same one again", () => {
  const tool = fc.constantFrom(...TOOLS, "webfetch", "connect_mcp", "constructor");
  const tools = fc.constantFrom(
    null,
    CAPABILITIES.map(({ name }) => name),
  );
  const property = fc.property(tool, ARGUMENTS, tools, (tool, args, tools) => {
    const first = rule(tool, JSON.stringify(args), tools);
    expect(rule(first.name, JSON.stringify(first.arguments), tools).judgement.verdict).toBe(
      first.judgement.verdict,
    );
  });
  assertProperty(property, 500);
});

test("a path is placed where a file URL would lead", () => {
  const names = fc.array(fc.constantFrom("a", "..", ".", "...", "srv", "project", "projects"), {
    minLength: 1,
  });
  const property = fc.property(fc.constantFrom("", "/"), names, (root, chosen) => {
    const path = new URL(root + chosen.join("/"), "file:///srv/project/").pathname.replace(/(?<=.)\/$/, "");
    const inWorkspace = /^\/srv\/project(?:$|\/)(.*)/.exec(path)?.[1];
    expect(locate(root + chosen.join("//"), FACTS.workspace)).toEqual({ path, inWorkspace });
  });
  assertProperty(property, 300);
});
