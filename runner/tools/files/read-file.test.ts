import { expect, test } from "vitest";
import { refusal, toolsIn } from "../tools.fixture.ts";
import { CHUNK_BYTES, sha256Of } from "./regular-file.ts";

const read = (file, args = {}) => toolsIn({ file }).call("read_file", { path: "file", ...args });

test.each([
  ["UTF-8", Buffer.from("é\nb\n")],
  ["a BOM and CRLF", Buffer.from("\ufeffé\r\nb")],
  ["CR", Buffer.from("é\rb\r")],
  ["UTF-16", Buffer.from("\ufeffé\r\nb\r\n", "utf16le").swap16()],
  ["Latin-1", Buffer.from("é\nb\n", "latin1")],
])("numbers the lines of %s", async (_, bytes) => {
  expect(await read(bytes)).toMatchObject({
    content: "1\té\n2\tb",
    details: { kind: "read", sha256: sha256Of(bytes) },
  });
});

test("says how to go on, and when there is nothing", async () => {
  expect((await read("a\nb\nc\n", { offset: 2, limit: 1 })).content).toBe(
    "2\tb\n[Lines 2-2 of 3. Go on with offset 3.]\n[To see more at once, leave out limit.]",
  );
  expect(await read("a\n", { offset: 2 })).toMatchObject(refusal("has 1 line."));
  expect((await read("")).content).toBe("(empty file)");
  expect((await read(`${"x".repeat(99)}\n`.repeat(1000))).content).toMatch(
    /\n(\d+)\tx{99}\n\[Lines 1-\1 of 1000\./,
  );
});

test("cuts a line longer than memory should hold, and reads on past it", async () => {
  const { content } = await read(`${"€".repeat(CHUNK_BYTES / 2)}\nlast é`);
  expect(content).toMatch(/^1\t€+… \[cut: the line has 8000000 characters.*\]\n2\tlast é$/);
});

test("names a binary file as such", async () => {
  expect(await read(Buffer.from("\x7fELF\x02\x01\x01\0\0\0\0\0", "latin1"))).toMatchObject(
    refusal("binary file of 12 bytes"),
  );
});
