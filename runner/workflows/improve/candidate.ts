import { randomUUID } from "node:crypto";
import { maskSecrets } from "../../../shared/mask.ts";
import { type Worktree, workIn } from "../../extensions/sub-agents/worktree.ts";
import type { GitDiff } from "../../workspace/git/diff.ts";
import { type Edits, editsOf, FAST_IMPORT, importCommands } from "../../workspace/git/fast-import.ts";
import { fromRawPath } from "../../workspace/snapshots/walk.ts";
import { objectionTo } from "./protection.ts";

/** A task's work, fixed at one moment. What is reviewed, measured and committed is this, and never the folder. */
export interface Candidate {
  snapshot: string;
  edits: Edits;
  diff: GitDiff;
  /** Its changes that may not land. */
  objections: string[];
  /** What it holds that a snapshot cannot. */
  omitted: string | undefined;
}

/** It leaves out new files that git would ignore, and whatever only the checks wrote. */
export async function candidateIn(
  copy: Worktree,
  { byProducts, protectedPaths }: { byProducts: readonly string[]; protectedPaths: readonly string[] },
): Promise<Candidate> {
  const { snapshots } = copy;
  const { store } = snapshots;
  const { base, result, files: all, omitted } = await workIn(copy);
  const { named: ignored } = (await snapshots.view(result)).coverage;
  const changed = all.filter((file) => file.base !== "absent" || !ignored.has(fromRawPath(file.path)));
  const files = changed.filter(({ path }) => !byProducts.includes(fromRawPath(path)));
  // A protected file that a test rewrote would not be committed, but the checks may have passed by it.
  const objections = changed.flatMap((file) => {
    const isLink = file.theirs !== "absent" && file.theirs.kind === "link" && files.includes(file);
    return objectionTo({ path: fromRawPath(file.path), isLink }, protectedPaths) ?? [];
  });

  const edits = await editsOf(store, files);
  const ref = `refs/snapshots/${Date.now()}-${randomUUID()}`;
  // A snapshot's message says what it covers.
  const message = await store.git(["log", "-1", "--format=%B", base]);
  await store.git(FAST_IMPORT, [importCommands({ ref, message, parents: [base], edits })]);
  const snapshot = (await store.git(["rev-parse", ref])).trim();
  const diff: GitDiff = {
    git: (args) => store.git(args),
    range: { base },
    // As text, or one NUL in a comment would hide a file from the reviewer.
    patch: maskSecrets(await store.git(["diff-tree", "-r", "--patch", "--text", base, snapshot])),
    fingerprint: snapshot,
    paths: files.map(({ path }) => fromRawPath(path)),
    untracked: [],
    withheld: [],
  };
  return { snapshot, edits, diff, objections, omitted };
}
