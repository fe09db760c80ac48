import { expect, test } from "vitest";
import { withTypedSchema } from "./tool-schemas.ts";

const sent = (parameters) =>
  withTypedSchema({ type: "function", function: { name: "t", parameters } }).function.parameters;
const holding = (value, more) => ({ type: "object", properties: { value }, ...more });
const TEXT = { type: "string" };
const ANY = ["string", "number", "boolean", "object", "array", "null"].map((type) => ({ type }));

test.each([
  [{ enum: ["a", "b"] }, { type: "string", enum: ["a", "b"] }],
  [{ const: 1 }, { type: "number", const: 1 }],
  [
    { enum: ["a", 1, null] },
    { anyOf: [{ type: "string", enum: ["a"] }, { type: "number", enum: [1] }, { type: "null" }] },
  ],
  [{ description: "Anything." }, { description: "Anything.", anyOf: ANY }],
  [{ type: ["string", "null"], minLength: 1 }, { anyOf: [{ ...TEXT, minLength: 1 }, { type: "null" }] }],
  [{ allOf: [TEXT, { minLength: 1 }] }, { allOf: [TEXT, { minLength: 1 }] }],
  [true, { anyOf: ANY }],
  [{ items: { minimum: 0 } }, { type: "array", items: { type: "number", minimum: 0 } }],
  [
    { additionalProperties: { pattern: "a" } },
    { type: "object", additionalProperties: { ...TEXT, pattern: "a" } },
  ],
  [
    { ...TEXT, anyOf: [{ maxLength: 1 }, { enum: ["all"] }] },
    {
      anyOf: [
        { ...TEXT, maxLength: 1 },
        { ...TEXT, enum: ["all"] },
      ],
    },
  ],
  [{ oneOf: [TEXT, { type: "null" }] }, { anyOf: [TEXT, { type: "null" }] }],
  [
    { allOf: [TEXT], description: "A name." },
    { ...TEXT, description: "A name." },
  ],
  [holding(TEXT, { anyOf: [{ required: ["value"] }] }), holding(TEXT)],
  [{ $ref: "https://example.com/name.json" }, { anyOf: ANY }],
])("%j is sent as %j", (given, expected) => expect(sent(holding(given))).toEqual(holding(expected)));

test("a schema that is already typed is sent as it is, whatever its properties are called", () => {
  const properties = {
    type: { type: "integer", minimum: 1 },
    enum: { type: "array", items: { $ref: "#/$defs/name" }, default: [] },
    oneOf: { anyOf: [TEXT, { $ref: "#" }], description: "Either." },
  };
  const schema = { type: "object", properties, additionalProperties: false, $defs: { name: TEXT } };

  expect(sent(schema)).toEqual(schema);
});

test("a choice of objects at the root becomes one object with the properties of each", () => {
  const anyOf = [holding(TEXT), { properties: { other: TEXT }, required: ["other"] }];

  expect(sent({ anyOf })).toEqual({ type: "object", properties: { value: TEXT, other: TEXT } });
});

test.each([
  [{ $ref: "#/definitions/call", definitions: { call: holding(TEXT) } }, holding(TEXT)],
  [
    { type: "object", $ref: "#/$defs/call", $defs: { call: holding(TEXT) } },
    holding(TEXT, { $defs: { call: holding(TEXT) } }),
  ],
  [{ allOf: [{ $ref: "#/definitions/call" }], definitions: { call: holding(TEXT) } }, holding(TEXT)],
  [{ allOf: [holding(TEXT)] }, holding(TEXT)],
  [holding(TEXT, { type: ["object", "null"] }), holding(TEXT)],
  [{ $ref: "#" }, { type: "object", properties: {} }],
])("the root %j becomes the object that it stands for", (given, expected) =>
  expect(sent(given)).toEqual(expected),
);

test("what a reference leads to is moved into $defs, even if it refers to itself", () => {
  const tree = (reference) => ({ type: "array", items: { $ref: reference } });
  const given = holding(
    { type: "array", $ref: "#/definitions/tree" },
    { definitions: { tree: tree("#/definitions/tree") } },
  );

  expect(sent(given)).toEqual(
    holding({ $ref: "#/$defs/moved_1" }, { $defs: { moved_1: tree("#/$defs/moved_1") } }),
  );
});

test("references to parts inside each other do not multiply a schema's size", () => {
  let nested = { ...TEXT, description: "a".repeat(100_000) };
  const references = [];
  for (let depth = 1; depth <= 40; depth++) {
    nested = { type: "array", items: nested };
    references.push({ $ref: `#/definitions/nested${"/items".repeat(depth)}` });
  }

  const { length } = JSON.stringify(sent(holding({ anyOf: references }, { definitions: { nested } })));

  expect(length).toBeLessThan(600_000);
});
