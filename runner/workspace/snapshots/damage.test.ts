import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ProgramError } from "../run-program.ts";
import { scratchFolder } from "../scratch.fixture.ts";
import { openSnapshots } from "../snapshots.ts";
import { diagnosing } from "./damage.ts";

function emptyObjects(store) {
  for (const name of readdirSync(`${store}/objects`, { recursive: true }).filter(
    (name) => name.length > 40,
  )) {
    rmSync(`${store}/objects/${name}`);
    writeFileSync(`${store}/objects/${name}`, "");
  }
}

test.each([
  ["its objects are empty, as after a power cut", emptyObjects],
  ["it is no repository", (store) => writeFileSync(`${store}/HEAD`, "")],
])("a store is given up when %s, and the next works", async (_, damage) => {
  const place = { workspace: scratchFolder({ "a.txt": "First" }), home: scratchFolder() };
  const snapshots = await openSnapshots(place);
  const first = await snapshots.take();
  damage(snapshots.store.folder);
  writeFileSync(`${place.workspace}/a.txt`, "Second");
  await expect(snapshots.take()).rejects.toThrow(/^The snapshots in .* are damaged/);

  const next = await openSnapshots({ ...place, earlier: [first.id] });
  expect(await next.has([first.id])).toBe(false);
  expect(String((await next.read((await next.take()).id, ["a.txt"])).get("a.txt"))).toBe("Second");
});

test.each([
  ["a.txt", "First"],
  [".gitattributes", "a".repeat(3000)],
  [".gitmodules", '[submodule "odd"]\n\tpath = odd\n\turl = -odd\n'],
  [".gitmodules", '[submodule "odd"]\n\tpath = "-a\\nb"\n\turl = "-a\\nb"\n\tupdate = "!a\\nb"\n'],
  [".gitmodules", '[submodule "../Permission denied"]\n\tpath = odd\n'],
])("a sound store with a %s (%#) is kept when git fails for another reason", async (name, text) => {
  const place = { workspace: scratchFolder({ [name]: text }), home: scratchFolder() };
  const snapshots = await openSnapshots(place);
  await snapshots.take();
  await expect(snapshots.view("0".repeat(40))).rejects.toThrow("exit code 128");
  expect((await openSnapshots(place)).store.folder).toBe(snapshots.store.folder);
});

test.each([
  ["fatal: Out of memory, malloc failed", "fatal: Out of memory, malloc failed", "ENOMEM"],
  ["fatal: unable to open loose object: Too many open files", "missing blob", "EMFILE"],
  ["fatal: read error: Input/output error", "missing blob", "EIO"],
  ["fatal: bad object", "error: cannot fork() for commit-graph: Resource temporarily unavailable", "EAGAIN"],
])("a store is kept when the machine is at fault: %s, then %s", async (first, ofCheck, code) => {
  const git = (args) => Promise.reject(new ProgramError(args.includes("fsck") ? ofCheck : first, 128));
  const folder = scratchFolder();
  await expect(diagnosing({ folder, git }).git(["ls-tree"])).rejects.toMatchObject({ code });
  expect(readdirSync(folder)).toEqual([]);
});
