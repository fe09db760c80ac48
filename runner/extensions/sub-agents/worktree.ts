import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { lendIgnored } from "../../workspace/lend-ignored.ts";
import type { RawPath } from "../../workspace/raw-path.ts";
import { removeFolder } from "../../workspace/remove-folder.ts";
import { exportBranch } from "../../workspace/snapshots/export.ts";
import { isSameInGit } from "../../workspace/snapshots/merge.ts";
import type { Version } from "../../workspace/snapshots/view.ts";
import type { Snapshot, Snapshots } from "../../workspace/snapshots.ts";
import type { Place } from "../extension.ts";

/** A sub-agent's own copy of the workspace. */
export interface Worktree {
  folder: string;
  snapshots: Snapshots;
  /** As it was handed over. */
  base: Snapshot;
  remove(): void;
}

/** What was done in a worktree, committed or not. It is in the parent's store, and outlasts the worktree. */
export interface Work {
  base: string;
  result: string;
  files: { path: RawPath; base: Version; theirs: Version }[];
  /** Set if the worktree has come to hold something that a snapshot cannot. */
  omitted: string | undefined;
}

/**
 * Its repository is its own, with the snapshot `from` as the one commit. So git works there, and can reach
 * no branch, stash or config of the user's. Once it is handed over, we read it only through snapshots.
 */
export async function openWorktree(
  { workspace, snapshots: parents }: Pick<Place, "workspace" | "snapshots">,
  from: string,
  makeFolder: (purpose: string) => string,
): Promise<Worktree> {
  // The gateway takes no folder of another name for a copy.
  const holder = makeFolder("worktree");
  const folder = join(holder, basename(workspace) || "root");
  const remove = (): void => removeFolder(holder);
  try {
    await parents.checkout(from, folder);
    lendIgnored(workspace, folder);
    const snapshots = parents.ofCopy(folder);
    const base = await snapshots.take({ like: [from] });
    const commits = [{ snapshot: base.id, message: "The files as they were handed over" }];
    const git = await exportBranch(parents.store, {
      folder: join(folder, ".git"),
      workspace,
      branch: "work",
      commits,
    });
    await git.git(["read-tree", "HEAD"]);
    await git.git(["config", "core.bare", "false"]);
    mkdirSync(join(git.folder, "info"));
    writeFileSync(join(git.folder, "info/exclude"), "node_modules\n");
    return { folder, snapshots, base, remove };
  } catch (error) {
    remove();
    throw error;
  }
}

export async function workIn({ snapshots, base }: Worktree): Promise<Work> {
  const result = await snapshots.take();
  const [before, after] = await Promise.all([snapshots.view(base.id), snapshots.view(result.id)]);
  const files = [...new Set([...before.paths, ...after.paths])].flatMap((path) => {
    const [was = "absent", theirs] = [before.versionOf(path), after.versionOf(path)];
    return theirs === undefined || isSameInGit(was, theirs) ? [] : { path, base: was, theirs };
  });
  const omitted = result.omitted === base.omitted ? undefined : result.omitted;
  return { base: base.id, result: result.id, files, omitted };
}
