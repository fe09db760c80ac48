import { realpathSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { UsageError } from "../../config/errors.ts";
import { isInside } from "../../workspace/bounds.ts";
import { type Git, inertGit, inertObjects } from "../../workspace/git/inert-git.ts";
import { sharedGitFolder } from "../../workspace/sandbox/worktree.ts";
import { checkOut } from "../../workspace/snapshots/checkout.ts";
import type { Repository } from "../../workspace/snapshots/repository.ts";
import { readTree } from "../../workspace/snapshots/tree.ts";
import type { Snapshot, Snapshots } from "../../workspace/snapshots.ts";

/** The user's repository as it was committed when the cycle began. It is only read from here. */
export interface Committed {
  root: string;
  /** The same for all its linked worktrees. */
  gitFolder: string;
  head: string;
  entries: Tracked[];
  git: Git;
  objects: Repository;
}

export interface Tracked {
  path: string;
  kind: "file" | "link" | "submodule";
  id: string;
}

const KINDS: Record<string, Tracked["kind"]> = { "120000": "link", "160000": "submodule" };

export async function openCommitted(folder: string): Promise<Committed> {
  const root = await topOf(folder);
  const git = await inertGit(root);
  const head = (await git(["rev-parse", "--verify", "--quiet", "HEAD^{commit}"], 1)).trim();
  if (head === "")
    throw new UsageError(`${root} has no commit yet, and improve starts from one. Commit first.`);
  if (head.length !== 40)
    throw new UsageError(`${root} names its objects by SHA-256, which improve cannot read.`);

  const rows = (await git(["ls-tree", "-r", "-z", head])).matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g);
  const entries = Array.from(rows, ([, mode = "", id = "", path = ""]) => ({
    path,
    id,
    kind: KINDS[mode] ?? "file",
  }));
  const unsafe = entries.find(({ path }) => /(?:^|\/)(?:\.\.?|\.git|)(?:\/|$)/i.test(path));
  if (unsafe)
    throw new UsageError(`HEAD has the path "${unsafe.path}", which git itself would not check out.`);
  const gitFolder = realpathSync(resolve(root, lineOf(await git(["rev-parse", "--git-common-dir"]))));
  return { root, gitFolder, head, entries, git, objects: inertObjects(root) };
}

/** The commit is made in the sandbox, which opens no git folder elsewhere but that of a linked worktree. */
export function checkSandboxCanCommit({ root, gitFolder }: Committed): void {
  if (isInside(root, gitFolder) || sharedGitFolder(root) === gitFolder) return;
  throw new UsageError(
    `${root} keeps its history in ${gitFolder}, as a submodule does, and the sandbox cannot commit there. Run improve in a plain clone.`,
  );
}

/** Puts the commit's files, but for those `withheld`, into the store, by way of the empty folder `stage`. */
export async function snapshotOfHead(
  { objects, head, entries }: Committed,
  snapshots: Snapshots,
  { stage, withheld }: { stage: string; withheld: readonly string[] },
): Promise<Snapshot> {
  await checkOut(objects, await readTree(objects, head), stage);
  for (const { path, kind } of entries)
    if (kind === "file" && withheld.includes(path)) rmSync(join(stage, path));
  // A tracked file counts even if a .gitignore names it.
  return snapshots.ofCopy(stage).take({ include: entries.map(({ path }) => path) });
}

async function topOf(folder: string): Promise<string> {
  try {
    return realpathSync(lineOf(await (await inertGit(folder))(["rev-parse", "--show-toplevel"])));
  } catch (error) {
    if (!(error instanceof UsageError && /not a git repository/.test(error.message))) throw error;
    throw new UsageError(
      `${folder} is not in a git repository, and improve commits to branches. Run it in one, or give -C.`,
    );
  }
}

function lineOf(output: string): string {
  return output.replace(/\n$/, "");
}
