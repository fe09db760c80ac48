import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty } from "../../shared/fuzz.fixture.ts";
import { feedbackOf } from "./report.ts";

test("feedback fits half the window in bytes, and keeps the failure and the summary", () => {
  const filler = fc.tuple(fc.string({ unit: "grapheme", minLength: 1 }), fc.nat(3000));
  assertProperty(
    fc.property(filler, fc.integer({ min: 2000, max: 40_000 }), ([line, count], window) => {
      const noise = `${line}\n`.repeat(count);
      const run = { command: "check", output: `${noise}not ok 1 - carries\n1 is not 2\n${noise}# fail 1` };
      const feedback = feedbackOf("Not done.", [{ run, fresh: ["carries"], old: [] }], { window });

      expect(Buffer.byteLength(feedback)).toBeLessThanOrEqual(Math.min(6000, window / 2));
      expect(feedback).toMatch(/not ok 1 - carries\n1 is not 2.*# fail 1$/s);
    }),
    50,
  );
});
