import { randomUUID } from "node:crypto";
import { lstatSync, readdirSync, renameSync, rmdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { systemCodeOf } from "../../config/errors.ts";
import { sweepMarks } from "../../machine/processes.ts";
import { foldersUnder } from "../folders.ts";
import { bytesOf, toRawPath } from "../raw-path.ts";
import { ifReadable } from "../readable.ts";
import { LATEST } from "./latest.ts";
import { USERS } from "./repository.ts";
import { RETIRED, STORE_NAME } from "./stores.ts";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

export const DEFAULT_LIMITS = {
  /** A store this old or large takes no new runs. */
  retireDays: 14,
  retireBytes: 500_000_000,
  /** A store goes when it has been unused for this long, or, after an hour, to keep all of them under this size. */
  keepDays: 30,
  keepBytes: 2_000_000_000,
};

/** What a process that was killed leaves: a store that was being made, or being deleted. */
const LITTER = /^[0-9a-f]{32}-\d+-/;

/** Deletes old snapshots of every workspace, but none that a living process uses. It looks once an hour at most. */
export async function pruneSnapshots(home: string, limits = DEFAULT_LIMITS): Promise<void> {
  const parent = join(home, "snapshots");
  const stamp = join(parent, "last-pruned");
  if (Math.abs(ageOf(stamp)) < HOUR_MS) return;
  writeFileSync(stamp, String(Date.now()));

  const names = readdirSync(parent);
  const stores = names
    .filter((name) => STORE_NAME.test(name))
    .map((name) => join(parent, name))
    .map((folder) => ({
      folder,
      idleMs: Math.min(ageOf(join(folder, LATEST)), ageOf(join(folder, "HEAD"))),
    }))
    .sort((a, b) => a.idleMs - b.idleMs);

  let room = limits.keepBytes;
  for (const { folder, idleMs } of stores) {
    const bytes = sizeOf(folder);
    const isDue = idleMs > limits.keepDays * DAY_MS || (bytes > room && idleMs > HOUR_MS);
    if (isDue && condemn(folder)) await discard(folder);
    else {
      room -= bytes;
      if (bytes > limits.retireBytes || ageOf(join(folder, "HEAD")) > limits.retireDays * DAY_MS)
        ifReadable(() => writeFileSync(join(folder, RETIRED), ""));
    }
  }
  for (const litter of names.filter((name) => LITTER.test(name)).map((name) => join(parent, name)))
    if (ageOf(litter) > DAY_MS) await rm(litter, { recursive: true, force: true });
}

/** False if the store is in use. Otherwise nobody can begin to use it any more. */
function condemn(folder: string): boolean {
  sweepMarks(join(folder, USERS));
  try {
    rmdirSync(join(folder, USERS));
    return true;
  } catch (error) {
    const code = systemCodeOf(error);
    if (code === "ENOTEMPTY" || code === "EEXIST") return false;
    if (code === "ENOENT") return true;
    throw error;
  }
}

/** Its name is free at once, for a new store that the deletion must not reach. */
async function discard(folder: string): Promise<void> {
  const litter = `${folder}-${randomUUID()}`;
  ifReadable(() => renameSync(folder, litter));
  await rm(litter, { recursive: true, force: true });
}

function ageOf(path: string): number {
  return Date.now() - (ifReadable(() => lstatSync(path).mtimeMs) ?? 0);
}

function sizeOf(folder: string): number {
  let bytes = 0;
  for (const { path, entries } of foldersUnder(toRawPath(folder), () => true))
    for (const { name } of entries)
      bytes += ifReadable(() => lstatSync(bytesOf(`${path}/${name}`)).size) ?? 0;
  return bytes;
}
