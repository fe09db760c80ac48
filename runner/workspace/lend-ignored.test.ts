import { lstatSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lendIgnored } from "./lend-ignored.ts";
import { scratchFolder } from "./scratch.fixture.ts";

test("a copy's secret files and packages become links into the workspace, and builds are not lent", () => {
  const tracked = { ".gitignore": "dist\n", "café/.env": "A=1" };
  const workspace = scratchFolder({ ...tracked, "café/node_modules/left/index.js": "", "dist/app.js": "" });
  const copy = scratchFolder(tracked);
  lendIgnored(workspace, copy);
  expect(readlinkSync(join(copy, "café/.env"))).toBe(join(workspace, "café/.env"));
  expect(readlinkSync(join(copy, "café/node_modules/left"))).toBe(join(workspace, "café/node_modules/left"));
  expect(readdirSync(copy).sort()).toEqual([".gitignore", "café"]);
});

test("a secret file behind a link that leads out of the copy is left as it is", () => {
  const outside = scratchFolder({ "app/.env": "A=1" });
  const [workspace, copy] = [scratchFolder(), scratchFolder()];
  for (const folder of [workspace, copy]) symlinkSync(outside, join(folder, "shared"));
  lendIgnored(workspace, copy);
  expect(lstatSync(join(outside, "app/.env")).isFile()).toBe(true);
  expect(readFileSync(join(outside, "app/.env"), "utf8")).toBe("A=1");
});
