import { randomUUID } from "node:crypto";
import { maskSecrets, secretsIn } from "../../../shared/mask.ts";
import { type Worktree, workIn } from "../../extensions/sub-agents/worktree.ts";
import type { GitDiff } from "../../workspace/git/diff.ts";
import { type Edits, editsOf, FAST_IMPORT, importCommands } from "../../workspace/git/fast-import.ts";
import { fromRawPath } from "../../workspace/raw-path.ts";
import { objectionTo } from "./protection.ts";
import type { Tracked } from "./repository.ts";

/** A task's work, fixed at one moment. What is reviewed, measured and committed is this, and never the folder. */
export interface Candidate {
  snapshot: string;
  edits: Edits;
  diff: GitDiff;
  /** Its changes that may not land. */
  objections: string[];
  /** Why a reviewer could not be shown all of it. */
  unseen: string | undefined;
}

interface Limits {
  byProducts: readonly string[];
  protectedPaths: readonly string[];
  /** All that HEAD has. A copy lacks some of it, such as submodules. */
  entries: readonly Tracked[];
}

const MASKED = "Part of what it adds looks like a secret, and would be masked from the reviewer.";

/** It leaves out new files that git would ignore, and whatever only the checks wrote. */
export async function candidateIn(
  copy: Worktree,
  { byProducts, protectedPaths, entries }: Limits,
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

  const paths = files.map(({ path }) => fromRawPath(path));
  const copied = new Set(Array.from((await snapshots.view(base)).paths, fromRawPath));
  for (const { path } of entries.filter((entry) => !copied.has(entry.path))) {
    const usurper = paths.find((own) => `${path}/`.startsWith(`${own}/`) || own.startsWith(`${path}/`));
    if (usurper !== undefined) objections.push(`${usurper} would replace ${path}, which the copy lacks`);
  }

  const edits = await editsOf(store, files);
  const ref = `refs/snapshots/${Date.now()}-${randomUUID()}`;
  // A snapshot's message says what it covers.
  const message = await store.git(["log", "-1", "--format=%B", base]);
  await store.git(FAST_IMPORT, [importCommands({ ref, message, parents: [base], edits })]);
  const snapshot = (await store.git(["rev-parse", ref])).trim();
  // As text, or one NUL in a comment would hide a file from the reviewer.
  const patch = await store.git(["diff-tree", "-r", "--patch", "--text", base, snapshot]);
  const diff: GitDiff = {
    git: (args) => store.git(args),
    range: { base },
    patch: maskSecrets(patch),
    fingerprint: snapshot,
    paths,
    untracked: [],
    withheld: [],
    submodules: [],
  };
  const before = [...(await snapshots.read(base, paths)).values()].join("\n");
  return { snapshot, edits, diff, objections, unseen: masksNewText(patch, before) ? MASKED : omitted };
}

/** Code can be dressed as a secret, even as a key that begins in one file and ends in another. */
export function masksNewText(patch: string, before: string): boolean {
  const known = secretsIn(before);
  const added = patch.split("\n").filter((line) => line.startsWith("+"));
  return (
    secretsIn(patch).some((secret) => secret.includes("\n+")) ||
    added.flatMap(secretsIn).some((secret) => !known.includes(secret))
  );
}
