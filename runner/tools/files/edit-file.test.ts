import { chmodSync, readdirSync, statSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty } from "../../../shared/fuzz.fixture.ts";
import { refusal, toolsIn } from "../tools.fixture.ts";
import { decodeFile, encodeFile } from "./text-file.ts";

const latin1 = (text) => Buffer.from(text, "latin1");
const utf16 = (text) => Buffer.from(text, "utf16le");

async function edit(content, old_string, new_string, more = {}) {
  const { call, bytes } = toolsIn({ file: content });
  return {
    ...(await call("edit_file", { path: "file", old_string, new_string, ...more })),
    bytes: bytes("file"),
  };
}

test.each([
  ["other lines' trailing spaces", "a  \nb = 1 \n", "  b = 1\n", "  b = 2\n", "a  \nb = 2\n"],
  ["unchanged lines of a loose match", "a  \nb\n", "a\nb", "a\nc", "a  \nc\n"],
  ["dollar signs", "x\n", "x", "$& $$ $1", "$& $$ $1\n"],
  ["a BOM and CRLF", "\ufeffa\r\nb\r\n", "a\nb", "x\ny\nb", "\ufeffx\r\ny\r\nb\r\n"],
  ["mixed endings", "a\r\nb\nc\nd\r\ne\n", "c", "x", "a\r\nb\nx\nd\r\ne\n"],
  ["CR endings", "a\rb\r", "a\nb", "a\nx\nb", "a\rx\rb\r"],
  [
    "tabs",
    "{\n\tif (a)\n\t\tb;\n}",
    "  if (a)\n    b;",
    "  if (a)\n    if (c)\n      b;",
    "{\n\tif (a)\n\t\tif (c)\n\t\t\tb;\n}",
  ],
  ["tabs, from one line", "{\n\ta;\n}", "    a;", "    if (b)\n        a;", "{\n\tif (b)\n\t\ta;\n}"],
  ["spaces", "if a:\n    b\n", "\tb", "\tif c:\n\t\tb", "if a:\n    if c:\n        b\n"],
  ["depth", "    if a:\n        b\n", "if a:\n    b", "if a:\n    c\nd", "    if a:\n        c\n    d\n"],
  ["a missing last newline", "a\nb", "b\n", "c\n", "a\nc"],
  ["a stray byte", latin1("a\nb\n\x99\n"), "a", "x", latin1("x\nb\n\x99\n")],
  [
    "a stray byte in UTF-8",
    latin1("\xc3\xa9 \x99 a"),
    "é \ufffd a",
    "é \ufffd é",
    latin1("\xc3\xa9 \x99 \xc3\xa9"),
  ],
  ["Latin-1", latin1("caf\xe9\n"), "café", "thé €", latin1("th\xe9 \x80\n")],
  ["UTF-16LE", utf16("\ufeffa\r\n"), "a", "😀\nb", utf16("\ufeff😀\r\nb\r\n")],
  ["UTF-16BE", utf16("\ufeffa\n").swap16(), "a", "é", utf16("\ufeffé\n").swap16()],
  ["UTF-16 with no BOM", utf16("hello\n"), "hello", "bye", utf16("bye\n")],
  ["an emoji's first half", "😀", "😀", "😁", "😁"],
])("keeps %s", async (_, content, before, after, expected) => {
  expect(await edit(content, before, after)).toMatchObject({ ok: true, bytes: Buffer.from(expected) });
});

test.each([
  ["two loose matches", "\ta;\nb\n\t\ta;\n", "    a;", "c", "2 places, at lines 1, 3"],
  ["overlapping matches", "aaa", "aa", "b", "2 places"],
  ["other quotes", "one\nsay('hi there');\n", 'say("hi there");', "x", "2\tsay('hi there');"],
  ["a missing space between words", "return x\n", "returnx", "y", "1\treturn x"],
  ["text like nothing there", "one\n", "zzzzzz", "y", "Nothing in it comes close"],
  ["an empty old_string", "a", "", "b", "write_file"],
  ["no change", "a", "a", "a", "the same"],
  ["a character that the encoding lacks", latin1("\xe9 a"), "a", "→", 'Latin-1, which has no "→"'],
  ["a binary file", Buffer.of(97, 0, 1, 2), "a", "b", "binary"],
])("refuses %s and leaves the file alone", async (_, content, before, after, message) => {
  expect(await edit(content, before, after)).toMatchObject({
    ...refusal(message),
    bytes: Buffer.from(content),
  });
});

test("a model that guesses at a file is told to read it, until it has", async () => {
  const { call } = toolsIn({ file: "return largest\n" });
  const guess = () => call("edit_file", { path: "file", old_string: "return 0", new_string: "return 1" });
  expect(await guess()).toMatchObject(refusal("which you have not read. Call read_file first."));
  await call("read_file", { path: "file" });
  expect(await guess()).toMatchObject(refusal("old_string is not in the file. The nearest"));
});

test("replace_all replaces each match", async () => {
  expect(await edit("a\r\nb\r\na a", "a", "xy", { replace_all: true })).toMatchObject({
    content: "Edited file at lines 1, 3.",
    bytes: Buffer.from("xy\r\nb\r\nxy xy"),
  });
});

test("two edits in a row both apply, keeping the mode and leaving no draft", async () => {
  const { call, bytes, workspace } = toolsIn({ run: "a b" });
  chmodSync(`${workspace}/run`, 0o751);
  await call("edit_file", { path: "run", old_string: "a", new_string: "c" });
  await call("edit_file", { path: "run", old_string: "c b", new_string: "c d" });
  expect(bytes("run").toString()).toBe("c d");
  expect(statSync(`${workspace}/run`).mode & 0o777).toBe(0o751);
  expect(readdirSync(workspace)).toEqual(["run"]);
});

test("any bytes taken for text are written back as they were", () => {
  const piece = fc.oneof(
    fc.uint8Array({ min: 1, maxLength: 6 }),
    fc.string({ unit: "binary", maxLength: 3 }).map((text) => Buffer.from(text)),
  );
  const bom = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
  assertProperty(
    fc.property(bom, fc.array(piece), (start, pieces) => {
      const bytes = Buffer.concat([Buffer.from(start), ...pieces]);
      const file = decodeFile(bytes);
      fc.pre(file !== undefined);
      expect(encodeFile(file, "file")).toEqual(bytes);
    }),
    2000,
  );
});
