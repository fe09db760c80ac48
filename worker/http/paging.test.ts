import fc from "fast-check";
import { expect, test } from "vitest";
import { assertProperty, soupOf } from "../../shared/fuzz.fixture.ts";
import { ApiError } from "../../shared/wire/errors.ts";
import { PastTime } from "../../shared/wire/fields.ts";
import { pageOfList, rowCursor } from "./paging.ts";

test("following the cursors gives each item once", () => {
  const property = fc.property(
    fc.uniqueArray(fc.string({ minLength: 1 })),
    fc.integer({ min: 1, max: 4 }),
    (items, limit) => {
      const from = (cursor) => {
        const { data, next_cursor } = pageOfList(items, { limit, cursor }, String);
        return next_cursor === null ? data : [...data, ...from(next_cursor)];
      };
      expect(from(undefined)).toEqual(items);
    },
  );
  assertProperty(property);
});

test("a cursor is a row's number, or is refused", () => {
  const property = fc.property(soupOf([..."0123456789-.ex", "99999999"], 4), (cursor) => {
    try {
      return Number.isSafeInteger(rowCursor({ cursor })) && BigInt(cursor) === BigInt(rowCursor({ cursor }));
    } catch (error) {
      return error instanceof ApiError;
    }
  });
  assertProperty(property);
});

test("a time in a query is refused, or sorts as text", () => {
  const time = soupOf(
    [
      "2026-12-31",
      "9999-12-31",
      "0000-01-01",
      "T23:59",
      " 00:00",
      ":59",
      ".9",
      "+23:59",
      "-14",
      "Z",
      "9999",
      "w",
      "d",
    ],
    5,
  );
  const property = fc.property(time, (text) => {
    expect(PastTime.safeParse(text).data ?? "2026-01-01T00:00:00.000Z").toMatch(
      /^\d{4}-\d\d-\d\dT[\d:.]{12}Z$/,
    );
  });
  assertProperty(property, 300);
});
