import { expect, test } from "vitest";
import { unappliedCodeGuard } from "./unapplied-code.ts";
import { flawIn } from "./whole-answer.ts";

const CODE = "Use this:\n```js\nreturn 1;\n```";
const UNTOUCHED = { settings: {}, reminders: [], writtenFiles: new Set(), history: [], linesRead: [] };
const ranBash = { kind: "result", action: { tool_call: { function: { name: "bash" } } } };

test.each([
  ["reject", "code, with nothing changed", CODE, {}],
  [
    "reject",
    "a call amid prose",
    'First:\n{"name": "read_file", "arguments": {"path": "a"}}\nThen edit it.',
    {},
  ],
  ["pass", "prose", "It is in `a.js`.", {}],
  ["pass", "code, after an edit", CODE, { writtenFiles: new Set(["a.js"]) }],
  ["pass", "code, after a command", CODE, { history: [ranBash] }],
  ["pass", "code, in an investigation", CODE, { settings: { kind: "investigate" } }],
  ["pass", "code, a second time", CODE, { reminders: ["unapplied code"] }],
])("%s: an answer with %s", async (kind, _, content, state) => {
  const review = await unappliedCodeGuard.review({ reply: { content }, state: { ...UNTOUCHED, ...state } });
  expect(review.kind).toBe(kind);
});

test.each([
  ['I will read it.\n{\n  "name": "read_file",\n  "arguments": {"path": "a"}\n}\n', true],
  ['```json\n{"name": "bash", "parameters": {"command": "ls"}}\n```', true],
  ['A call looks like {"name": "x", "arguments": {}} on the wire.', false],
  ['{"name": "my-package", "version": "1.0.0"}', false],
])("a call as bare JSON is no answer: %j", (content, isCall) => {
  expect(flawIn({ content, finish_reason: "stop" }) !== undefined).toBe(isCall);
});
