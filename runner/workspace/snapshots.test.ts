import { execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import fc from "fast-check";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { UsageError } from "../config/errors.ts";
import { needs } from "./needs.fixture.ts";
import { scratchFolder, writeFiles } from "./scratch.fixture.ts";
import { openSnapshots } from "./snapshots.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, openSync: vi.fn(fs.openSync), lstatSync: vi.fn(fs.lstatSync) };
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

async function start(files, caps = {}) {
  const workspace = scratchFolder(files);
  const home = scratchFolder();
  const snapshots = await openSnapshots({ workspace, home, caps });
  const first = await snapshots.take();
  const changed = async (options) => {
    const changes = await snapshots.changes(first.id, (await snapshots.take(options)).id);
    return changes.map(({ status, path }) => `${status} ${path}`);
  };
  const diff = async () => snapshots.diff(first.id, (await snapshots.take()).id);
  return { workspace, home, snapshots, first, changed, diff };
}

test("reports changes in a folder that is no repository, and leaves nothing there", async () => {
  const { workspace, snapshots, first, diff } = await start({ a: "1\n2\n", b: "x\n", same: "s" });
  expect(await snapshots.take()).toEqual({ id: first.id });
  writeFiles(workspace, { a: "1\n3\n4\n", "c/d": Buffer.of(0, 1) });
  rmSync(`${workspace}/b`);
  expect(await snapshots.changes(first.id, (await snapshots.take()).id)).toEqual([
    { path: "a", status: "modified", added: 2, removed: 1 },
    { path: "b", status: "deleted", added: 0, removed: 1 },
    { path: "c/d", status: "added", added: 0, removed: 0 },
  ]);
  expect(await diff()).toContain("+++ b/a\n@@ -1,2 +1,3 @@\n 1\n-2\n+3\n+4\n");
  expect(readdirSync(workspace)).toEqual(["a", "c", "same"]);
});

test("stores raw bytes of nested repositories, and heeds no config, filter or attribute", async () => {
  const { workspace, diff, changed } = await start({});
  const home = scratchFolder({
    ".gitconfig": "[diff]\nnoprefix=true\n",
    ".config/git/attributes": "* -diff",
  });
  vi.stubEnv("HOME", home);
  for (const folder of [workspace, `${workspace}/nested`]) {
    execFileSync("git", ["init", "-q", folder]);
    const config = `[core]\nfsmonitor=touch ${home}/ran\n[filter "x"]\nclean=touch ${home}/ran\n`;
    writeFiles(folder, {
      ".git/config": config,
      ".gitattributes": "* text eol=lf filter=x -diff",
      a: "crlf\r\n",
    });
  }
  vi.stubEnv("GIT_DIR", `${workspace}/.git`);
  expect(await changed()).toEqual([
    "added .gitattributes",
    "added a",
    "added nested/.gitattributes",
    "added nested/a",
  ]);
  expect(await diff()).toContain("+++ b/nested/a\n@@ -0,0 +1 @@\n+crlf\r\n");
  expect(existsSync(`${home}/ran`)).toBe(false);
  expect(readdirSync(`${workspace}/.git/objects`)).toEqual(["info", "pack"]);
});

test("leaves out what is ignored, unless it is included", async () => {
  const { workspace, changed } = await start({
    ".gitignore": "*.log\n/out/\n",
    "sub/.gitignore": "!keep.log",
  });
  writeFiles(workspace, {
    "a.log": "",
    "out/a": "",
    "sub/out/a": "",
    "sub/keep.log": "",
    "node_modules/m/a": "",
  });
  expect(await changed()).toEqual(["added sub/keep.log", "added sub/out/a"]);
  const outside = scratchFolder({ a: "" });
  symlinkSync(outside, `${workspace}/out/link`);
  expect(
    await changed({ include: [`${workspace}/out/a`, "a.log", "out/link/a", `${outside}/a`, "missing"] }),
  ).toEqual(["added a.log", "added out/a", "added sub/keep.log", "added sub/out/a"]);
});

test("a new ignore rule hides no edit and fakes no deletion", async () => {
  const { workspace, changed } = await start({ "src/a": "1", "src/b": "1", "src/c": "1" });
  writeFiles(workspace, { ".gitignore": "src", "src/a": "2" });
  rmSync(`${workspace}/src/c`);
  expect(await changed()).toEqual(["added .gitignore", "modified src/a", "deleted src/c"]);
});

test("leaves out a state folder inside the workspace", async () => {
  const workspace = scratchFolder({ a: "" });
  const snapshots = await openSnapshots({ workspace, home: `${workspace}/state` });
  const first = await snapshots.take();
  writeFiles(workspace, { "state/tokens": "made-up" });
  expect(await snapshots.changes(first.id, (await snapshots.take({ include: ["state/tokens"] })).id)).toEqual(
    [],
  );
});

test("takes odd names, links and the executable bit, and waits on no pipe", async () => {
  const { workspace, changed, diff } = await start({ run: "", swap: "file\n" });
  const names = ['"q\\', "-x", "...", "a\nb\tc", "git~1", "é 😀"];
  for (const name of names) writeFileSync(`${workspace}/${name}`, "x");
  chmodSync(`${workspace}/run`, 0o755);
  rmSync(`${workspace}/swap`);
  symlinkSync("nowhere", `${workspace}/swap`);
  execFileSync("mkfifo", [`${workspace}/.gitignore`]);
  expect((await changed()).sort()).toEqual(
    [...names.map((name) => `added ${name}`), "modified run", "modified swap"].sort(),
  );
  expect(await diff()).toMatch(/new mode 100755.*new file mode 120000.*\+nowhere.*é 😀/s);
});

test("a file that was renamed to another case has lost its old name, even where that still opens it", async () => {
  const { workspace, changed } = await start({ "README.md": "only copy" });
  renameSync(`${workspace}/README.md`, `${workspace}/readme.md`);
  const fs = await vi.importActual("node:fs");
  for (const open of [lstatSync, openSync]) {
    const real = open === lstatSync ? fs.lstatSync : fs.openSync;
    vi.mocked(open).mockImplementation((path, ...rest) =>
      real(String(path).replace("README", "readme"), ...rest),
    );
    onTestFinished(() => vi.mocked(open).mockReset());
  }

  expect(await changed()).toEqual(["deleted README.md", "added readme.md"]);
});

test("takes a name that is not UTF-8", needs("Linux"), async () => {
  const { workspace, changed } = await start({});
  writeFileSync(Buffer.from(`${workspace}/caf\xe9`, "latin1"), "x");
  expect(await changed()).toEqual(["added caf\ufffd"]);
});

test("runs share a workspace, and their snapshots survive garbage collection", async () => {
  const options = { workspace: scratchFolder({ a: "1" }), home: scratchFolder() };
  const runs = await Promise.all([1, 2, 3].map(() => openSnapshots(options)));
  const [before] = await Promise.all(runs.map((run) => run.take()));
  writeFiles(options.workspace, { a: "2" });
  const [, after] = await Promise.all(runs.map((run) => run.take()));
  const folders = readdirSync(`${options.home}/snapshots`);
  expect(folders).toHaveLength(1);
  execFileSync("git", [`--git-dir=${options.home}/snapshots/${folders[0]}`, "gc", "-q", "--prune=now"]);
  expect(await runs[2].changes(before.id, after.id)).toMatchObject([{ path: "a", status: "modified" }]);
});

test("reads only changed files, even when size and modification time are as before", async () => {
  const { workspace, home, snapshots } = await start({ a: "1", b: "1" });
  utimesSync(`${workspace}/a`, 1, 1);
  await snapshots.take();
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 10_000);
  const before = await snapshots.take();
  writeFiles(workspace, { a: "2" });
  utimesSync(`${workspace}/a`, 1, 1);
  openSync.mockClear();
  const after = await (await openSnapshots({ workspace, home })).take();
  expect(openSync.mock.calls.map(([path]) => String(path))).toEqual([`${workspace}/a`]);
  expect(await snapshots.changes(before.id, after.id)).toMatchObject([{ path: "a" }]);
});

test("a snapshot that builds on the last one is the same as one made from nothing", async () => {
  const change = fc.tuple(
    fc.constantFrom("a", "a/b", "a/b/c", "d", "é/x y"),
    fc.constantFrom("1", "2", null),
  );
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 3_600_000);
  const { workspace, home } = await start({});
  const takeIn = async (home) => (await openSnapshots({ workspace, home })).take();
  for (const changes of fc.sample(fc.array(change, { maxLength: 3 }), { seed: 8, numRuns: 20 })) {
    for (const [path, text] of changes) {
      if (path !== "d" && text !== "2") rmSync(`${workspace}/${path[0]}`, { recursive: true, force: true });
      if (text === "1" || path === "d") writeFiles(workspace, { [path]: `${path} ${text}` });
    }
    expect(await takeIn(home)).toEqual(await takeIn(scratchFolder()));
  }
});

test("a workspace that is emptied and filled again is recorded each time", async () => {
  const { workspace, changed } = await start({ "a/b": "1" });
  rmSync(`${workspace}/a`, { recursive: true });
  expect(await changed()).toEqual(["deleted a/b"]);
  writeFiles(workspace, { a: "1" });
  expect(await changed()).toEqual(["added a", "deleted a/b"]);
});

test("a record of the latest snapshot that was cut short hides no deletion", async () => {
  const { workspace, home, changed } = await start({ a: "1", z: "1" });
  const latest = `${home}/snapshots/${readdirSync(`${home}/snapshots`)[0]}/latest`;
  writeFileSync(latest, readFileSync(latest, "latin1").split("\0z\0")[0]);
  rmSync(`${workspace}/z`);
  expect(await changed()).toEqual(["deleted z"]);
});

test("caps the walk and says so; a file that then comes into view is not new", async () => {
  const { workspace, first, changed, diff } = await start(
    { a: "", b: "", c: "", d: "", e: "" },
    { entries: 3 },
  );
  expect(first.omitted).toContain("after the first 3 files and folders");
  rmSync(`${workspace}/a`);
  writeFiles(workspace, { z: "" });
  expect(await changed({ include: ["z"] })).toEqual(["deleted a", "added z"]);
  expect((await diff()).match(/^diff .*/gm)).toEqual(["diff --git a/a b/a", "diff --git a/z b/z"]);
});

test.each([
  ["too large and no repository", { a: "", b: "", c: "", d: "" }, ["a"]],
  ["too large, but a repository", { a: "", b: "", c: "", d: "", ".git/HEAD": "" }, ["a", "b", "c"]],
  ["within the cap", { a: "", b: "", c: "" }, ["a", "b", "c"]],
])("of a folder that is %s, it holds what is worth the wait", async (_, files, paths) => {
  const { snapshots, first } = await start(files, { entries: 3, strayEntries: 1 });
  expect((await snapshots.view(first.id)).paths).toEqual(paths);
});

test("caps sizes and says so; a file that outgrows the cap is not deleted", async () => {
  const files = { a: "1234", big: "123456", c: "1234" };
  const { workspace, first, changed } = await start(files, { fileBytes: 5, totalBytes: 6 });
  expect(first.omitted).toMatch(/files over .* \(big\); files beyond .* \(c\)/);
  writeFiles(workspace, { a: "123456" });
  expect(await changed()).toEqual([]);
});

test("reads files as they were, and leaves out those that were not there", async () => {
  const files = { a: "crlf\r\n", "é/b": Buffer.of(0, 255, 10), empty: "" };
  const { workspace, snapshots, first } = await start(files);
  writeFiles(workspace, { a: "changed", later: "" });
  expect(await snapshots.read(first.id, [...Object.keys(files), "later", "é", "../a"])).toEqual(
    new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])),
  );
  expect(await snapshots.read(first.id, [])).toEqual(new Map());
});

test("checks out files, the executable bit and links, into an empty folder only", async () => {
  const { workspace, snapshots } = await start({ "bin/run": "#!", "a\nb": Buffer.of(255) });
  chmodSync(`${workspace}/bin/run`, 0o755);
  symlinkSync("../nowhere", `${workspace}/link`);
  const [{ id }, folder] = [await snapshots.take(), scratchFolder()];
  await snapshots.checkout(id, folder);
  expect(readFileSync(`${folder}/a\nb`)).toEqual(Buffer.of(255));
  expect(["bin/run", "a\nb"].map((path) => statSync(`${folder}/${path}`).mode & 0o100)).toEqual([0o100, 0]);
  expect(readlinkSync(`${folder}/link`)).toBe("../nowhere");
  await expect(snapshots.checkout(id, folder)).rejects.toThrow("is not empty");
});

test("missing git is a usage error", async () => {
  vi.stubEnv("PATH", scratchFolder());
  await expect(openSnapshots({ workspace: scratchFolder(), home: scratchFolder() })).rejects.toThrow(
    UsageError,
  );
});
