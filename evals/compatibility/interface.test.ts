import { expect, test } from "vitest";
import { VERSION } from "../../shared/version.ts";
import { useGateway } from "../support/gateway.ts";
import { breaksBetween } from "./interface/breaks.ts";
import { declaredInterface } from "./interface/declared.ts";
import { readKept, releases } from "./releases.ts";

const gateway = useGateway();

test("this release has been recorded", () => {
  expect(releases(), "Run: npm run release:record").toContain(VERSION);
});

test.for(releases())("the routes, flags, settings and events of %s are all kept", async (release) => {
  expect(breaksBetween(readKept(release, "interface.json"), await declaredInterface(gateway))).toEqual([]);
});
