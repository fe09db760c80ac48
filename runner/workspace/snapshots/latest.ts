import { createHash } from "node:crypto";
import { readFileSync, type Stats, utimesSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../atomic-write.ts";
import type { RawPath } from "../raw-path.ts";
import { ifReadable } from "../readable.ts";
import type { Repository } from "./repository.ts";

/** A store's latest snapshot. The next one reads only the files that differ, and tells git only of those. */
export interface Latest {
  id: string;
  tree: string;
  /** The hash of the commit's message. */
  message: string;
  /** One for each file in the tree. It is empty for a file that was too fresh to have one. */
  stamps: Map<RawPath, string>;
}

export const LATEST = "latest";

/** Changes whenever the file does. Undefined for a file so fresh that it could change within the same tick. */
export function stampOf({ dev, ino, size, mtimeMs, ctimeMs }: Stats, takenAt: number): string | undefined {
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 50;
  if (ctimeMs + tickMs >= takenAt) return undefined;
  return `${dev}:${ino}:${size}:${Math.floor(mtimeMs)}:${Math.floor(ctimeMs)}`;
}

/** One that is missing or damaged costs only the time to read each file again. */
export function loadLatest({ folder }: Repository): Latest | undefined {
  const bytes = ifReadable(() => readFileSync(join(folder, LATEST)));
  if (bytes === undefined || bytes.toString("latin1", 0, 40) !== sha1(bytes.subarray(40))) return undefined;
  const [id = "", tree = "", message = "", ...fields] = bytes.toString("latin1", 40).split("\0");
  const stamps = new Map<RawPath, string>();
  for (let at = 0; at < fields.length; at += 2) stamps.set(fields[at] ?? "", fields[at + 1] ?? "");
  return { id, tree, message, stamps };
}

export async function saveLatest(
  { folder }: Repository,
  { id, tree, message, stamps }: Latest,
): Promise<void> {
  const fields = [id, tree, message];
  for (const [path, stamp] of stamps) fields.push(path, stamp);
  const bytes = Buffer.from(fields.join("\0"), "latin1");
  await writeAtomically(join(folder, LATEST), Buffer.concat([Buffer.from(sha1(bytes)), bytes]));
}

/** Pruning goes by this file's age. */
export function noteUse({ folder }: Repository): void {
  utimesSync(join(folder, LATEST), new Date(), new Date());
}

export function sha1(content: string | Buffer): string {
  return createHash("sha1").update(content).digest("hex");
}
