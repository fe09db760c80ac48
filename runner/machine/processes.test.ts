import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { holderOf, tryLock } from "./lock.ts";
import { endProcess, isAlive, markOf, ownMark } from "./processes.ts";

/** A process that ignores SIGTERM, and has a name that is awkward to parse. */
async function stubbornProcess() {
  const code = `process.title = "a) Z (b"; process.on("SIGTERM", () => {}); console.log(); setInterval(() => {}, 1000)`;
  const child = spawn(process.execPath, ["-e", code]);
  onTestFinished(() => child.kill("SIGKILL"));
  await once(child.stdout, "data");
  return { pid: child.pid, mark: markOf(child.pid) };
}

function lockHeldBy(mark) {
  const folder = mkdtempSync(join(tmpdir(), "gatehouse-lock-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "lock"));
  writeFileSync(join(folder, "lock", mark), "");
  return join(folder, "lock");
}

test("a process that only has the pid of an earlier one is left alone", async () => {
  const { pid, mark } = await stubbornProcess();
  await endProcess(`${pid}-earlier`, 0);
  expect(isAlive(mark)).toBe(true);
});

test("a lock is held for as long as its holder lives, and by one at a time", async () => {
  const { mark } = await stubbornProcess();
  const lock = lockHeldBy(mark);
  expect(tryLock(lock)).toBeUndefined();

  await endProcess(mark, 0);
  const release = tryLock(lock);
  expect(holderOf(lock)).toBe(ownMark());
  expect(tryLock(lock)).toBeUndefined();

  release();
  expect(holderOf(lock)).toBeUndefined();
});

test("a lock is not kept by a process that only has its holder's pid", async () => {
  const { pid } = await stubbornProcess();
  expect(tryLock(lockHeldBy(`${pid}-earlier`))).toBeTypeOf("function");
});
