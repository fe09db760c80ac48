import { expect, test } from "vitest";
import { revisitBrief } from "./brief.ts";

test("a long list gets the room that the short ones leave, and no more", () => {
  const files = Array.from({ length: 500 }, (_, index) => `src/a/long/way/down/file-${index}.js`);
  const system = {
    name: "A",
    description: "",
    files,
    stale: ["b.js is gone"],
    insights: [],
    complexities: [],
  };
  const brief = revisitBrief(system, { systems: [system] }, { significant: files }, 3000);
  expect(brief).toMatch(/b\.js is gone\n\nIts files:.*and \d+ more\n\nStart by [^\n]*$/s);
  expect(brief.length).toBeGreaterThan(2900);
  expect(brief.length).toBeLessThanOrEqual(3000);
});
