import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { compareVersions, VERSION } from "./version.ts";

test("the Worker's version is the package's", () => {
  expect(VERSION).toBe(manifest.version);
});

test("releases are ordered by their numbers", () => {
  const versions = ["1.0.0", "0.10.0", "0.9.1", "0.9.0-rc.1"];
  expect(versions.toSorted(compareVersions)).toEqual(versions.toReversed());
});
