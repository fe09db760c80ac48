import { expect, test } from "vitest";
import { breaksBetween } from "./interface/breaks.ts";
import { readKept, releases } from "./releases.ts";
import { tour } from "./tour.ts";

test("each command still prints the fields that it did in every release, and exits as it did", async () => {
  const { outputs } = await tour();
  const breaks = releases().flatMap((release) =>
    breaksBetween(readKept(release, "outputs.json"), outputs).map((fault) => `Since ${release}, ${fault}`),
  );

  expect(breaks).toEqual([]);
});
