import fc from "fast-check";
import { expect, test } from "vitest";
import { assertAsyncProperty, assertProperty, CUTS, splitAt } from "../../shared/fuzz.fixture.ts";
import { decodeSavedText, savedLines } from "./saved-text.ts";

const LINES = fc.array(fc.string({ unit: fc.constantFrom(..."a{é漢😀 ") }));
const SAVERS = fc.constantFrom(
  (text) => Buffer.from(text),
  (text) => Buffer.from(text, "utf16le"),
  (text) => Buffer.from(text, "utf16le").swap16(),
);
const SAVED = fc
  .tuple(LINES, fc.constantFrom("", "\ufeff"), fc.constantFrom("\n", "\r\n", "\r"), SAVERS)
  .map(([rest, bom, ending, save]) => {
    const lines = ["{", ...rest];
    return { lines, bytes: save(bom + lines.join(ending)) };
  });

test("text reads the same however it was saved", () => {
  assertProperty(fc.property(SAVED, ({ lines, bytes }) => decodeSavedText(bytes) === lines.join("\n")));
});

test("and in whatever chunks it comes", async () => {
  const property = fc.asyncProperty(SAVED, CUTS, async ({ lines, bytes }, cuts) => {
    const found = [];
    for await (const line of savedLines(splitAt(bytes, cuts))) found.push(line);
    expect(found).toEqual(lines);
  });
  await assertAsyncProperty(property);
});

test.each([
  ["Windows-1252", Buffer.from("\x84gro\xdf\x93 f\xfcr 5 \x80", "latin1"), "„groß“ für 5 €"],
  ["UTF-8 that was cut inside a character", Buffer.from("größer 漢字").subarray(0, -1), "größer 漢\ufffd"],
])("%s keeps its letters", (_, bytes, text) => {
  expect(decodeSavedText(bytes)).toBe(text);
});

test("a line with no end is refused before it fills the memory", async () => {
  const chunks = Array(100).fill(Buffer.alloc(1_000_000, "a"));
  await expect(savedLines(chunks).next()).rejects.toThrow("a line of over 20000000 characters");
});
