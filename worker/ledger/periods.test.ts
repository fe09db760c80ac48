import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty } from "../../shared/fuzz.fixture.ts";
import { splitRange } from "./periods.ts";

const HOUR = 3_600_000;
const moment = fc
  .tuple(fc.integer({ min: 0, max: 100 }), fc.constantFrom(0, 0, 1, HOUR / 2, HOUR - 1))
  .map(([hours, ms]) => new Date(Date.UTC(2026, 11, 30) + hours * HOUR + ms).toISOString());

test("the parts of a range cover it exactly once, and as little as can be is loose", () => {
  const property = fc.property(fc.uniqueArray(moment, { minLength: 2, maxLength: 2 }), (moments) => {
    const [since, until] = moments.toSorted();
    const { days, hours, loose } = splitRange(since, until);
    const all = [...days, ...hours, ...loose].toSorted((a, b) => a.from.localeCompare(b.from));

    expect([...all.map(({ from }) => from), until]).toEqual([since, ...all.map(({ to }) => to)]);
    for (const { from, to } of days) expect(from + to).toMatch(/^(.{10}T00:00:00.000Z){2}$/);
    for (const { from, to } of hours) expect(from + to).toMatch(/^(.{13}:00:00.000Z){2}$/);
    for (const { from, to } of loose) expect(Date.parse(to) - Date.parse(from)).toBeLessThan(2 * HOUR);
  });
  assertProperty(property, 500);
});

test("a range that ends before it starts has no parts", () => {
  expect(splitRange("2026-12-31T00:00:00.000Z", "2026-12-01T00:00:00.000Z")).toEqual({
    days: [],
    hours: [],
    loose: [],
  });
});
