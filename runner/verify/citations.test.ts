import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "../workspace/scratch.fixture.ts";
import { checkCitations } from "./citations.ts";
import { projectAt } from "./project.ts";

test.each([
  ["See src/a.js:1, **./src/a.js:2-3** and [it](src/a.js#L3).", ["ok", "ok", "ok"]],
  ["In a.js:2:7 and `my notes.txt:1`.", ["ok", "ok"]],
  ["src/a.js:3-4", ["was not read"]],
  ["src/a.js:5 src/a.js:0", ["is not in the file", "is not in the file"]],
  ["src/b.js:1 and ../a.md:1", ["is no file", "is no file"]],
  ["At 12:30, localhost:3000 and http://example.com:80/a ran node:20.", []],
])("%s", (answer, faults) => {
  const root = scratchFolder({ "src/a.js": "1\r\n2\r\n3\r\n4", "my notes.txt": "1\n" });
  const read = [
    { path: `${root}/src/a.js`, first: 3, last: 3 },
    { path: `${root}/src/a.js`, first: 1, last: 2 },
    { path: `${root}/my notes.txt`, first: 1, last: 1 },
  ];
  expect(checkCitations(answer, projectAt(root), read).map(({ fault }) => fault ?? "ok")).toEqual(
    faults.map((fault) => expect.stringContaining(fault)),
  );
});

test("a log that is too large to hold can be cited, by the lines that were read", () => {
  const root = scratchFolder({ "huge.log": "1\n2\n" });
  truncateSync(`${root}/huge.log`, 2 ** 31);
  const read = [{ path: `${root}/huge.log`, first: 1, last: 1 }];

  expect(checkCitations("huge.log:1 and huge.log:2", projectAt(root), read)).toEqual([
    { text: "huge.log:1", fault: undefined },
    { text: "huge.log:2", fault: "was not read in this run" },
  ]);
});
