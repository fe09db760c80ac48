import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { systemCodeOf, UsageError } from "../config/errors.ts";
import { isAlive, marksIn, ownMark, POLL_MS, type ProcessMark, pidOf, sweepMarks } from "./processes.ts";

const PATIENCE_MS = 120_000;

/**
 * Takes a lock and gives the function that releases it, or undefined if a living process has it.
 *
 * A lock is a folder with one file, named for its holder. A rename replaces a folder only if that is empty,
 * so one contender wins; and a dead holder is removed by name, so nobody can remove its successor by mistake.
 */
export function tryLock(path: string): (() => void) | undefined {
  if (sweepMarks(path).length > 0) return undefined;
  const mark = ownMark();
  const claim = mkdtempSync(`${path}.`);
  try {
    writeFileSync(join(claim, mark), "");
    renameSync(claim, path);
    return () => letGo(join(path, mark));
  } catch (error) {
    rmSync(claim, { recursive: true, force: true });
    if (["ENOTEMPTY", "EEXIST"].includes(systemCodeOf(error) ?? "")) return undefined;
    throw error;
  }
}

export async function withLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const release = await waitOnLock(path, () => tryLock(path));
  try {
    return await work();
  } finally {
    release();
  }
}

export function holderOf(path: string): ProcessMark | undefined {
  return marksIn(path).find(isAlive);
}

/** Polls for something that depends on a lock's holder, and names that process if it never comes. */
export async function waitOnLock<Result>(path: string, attempt: () => Result | undefined): Promise<Result> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const result = attempt();
    if (result !== undefined) return result;
    const holder = Date.now() > deadline && holderOf(path);
    if (holder)
      throw new UsageError(`Process ${pidOf(holder)} is not letting go of ${path}. Resume or end it.`);
    await sleep(POLL_MS);
  }
}

/** Where the folder has become read-only, the lock lapses when this process ends, and the work that it guarded stands. */
function letGo(markPath: string): void {
  try {
    rmSync(markPath, { force: true });
  } catch (error) {
    if (!["EACCES", "EPERM", "EROFS"].includes(systemCodeOf(error) ?? "")) throw error;
  }
}
