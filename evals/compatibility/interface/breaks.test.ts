import { expect, test } from "vitest";
import * as z from "zod";
import { breaksBetween } from "./breaks.ts";
import { schemaOfOutput } from "./observed.ts";
import { snapshotOf } from "./snapshot.ts";

const Text = z.object({ type: z.literal("text"), text: z.string() });
const Image = z.object({ type: z.literal("image"), url: z.string() });
const Before = z.object({
  id: z.string(),
  limit: z.int().optional(),
  state: z.enum(["open", "shut"]),
  parts: z.array(z.union([Text, Image])),
});
const having = (fields) => Before.extend(fields);

function breaks(side, after) {
  const snapshot = (schema) => snapshotOf({ [side]: { it: z.toJSONSchema(schema) } });
  return breaksBetween(snapshot(Before), snapshot(after));
}

test.for([
  ["a new optional field", having({ more: z.string().optional() }), 0, 0],
  ["a new optional object with a required field", having({ more: Text.optional() }), 0, 0],
  ["a new value", having({ state: z.enum(["open", "shut", "ajar"]) }), 0, 0],
  [
    "a new member of a union",
    having({ parts: z.array(z.union([Text, Image, Text.extend({ type: z.literal("code") })])) }),
    0,
    0,
  ],
  ["a new required field", having({ more: z.string() }), 1, 0],
  ["a field that becomes required", having({ limit: z.int() }), 1, 0],
  ["a field that becomes optional", having({ id: z.string().optional() }), 0, 1],
  ["a field that may now be null", having({ id: z.string().nullable() }), 0, 1],
  ["a whole number that may now be a fraction", having({ limit: z.number().optional() }), 0, 1],
  ["any text that becomes one of a few", having({ id: z.enum(["a"]) }), 1, 0],
  ["a field that is removed", Before.omit({ limit: true }), 1, 1],
  ["a changed type", having({ id: z.int() }), 1, 1],
  ["a value that is removed", having({ state: z.enum(["open"]) }), 1, 1],
  [
    "a field lost by one member of a union",
    having({
      parts: z.array(z.union([Text.omit({ text: true }), Image.extend({ text: z.string().optional() })])),
    }),
    1,
    1,
  ],
])("%s", ([, after, ofInput, ofOutput]) => {
  expect([breaks("takes", after).length, breaks("gives", after).length]).toEqual([ofInput, ofOutput]);
});

test("a break is named by its subject and path, in real output too", () => {
  const printing = (gives) =>
    snapshotOf({
      gives: Object.fromEntries(
        Object.entries(gives).map(([name, output]) => [name, schemaOfOutput(output)]),
      ),
    });
  const released = printing({ runs: { data: [{ id: "a", cost: 1, note: null }] }, usage: {} });

  expect(breaksBetween(released, printing({ runs: { data: [{ cost: "1", note: "x", more: 1 }] } }))).toEqual([
    "runs: $.data[].id is gone",
    "runs: $.data[].cost was number, and is string",
    "usage is gone",
  ]);
});
