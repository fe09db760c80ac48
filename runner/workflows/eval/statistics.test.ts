import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty } from "../../../shared/fuzz.fixture.ts";
import { sum } from "../../../shared/sum.ts";
import { chanceAllPass, meanDifference, meanShare, pairedPValue } from "./statistics.ts";

const many = (count, value) => Array(count).fill(value);
const near = (number) => expect.closeTo(number, 4);
const differences = fc.array(
  fc.integer({ min: -3, max: 3 }).map((thirds) => thirds / 3),
  { minLength: 1, maxLength: 8 },
);

test.each([
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
  [15, 148, 0.0624, 0.1605],
  [81, 263, 0.2553, 0.3662],
])("%i of %i has the score interval in Newcombe's 1998 table", (passes, runs, low, high) => {
  expect(meanShare([...many(passes, 1), ...many(runs - passes, 0)])).toEqual({
    value: near(passes / runs),
    low: near(low),
    high: near(high),
  });
});

test("no shares have no mean, which is not a mean of zero", () => {
  expect(meanShare([])).toBeNull();
});

test.each([
  [3, 4, 1, 3 / 4],
  [3, 4, 2, 3 / 6],
  [3, 4, 4, 0],
  [0, 4, 2, 0],
  [4, 4, 4, 1],
])("with %i passes in %i runs, pass^%i is %f", (passes, runs, k, chance) => {
  expect(chanceAllPass({ passes, runs }, k)).toBeCloseTo(chance);
});

test.each([
  [6, 0, 2 / 64],
  [9, 1, 22 / 1024],
  [3, 3, 1],
  [0, 0, 1],
])("%i wins and %i losses have McNemar's exact p-value", (wins, losses, p) => {
  expect(pairedPValue([...many(wins, 1), ...many(losses, -1), ...many(5, 0)])).toBeCloseTo(p, 10);
});

test("the p-value is what trying every choice of signs gives", () => {
  const property = fc.property(differences, (each) => {
    const sums = each.reduce((totals, step) => totals.flatMap((total) => [total + step, total - step]), [0]);
    const asFar = sums.filter((total) => Math.abs(total) >= Math.abs(sum(each)) - 1e-9);
    expect(pairedPValue(each)).toBeCloseTo(asFar.length / sums.length, 10);
  });
  assertProperty(property);
});

test("a difference's interval holds it, is never a point, and turns round with the sides", () => {
  const property = fc.property(differences, (each) => {
    const { value, low, high } = meanDifference(each);
    expect([low <= value, value <= high, low < high]).toEqual([true, true, true]);
    expect(meanDifference(each.map((step) => -step))).toMatchObject({ low: near(-high), high: near(-low) });
  });
  assertProperty(property);
});

test.each([11, 13, 16])("ties are kept with %i repeats, as with one", (repeats) => {
  const passes = [1, 1, 1, 1, 1, 1, 6, -6, 3];
  expect(pairedPValue(passes.map((count) => count / repeats))).toBe(pairedPValue(passes));
});
