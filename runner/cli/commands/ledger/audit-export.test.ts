import fc from "fast-check";
import { expect, test } from "vitest";
import { assertAsyncProperty, damaged, soupOf } from "../../../../shared/fuzz.fixture.ts";
import { auditExport } from "./audit-export.ts";
import { madeUpExport } from "./export.fixture.ts";

const { lines, key } = madeUpExport(3);
const faultIn = async (text) => (await auditExport([Buffer.from(text)], key)).fault;
const entriesIn = (text) =>
  text
    .split(/[\r\n]/)
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line.replace(/^\ufeff/, "")));

test("an export that is damaged anywhere has a fault, unless it still says the same", async () => {
  const whole = lines.join("\n");
  const marks = soupOf([...'{}[]":,-09 ', "null", '"seq":1,', '"a":1,'], 2);
  expect(await faultIn(whole)).toBeUndefined();
  const property = fc.asyncProperty(damaged([whole], marks), async (text) => {
    const isSound = (await faultIn(text)) === undefined;
    expect(entriesIn(isSound ? text : whole)).toEqual(entriesIn(whole));
  });
  await assertAsyncProperty(property);
});

test.each(['"format":{"toString":1}', '"format":1,"more":1e999'])(
  "a checkpoint with %s is unsigned",
  async (fields) => {
    expect(await faultIn(lines.join("\n").replace('"format":1', fields))).toMatchObject({ kind: "unsigned" });
  },
);
