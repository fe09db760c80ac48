import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { installation } from "../config/installation.ts";
import { scratchFolder } from "../workspace/scratch.fixture.ts";

/** The built launcher, in front of a bundle that prints one word. */
function install(files = {}) {
  const folder = scratchFolder({ "start.cjs": readFileSync(installation.command, "utf8"), ...files });
  const build = (word) => writeFileSync(`${folder}/runner.js`, `(function () { console.log("${word}"); })`);
  build("old");
  return { folder, build, launch: async () => (await execaNode(`${folder}/start.cjs`, ["run"])).stdout };
}

test("code that was compiled from another build of the same length is not run", async () => {
  const { folder, build, launch } = install();
  expect(await launch()).toBe("old");
  expect(readdirSync(`${folder}/compiled`)).toEqual([expect.stringMatching(/^run-v/)]);
  build("new");
  expect(await launch()).toBe("new");
});

test.each([
  ["cut short", (bytes) => bytes.subarray(0, 2)],
  ["damaged past what V8 checks", (bytes) => bytes.fill(0xff, 64, 256)],
])("a cache that is %s is made again", async (_, damage) => {
  const { folder, launch } = install();
  await launch();
  const cache = `${folder}/compiled/${readdirSync(`${folder}/compiled`)[0]}`;
  const damaged = damage(readFileSync(cache));
  writeFileSync(cache, damaged);
  expect(await launch()).toBe("old");
  expect(readFileSync(cache)).not.toEqual(damaged);
});

test("the command runs where no cache can be written", async () => {
  expect(await install({ compiled: "A file is in the folder's way." }).launch()).toBe("old");
});

test("a Node that is too old is named", async () => {
  const nodeOptions = ["--import=data:text/javascript,delete process.getBuiltinModule"];
  expect(await execaNode(installation.command, { nodeOptions, reject: false })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(`Node ${process.versions.node} is too old`),
  });
});
