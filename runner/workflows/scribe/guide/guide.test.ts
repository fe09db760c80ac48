import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../workspace/scratch.fixture.ts";
import { outlinesOf } from "../write/sections.ts";
import { diagramOf, importsStamp } from "./diagram.ts";
import { guidePaths, readGuide, writeGuide } from "./file.ts";
import { renderSection } from "./section.ts";

const REFUTED = [
  { claim: "Orders are kept in PostgreSQL", reason: "It is untrue that orders are kept in PostgreSQL." },
  { claim: "is thread safe" },
];

test.each([
  ["Unknown routes give 404 [F1]", "Unknown routes give 404 ([a.js](a.js))"],
  ["Inference runs on the GPU.", "**Inference:** Inference runs on the GPU."],
  ["**Unknown:** who calls it.", "**Unknown:** who calls it."],
  ["*Inference*: it is old.", "**Inference:** it is old."],
  ["Orders are kept in PostgreSQL [F1]", expect.stringContaining("Refuted")],
  [`${REFUTED[0].reason} [F1]`, expect.not.stringContaining("Refuted")],
  ["The log is thread safe [F1]", expect.not.stringContaining("Refuted")],
])("%j is rendered with the right marks", (text, rendered) => {
  const linker = { cited: new Map([["F1", { kind: "file", path: "a.js" }]]), folder: "", refuted: REFUTED };
  expect(renderSection({ text, claims: [] }, { facts: [{ marker: "F1" }] }, linker)).toEqual(rendered);
});

test("a formatter that renumbers a list has not edited the guide", async () => {
  const paths = guidePaths(scratchFolder());
  await writeGuide(paths, "1. One\n3. Two, of 7\n");
  const stateWith = (from, to) => {
    writeFileSync(paths.guide, readFileSync(paths.guide, "utf8").replace(from, to));
    return readGuide(paths).state;
  };
  expect([stateWith("3. ", "2. "), stateWith("of 7", "of 8")]).toEqual(["ours", "edited"]);
});

test("a crowded diagram is thinned, leaves no system out, and goes stale only with a new pair", () => {
  const names = [..."abcdefghijkl"];
  const systems = [...names, "z"].map((name) => ({ name, files: [name] }));
  const crowd = names.flatMap((from) => names.map((to) => [from, to]));
  const imports = [...crowd, ...crowd, ["z", "a"]];
  const arrows = diagramOf(systems, { imports }).match(/s\d+ --> s\d+/g);
  expect([arrows.length, arrows.includes("s12 --> s0")]).toEqual([40, true]);

  const stampWith = (...more) => importsStamp(systems, { imports: [...imports, ...more] });
  expect(stampWith(["l", "k"])).toBe(stampWith());
  expect(stampWith(["z", "k"])).not.toBe(stampWith());
});

test("the project's own manifest and entry point come before those of its samples", () => {
  const manifests = [
    { path: "a/empty/go.mod", dependencies: [] },
    { path: "a/sample/go.mod", dependencies: ["x"] },
    { path: "package.json", dependencies: [] },
  ];
  const survey = { manifests, languages: [], entry_points: ["a/sample/main.go", "main.js"] };
  const markers = outlinesOf({ systems: [] }, survey).flatMap(({ facts }) =>
    facts.map(({ marker }) => marker),
  );
  expect(markers).toEqual(["package.json", "a/sample/go.mod", "main.js", "a/sample/main.go"]);
});
