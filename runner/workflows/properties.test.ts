import fc from "fast-check";
import { expect, test } from "vitest";
import { assertAsyncProperty, assertProperty, soupOf } from "../../shared/fuzz.fixture.ts";
import { safeLine, safeText } from "../terminal/safe-text.ts";
import { readGitDiff } from "../workspace/git/diff.ts";
import { fromModel } from "./listen/mark.ts";
import { unsentPassages } from "./listen/passages.ts";
import { parseFindings } from "./review/findings.ts";
import { splitPatch } from "./review/parts.ts";
import { openCheckout } from "./risk/checkout.ts";
import { readHistory } from "./risk/history.ts";
import { newRepository } from "./risk/repository.fixture.ts";
import { plain } from "./scribe/guide/markdown.ts";
import { surveyOf } from "./scribe/survey/survey.fixture.ts";
import { blocksOf, joinBlocks, piecesOf } from "./scribe/write/prose.ts";

const PROSE = soupOf([
  ..."[]()<>`*_#-:!|&",
  "\n",
  "\n\n",
  "```",
  "1. ",
  "[F1]",
  "a.ts:1",
  "high",
  "http://",
  "Gatehouse",
  "\x1b[2J",
  "\u202e",
  "word ",
]);

test("nothing that a terminal would act on is left in any text", () => {
  const property = fc.property(PROSE, (text) => {
    expect(safeText(text)).not.toMatch(/(?![\t\n])\p{Cc}|\u202e/u);
    expect(safeLine(text)).not.toMatch(/\p{Cc}|\u202e/u);
  });
  assertProperty(property);
});

test("a model cannot write the harness's mark", () => {
  assertProperty(
    fc.property(
      soupOf(["[", "]", "Gatehouse", "Gate", "house", "a"], 10),
      (text) => !fromModel(text).includes("[Gatehouse]"),
    ),
    300,
  );
});

test("no mark of Markdown is left bare in a guide's plain text", () => {
  const property = fc.property(PROSE, (text) => {
    expect(plain(text).replace(/\\./g, "")).not.toMatch(/[\\`*_[\]<>|#&!\n]|:\/\//);
  });
  assertProperty(property);
});

test("a writer's prose is laid out on single lines, and comes apart into pieces that hold all its text", () => {
  const property = fc.property(PROSE, (text) => {
    const blocks = blocksOf(text);
    expect(blocks.filter((block) => block.text.includes("\n"))).toEqual([]);
    const prose = joinBlocks(blocks).replaceAll("(", "");
    const letters = (written) => written.replace(/[`[\]]/g, "");
    expect(
      letters(
        piecesOf(prose)
          .map((piece) => piece.text)
          .join(""),
      ),
    ).toBe(letters(prose));
  });
  assertProperty(property);
});

test("a review's answer is never taken for a clean one unless it says so", () => {
  const property = fc.property(PROSE, (answer) => {
    const { findings, strays } = parseFindings(answer);
    return findings.length + strays.length > 0;
  });
  assertProperty(property);
});

test("a patch is cut into parts with none of its text left out", () => {
  const line = fc.tuple(
    fc.constantFrom("+", "-", " "),
    soupOf(["x", "x".repeat(90), "@@", "diff --git "], 5),
  );
  const property = fc.property(fc.array(line), (lines) => {
    const body = lines.map(([mark, text]) => `${mark}${text.replaceAll("\n", "")}\n`).join("");
    const parts = splitPatch(`diff --git a/a b/a\n@@ -1 +1 @@\n${body}`, 200);
    expect(parts.join("").split("x")).toHaveLength(body.split("x").length);
    expect(parts.filter((part) => part.length > 200)).toEqual([]);
  });
  assertProperty(property);
});

test.each(["\n", " ", "-\n"])("a model that repeats %j without end is still read", (flood) => {
  const text = `${flood.repeat(200_000)}word`;
  expect(parseFindings(text).strays.at(-1)).toContain("word");
  expect(blocksOf(text).at(-1).text).toContain("word");
  expect(unsentPassages({ written: [text], sent: [] })).toEqual([]);
});

test("a survey finds no file but the repository's, whatever its sources and manifests hold", async () => {
  const text = soupOf([
    ..."(){}[];:.,*/='`<>",
    ...[
      "import ",
      "from ",
      '"./a"',
      '"m/b"',
      "require(",
      "use crate::",
      "mod ",
      "a",
      "b",
      "..",
      "\n",
      "#[path=",
      "package b\n",
    ],
    ...[
      "<script>",
      "module m\n",
      '{"main":',
      '"exports":',
      "[package]\n",
      "[project]\n",
      "name=",
      " linguist-vendored",
    ],
  ]);
  const paths =
    "a.ts b.vue a.py b/__init__.py a.go b/b.go src/lib.rs src/a.rs package.json tsconfig.json go.mod Cargo.toml pyproject.toml .gitattributes".split(
      " ",
    );
  const property = fc.asyncProperty(
    fc.record(Object.fromEntries(paths.map((path) => [path, text]))),
    async (files) => {
      const { imports, significant } = await surveyOf(files);
      expect([...imports.flat(), ...significant].filter((path) => !paths.includes(path))).toEqual([]);
    },
  );
  await assertAsyncProperty(property, 5);
});

test("git's answers are read right, whatever the files and commits are called", async () => {
  const name = soupOf([..."AMRD:*?[-'", "R100", "1 a", "diff --git "], 3).map(
    (text) => text.toWellFormed().replace(/[\0/.]/g, "") || "a",
  );
  const property = fc.asyncProperty(fc.uniqueArray(name, { minLength: 2, maxLength: 6 }), async (names) => {
    const { root, git, edit } = newRepository();
    const [moved, ...paths] = names;
    edit(0, moved, ...paths);
    git("--literal-pathspecs", "mv", "--", paths[0], moved);
    const [commit] = await readHistory(await openCheckout(root), "HEAD");

    expect(commit.changes.map(({ path }) => path).sort()).toEqual(paths.toSorted());
    expect((await readGitDiff(root)).paths).toEqual([paths[0], moved]);
  });
  await assertAsyncProperty(property, 3);
});
