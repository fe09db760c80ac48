import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assertProperty, CUTS, soupOf, splitAt } from "../../shared/fuzz.fixture.ts";
import { MAX_RESULT_BYTES } from "../journal/tool-result.ts";
import { ToolError } from "../loop/tool.ts";
import { scratchFolder } from "../workspace/scratch.fixture.ts";
import { OutputCapture } from "./bash/output-capture.ts";
import { plainText } from "./bash/plain-text.ts";
import { firstBytes, lastBytes } from "./clip.ts";
import { replaceText } from "./files/replace.ts";

describe("an edit", () => {
  const code = fc.string({ unit: fc.constantFrom(..."ab \t\n\n$&😀"), maxLength: 20, size: "max" });
  const tried = (text, edit) => {
    try {
      return replaceText(text, edit).text;
    } catch (error) {
      if (error instanceof ToolError) return undefined;
      throw error;
    }
  };

  test("replaces what it quotes and nothing else, with the file's line endings", () => {
    const endings = fc.constantFrom("\n", "\r\n", "\r");
    const property = fc.property(code, code, code, endings, (around, old_string, new_string, ending) => {
      const text = `${around}${old_string}${around}\n`;
      fc.pre(old_string !== "" && old_string !== new_string);
      const expected = text.split(old_string).join(new_string);
      const saved = (view) => view.replaceAll("\n", ending);
      expect(tried(saved(text), { old_string, new_string, replace_all: true })).toBe(saved(expected));
    });
    assertProperty(property, 300);
  });

  test("whose quote differs in whitespace is refused, or changes what it asked to and only whitespace besides", () => {
    const bare = (text) => text.replace(/\s/g, "");
    const property = fc.property(code, code, code, (around, middle, new_string) => {
      const old_string = ` x${middle.replaceAll("\t", "  ")}`;
      const edited = tried(`${around}\n\tx${middle}\n${around}`, { old_string, new_string });
      fc.pre(edited !== undefined);
      expect(bare(edited)).toBe(bare(around + new_string + around));
    });
    assertProperty(property, 300);
  });
});

describe("a command's output", () => {
  const output = soupOf([
    "\x1b",
    "[",
    "31m",
    "]0;",
    "\x07",
    "\x1b[2K",
    "\x9b",
    "\b",
    "error: ",
    "word",
    "\n",
    "\r",
  ]);

  test("is left with no control but tabs and line ends, and is then left alone", () => {
    const property = fc.property(output, (text) => {
      expect(plainText(text)).not.toMatch(/(?![\t\n])\p{Cc}/u);
      expect(plainText(plainText(text))).toBe(plainText(text));
    });
    assertProperty(property, 300);
  });

  test("fits a result, and reads the same in any chunks", () => {
    const folder = scratchFolder();
    const captured = (chunks) => {
      const capture = new OutputCapture(folder, () => undefined);
      for (const chunk of chunks) capture.add(chunk);
      return capture.finish().replace(capture.path ?? folder, "");
    };
    const property = fc.property(output, fc.constantFrom(1, 1, 1, 1000), CUTS, (text, times, cuts) => {
      const bytes = Buffer.from(text.repeat(times));
      expect(captured(splitAt(bytes, cuts))).toBe(captured([bytes]));
      expect(Buffer.byteLength(captured([bytes]))).toBeLessThanOrEqual(MAX_RESULT_BYTES);
    });
    assertProperty(property, 30);
  });

  test("is never cut inside a character", () => {
    const property = fc.property(fc.string({ unit: "binary" }), fc.nat(20), (text, limit) => {
      const [first, last] = [firstBytes(text, limit), lastBytes(text, limit)];
      expect([text.startsWith(first), text.endsWith(last)]).toEqual([true, true]);
      expect(Math.max(Buffer.byteLength(first), Buffer.byteLength(last))).toBeLessThanOrEqual(limit);
    });
    assertProperty(property, 300);
  });
});
