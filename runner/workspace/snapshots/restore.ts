import { lstatSync, mkdirSync, readdirSync, rmdirSync, type Stats, symlinkSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemCodeOf } from "../../config/errors.ts";
import { writeAtomically } from "../atomic-write.ts";
import { bytesOf, type RawPath } from "../raw-path.ts";
import { ifReadable } from "../readable.ts";
import { isUnusualMode } from "./coverage.ts";
import type { Repository } from "./repository.ts";
import { hasRealParent } from "./select.ts";
import { withBytes } from "./tree.ts";
import type { Stored, Version } from "./view.ts";

export interface Restoration {
  versions: ReadonlyMap<RawPath, Version>;
  /** Other folders go when their last file does. */
  keptFolders: ReadonlySet<RawPath>;
}

/** Puts files back as they were, never through a link. Gives the system's code for each that it could not. */
export async function restoreFiles(
  repository: Repository,
  root: RawPath,
  { versions, keptFolders }: Restoration,
): Promise<Map<RawPath, string>> {
  const stored = [...versions.values()].filter((version) => version !== "absent");
  const files = await withBytes(repository, stored);
  const failures = new Map<RawPath, string>();
  const attempt = async (path: RawPath, change: () => Promise<void> | void): Promise<void> => {
    try {
      await change();
    } catch (error) {
      const code = systemCodeOf(error);
      if (code === undefined) throw error;
      failures.set(path, code);
    }
  };

  // Removals come first, since a folder may have taken a file's place, or a link a folder's.
  const removed = [...versions.keys()].filter((path) => versions.get(path) === "absent");
  for (const path of removed) await attempt(path, () => unlinkSync(reach(root, path)));
  for (const file of files) await attempt(file.path, () => put(root, file));
  for (const folder of new Set(removed.map(dirname))) removeIfEmpty(root, folder, keptFolders);
  return failures;
}

async function put(root: RawPath, { path, kind, mode, bytes }: Stored & { bytes: Buffer }): Promise<void> {
  makeFolder(root, dirname(path));
  const target = reach(root, path);
  const present = lstatSync(target, { throwIfNoEntry: false });
  if (present?.isDirectory()) removeEmptyTree(join(root, path));
  else if (present && kind === "link") unlinkSync(target);
  if (kind === "link") return symlinkSync(bytes, target);

  const { uid, gid } = present ?? lstatSync(bytesOf(dirname(join(root, path))));
  await writeAtomically(target, bytes, { uid, gid, mode: mode ?? usualMode(kind, present) });
}

function usualMode(kind: Stored["kind"], present: Stats | undefined): number {
  const usual = kind === "executable" ? 0o755 : 0o644;
  if (!present?.isFile() || isUnusualMode(present.mode)) return usual;
  // What is there says whether the group may write, unless it was made executable or open to all.
  return (present.mode & 0o102) === (usual & 0o102) ? present.mode : usual;
}

function makeFolder(root: RawPath, folder: RawPath): void {
  if (folder === ".") return;
  makeFolder(root, dirname(folder));
  if (!lstatSync(reach(root, folder), { throwIfNoEntry: false })) mkdirSync(reach(root, folder));
}

function reach(root: RawPath, path: RawPath): Buffer {
  if (hasRealParent(join(root, path))) return bytesOf(join(root, path));
  throw Object.assign(new Error(`A folder above ${path} is a link.`), { code: "ELOOP" });
}

/** Fails with ENOTDIR or ENOTEMPTY, and loses nothing, if there is any file in it. */
function removeEmptyTree(folder: RawPath): void {
  for (const entry of readdirSync(bytesOf(folder), { withFileTypes: true, encoding: "latin1" }))
    if (entry.isDirectory()) removeEmptyTree(`${folder}/${entry.name}`);
  rmdirSync(bytesOf(folder));
}

function removeIfEmpty(root: RawPath, folder: RawPath, kept: ReadonlySet<RawPath>): void {
  if (folder === "." || kept.has(folder)) return;
  ifReadable(() => {
    if (readdirSync(reach(root, folder)).length > 0) return;
    rmdirSync(reach(root, folder));
    removeIfEmpty(root, dirname(folder), kept);
  });
}
