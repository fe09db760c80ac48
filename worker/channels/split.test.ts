import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty } from "../../shared/fuzz.fixture.ts";
import { splitText } from "./split.ts";

const graphemesOf = (text) => [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);

test("the parts fit, join to the text, and break no character", () => {
  const unit = fc.constantFrom("a", " ", "\n", "\r\n", "😀", "👩‍👩‍👧", "🇳🇿", "e\u0301", "語");
  const check = (text, limit) => {
    const parts = splitText(text, limit);
    expect(parts.filter(({ length }) => length === 0 || length > limit)).toEqual([]);
    expect(parts.flatMap(graphemesOf)).toEqual(graphemesOf(text));
  };
  const text = fc.string({ unit, maxLength: 100, size: "max" });
  assertProperty(fc.property(text, fc.integer({ min: 8, max: 40 }), check), 200);
});

test("a cut falls after a paragraph, a line or a word, unless that would waste half a message", () => {
  expect(splitText("aaaa bb\n\ncc\ndd ee", 14)).toEqual(["aaaa bb\n\n", "cc\ndd ee"]);
  expect(splitText("a\n\nbbbbb cc dddd", 14)).toEqual(["a\n\nbbbbb cc ", "dddd"]);
});

test("a character that is longer than a message is cut between code points", () => {
  expect(splitText(`a${"\u{1d165}".repeat(3)}`, 4)).toEqual(["a\u{1d165}", "\u{1d165}\u{1d165}"]);
});
