import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../workspace/scratch.fixture.ts";
import { newPlace } from "../place.fixture.ts";
import { bytesAllowed } from "../window-share.ts";
import { openMap } from "./map.ts";
import { CAPS, survey } from "./survey.ts";

const linesOf = (place) => openMap(place).prompt(place.settings.window).split("\n").slice(2);
const inRepo = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`repo/${path}`, text]));
const many = (count) =>
  inRepo(Object.fromEntries(Array.from({ length: count }, (_, n) => [`m${n}.py`, `def work${n}(): pass`])));

test.each([
  [
    "TypeScript",
    "store.ts",
    "export interface Idle {}\nexport async function Save() {}",
    "app.ts",
    'import { Save } from "./store.ts";\nexport class App {}',
  ],
  [
    "JavaScript",
    "store.js",
    "class Idle {}\nexports.Save = () => {};",
    "app.js",
    'const { Save } = require("./store");\nfunction App() {}',
  ],
  [
    "Python",
    "store.py",
    "class Idle:\n    def _hid(self): pass\n    def Save(self): pass",
    "app.py",
    "from store import Save\nclass App: pass",
  ],
  [
    "Go",
    "store/db.go",
    "type Idle struct{}\nfunc (i *Idle) Save() {}",
    "app.go",
    'import (\n\t"x.test/store"\n)\nfunc App() { store.Save() }',
  ],
  [
    "Rust",
    "store.rs",
    "pub struct Idle;\nimpl Idle {\n    pub(crate) async fn Save() {}\n}",
    "app.rs",
    "use crate::store::Save;\nfn App() {}",
  ],
  [
    "Java",
    "Store.java",
    "public final class Idle {\n  public static List<T> Save(int a) {}\n}",
    "App.java",
    "class App {\n  int a = Save(1);\n}",
  ],
])("in %s, the file and the name that are used come first", (_, used, source, user, usage) => {
  expect(linesOf(newPlace(inRepo({ [used]: source, [user]: usage })))).toEqual([
    `${used}: Save, Idle`,
    `${user}: App`,
  ]);
});

test("a word in common is no use of a file, and tests come last", () => {
  const files = {
    "a.test.js": "function check() {}",
    "b.js": "function other() { Save() }",
    "c.js": "function Save() {}",
  };
  expect(linesOf(newPlace(inRepo(files)))).toEqual(["b.js: other", "c.js: Save", "a.test.js: check"]);
});

test("it leaves out links, what is ignored or vendored, and names that would forge a line", () => {
  const source = "def hidden(): pass";
  const files = inRepo({
    ".gitignore": "made.py",
    "made.py": source,
    "vendor/a.py": source,
    "a\n# b.py": source,
  });
  const place = newPlace(
    { ...files, "out/a.py": source },
    { links: { "repo/a.py": "../out/a.py", "repo/out": "../out" } },
  );
  expect(openMap(place).prompt(128_000)).toBe("");
});

test.each([4096, 32_768])("it fills its share of %i tokens", (window) => {
  const prompt = openMap(newPlace(many(400))).prompt(window);
  const unused = bytesAllowed("map", window) - Buffer.byteLength(prompt);
  expect(unused).toBeGreaterThanOrEqual(0);
  expect(unused).toBeLessThan(20);
});

test("each start reads a bounded amount, and the next goes on from there", () => {
  const place = newPlace(many(10));
  const sizes = [1, 2, 3, 4].map(() => survey(place, { ...CAPS, freshBytes: 60 }).size);
  expect(sizes).toEqual([4, 8, 10, 10]);
});

test("an edit shows, and a damaged cache is made again", () => {
  const place = newPlace(many(1));
  linesOf(place);
  writeFiles(place.workspace, { "m0.py": "def renamed(): pass" });
  expect(linesOf(place)).toEqual(["m0.py: renamed"]);

  const maps = join(place.home, "maps");
  writeFiles(maps, { [readdirSync(maps)[0]]: '{"format":' });
  expect(linesOf(place)).toEqual(["m0.py: renamed"]);
});

test.each([
  ["false", "true"],
  ["true", "false"],
])("with map = %s from the user and %s from the project, there is none", (user, project) => {
  const configs = { "state/config.toml": `map = ${user}`, "repo/.gatehouse/config.toml": `map = ${project}` };
  expect(openMap(newPlace({ ...many(1), ...configs })).prompt(128_000)).toBe("");
});
