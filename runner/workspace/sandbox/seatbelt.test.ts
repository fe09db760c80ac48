import { expect, test } from "vitest";
import { seatbeltProfile } from "./seatbelt.ts";

// These read the profile's text. Only a Mac could show that it is enforced.

const linesOf = (rules) => seatbeltProfile({ rules, network: false }).split("\n");

test("no folder between the workspace and a secret file can be renamed, and the file's own rule comes last", () => {
  const lines = linesOf([
    { path: "/w", access: "write" },
    { path: "/w/apps/api/.env", access: "none" },
  ]);

  expect(lines.filter((line) => line.includes("file-write-unlink"))).toEqual(
    ["/w", "/w/apps", "/w/apps/api"].map((path) => `(deny file-write-unlink (literal "${path}"))`),
  );
  expect(lines.at(-1)).toMatch(/^\(deny file-read-data .*"\/w\/apps\/api\/\.env"/);
});

test("both ways to another process's environment are closed, after what allows them", () => {
  expect(linesOf([]).filter((line) => /sysctl|process-info/.test(line))).toEqual([
    expect.stringMatching(/^\(allow .*sysctl-read/),
    "(deny process-info*)",
    "(allow process-info* (target same-sandbox))",
    '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',
  ]);
});
