import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty, soupOf } from "./fuzz.fixture.ts";
import { repeatsKey, scanJson, tryParseJson, wellFormedJson } from "./json.ts";

test.each([
  [String.raw`{ "b": 1.0, "a": "Zo\u00eb \u0022 \\" }`, false],
  ['{"a":{"a":"a"},"b":[{"a":1},{"a":1}]}', false],
  ['{"a":1,"a":1}', true],
  [String.raw`{"b":{"a":1,"\u0061":2}}`, true],
])("%s repeats a key: %s", (text, repeats) => {
  expect(repeatsKey(text, JSON.parse(text))).toBe(repeats);
});

const TEXT = soupOf([...'[]{},:"\\u', "ud800"], 6);
const VALUE = fc.array(
  fc.anything({ key: TEXT, values: [TEXT, fc.integer(), fc.constant(null)], maxDepth: 4 }),
);

test("a scan finds the end and the depth of any JSON, whatever follows it", () => {
  const depthOf = (value) =>
    typeof value === "object" && value !== null ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const property = fc.property(VALUE, fc.nat(2), TEXT, (value, indent, after) => {
    const json = JSON.stringify(value, null, indent);
    expect(scanJson(json + after)).toMatchObject({ end: json.length, depth: depthOf(value) });
    expect(repeatsKey(json, value)).toBe(false);
  });
  assertProperty(property);
});

test("JSON is mended in its halves of surrogate pairs, and nowhere else", () => {
  const property = fc.property(TEXT, (text) => {
    expect(JSON.parse(wellFormedJson({ [text]: text }))).toEqual({
      [text.toWellFormed()]: text.toWellFormed(),
    });
  });
  assertProperty(property);
});

test("JSON that is too deep to walk is taken for none", () => {
  const nested = (depth) => tryParseJson("[".repeat(depth) + "]".repeat(depth));
  expect([nested(500), nested(501)]).toEqual([expect.any(Array), undefined]);
});
