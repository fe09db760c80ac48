import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isInside } from "../bounds.ts";
import { toRawPath } from "../raw-path.ts";
import { ifReadable, readRegularFile } from "../readable.ts";

/**
 * The git directory, outside the workspace, of which the workspace is a linked worktree. Anyone can write a `.git`
 * file that names a repository, so the repository has to name the workspace in turn.
 */
export function sharedGitFolder(workspace: string): string | undefined {
  const link = join(workspace, ".git");
  const own = pointedAt(link, "gitdir: ");
  if (own === undefined || isInside(workspace, own) || basename(dirname(own)) !== "worktrees")
    return undefined;
  return pointedAt(join(own, "gitdir"), "") === link ? dirname(dirname(own)) : undefined;
}

function pointedAt(file: string, prefix: string): string | undefined {
  const text = readRegularFile(toRawPath(file))?.toString().trimEnd();
  if (!text?.startsWith(prefix) || text.includes("\0")) return undefined;
  return ifReadable(() => realpathSync(resolve(dirname(file), text.slice(prefix.length))));
}
