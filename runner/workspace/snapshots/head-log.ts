import { existsSync, lstatSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { bytesOf, type RawPath } from "../raw-path.ts";
import { ifReadable, readRegularFile } from "../readable.ts";

/**
 * Git's own log of where HEAD has been only grows, so its size marks a moment. It is read as a file: git is not run.
 * A repository that keeps its refs in a reftable has no such file, so no moves are seen there.
 */
export function headLogSize(workspace: RawPath): number {
  const log = headLogOf(workspace);
  return (log && ifReadable(() => lstatSync(bytesOf(log)).size)) || 0;
}

/** Commits, checkouts, resets and the like between two such moments, as "1a2b3c4 commit: Subject". */
export function headMoves(workspace: RawPath, from: number, to: number): string[] {
  const log = to > from ? headLogOf(workspace) : undefined;
  const text = (log && readRegularFile(log)?.toString("utf8", from, to)) ?? "";
  return Array.from(text.matchAll(/^\w+ (\w{7})\w+ [^\t\n]*\t(.*)$/gm), ([, id, what]) => `${id} ${what}`);
}

/** Of the repository that holds `folder`, if one does. */
export function gitFolderOf(folder: RawPath): RawPath | undefined {
  const dotGit = join(folder, ".git");
  if (!existsSync(bytesOf(dotGit)))
    return folder === dirname(folder) ? undefined : gitFolderOf(dirname(folder));
  const pointer = /^gitdir: (.+)/.exec(readRegularFile(dotGit)?.toString("latin1") ?? "")?.[1];
  return resolve(folder, pointer ?? ".git");
}

function headLogOf(workspace: RawPath): RawPath | undefined {
  const folder = gitFolderOf(workspace);
  return folder && join(folder, "logs/HEAD");
}
