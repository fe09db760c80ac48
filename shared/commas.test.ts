import { expect, test } from "vitest";
import { withCommas } from "./commas.ts";

test.each([0, 999, 1000, -123_456, 1_234_567, 1234.123456])("%d is grouped as in English", (number) => {
  expect(withCommas(String(number))).toBe(number.toLocaleString("en-US", { maximumFractionDigits: 9 }));
});
