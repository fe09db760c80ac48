import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { ownMark } from "../../machine/processes.ts";
import { scratchFolder, writeFiles } from "../scratch.fixture.ts";
import { openSnapshots } from "../snapshots.ts";
import { DEFAULT_LIMITS, pruneSnapshots } from "./prune.ts";

afterEach(() => void vi.restoreAllMocks());

const storesIn = (home) => readdirSync(`${home}/snapshots`).filter((name) => name !== "last-pruned");
const daysPass = (days) => vi.spyOn(Date, "now").mockReturnValue(Date.now() + days * 86_400_000);

/** A run in a workspace of its own. `exit` makes its mark that of a process that has ended. */
async function runIn(home) {
  mkdirSync(`${home}/snapshots`, { recursive: true });
  const [workspace, others] = [scratchFolder({ a: "1" }), storesIn(home)];
  const { id } = await (await openSnapshots({ workspace, home })).take();
  const store = storesIn(home).find((name) => !others.includes(name));
  const users = `${home}/snapshots/${store}/users`;
  return {
    workspace,
    id,
    store,
    users,
    exit: () => renameSync(`${users}/${ownMark()}`, `${users}/${process.pid}-0`),
  };
}

test("deletes what has been unused for a month, unless a living process has it", async () => {
  const home = scratchFolder();
  const [live, ended] = [await runIn(home), await runIn(home)];
  ended.exit();
  daysPass(29);
  await pruneSnapshots(home);
  expect(storesIn(home)).toHaveLength(2);

  daysPass(2);
  await pruneSnapshots(home);
  expect(storesIn(home)).toEqual([live.store]);
  const again = await openSnapshots({ workspace: ended.workspace, home, earlier: [ended.id] });
  expect(await again.has([ended.id])).toBe(false);
  expect(await again.read((await again.take()).id, ["a"])).toEqual(new Map([["a", Buffer.from("1")]]));
});

test("deletes for room, but nothing from the last hour, and looks only once an hour", async () => {
  const home = scratchFolder();
  (await runIn(home)).exit();
  const noRoom = { ...DEFAULT_LIMITS, keepBytes: 1 };
  await pruneSnapshots(home, noRoom);
  await pruneSnapshots(home, { ...noRoom, keepDays: -1 });
  expect(storesIn(home)).toHaveLength(1);
  daysPass(1);
  await pruneSnapshots(home, noRoom);
  expect(storesIn(home)).toEqual([]);
});

test("a large store takes no new runs, and its own runs stay with it", async () => {
  const home = scratchFolder();
  const { workspace, id } = await runIn(home);
  await pruneSnapshots(home, { ...DEFAULT_LIMITS, retireBytes: 1 });
  writeFiles(workspace, { a: "2" });

  expect(await (await openSnapshots({ workspace, home })).has([id])).toBe(false);
  const resumed = await openSnapshots({ workspace, home, earlier: [id] });
  expect(await resumed.changes(id, (await resumed.take()).id)).toMatchObject([{ path: "a" }]);
});

test("a run that starts while a store is being deleted begins another", async () => {
  const home = scratchFolder();
  const { workspace, id, users } = await runIn(home);
  rmSync(`${users}/${ownMark()}`);
  rmdirSync(users);
  expect(await (await openSnapshots({ workspace, home, earlier: [id] })).has([id])).toBe(false);
  expect(storesIn(home)).toHaveLength(2);
});
