import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ProgramError } from "../run-program.ts";
import { temporaryFolder } from "../temporary-folder.ts";
import type { Repository } from "./repository.ts";
import { withBytes } from "./tree.ts";
import { isSame, type Stored, type Version } from "./view.ts";

/** One path in a three-way merge. A side is undefined where its snapshot did not look. */
export interface Sides {
  base: Version;
  ours: Version | undefined;
  theirs: Version;
}

/** What belongs at the path, or undefined if the two sides conflict. */
export async function mergeVersions(
  store: Repository,
  { base, ours, theirs }: Sides,
): Promise<Version | undefined> {
  if (ours === undefined) return undefined;
  if (isSameInGit(ours, theirs)) return ours;
  if (ours === "absent" || base === "absent" || theirs === "absent")
    return isSameInGit(ours, base) ? theirs : undefined;

  const kind = theirs.kind === base.kind ? ours.kind : theirs.kind;
  // A copy has the usual modes, so a private file stays private by the mode that is ours.
  const mode = ours.mode && (kind === "executable" ? ours.mode | 0o100 : ours.mode & ~0o111);
  if (isSameInGit(ours, base)) return { ...theirs, mode };
  if ([base, ours, theirs].some((side) => side.kind === "link")) return undefined;
  const blob = await mergeLines(store, [ours, base, theirs]);
  return blob === undefined ? undefined : { path: ours.path, kind, mode, blob };
}

export function isSameInGit(a: Version, b: Version): boolean {
  return isSame(a === "absent" || b === "absent" ? a : { ...a, mode: b.mode }, b);
}

/** The merged blob. There is none if the same lines were changed, or if a file is binary. */
async function mergeLines(store: Repository, sides: Stored[]): Promise<string | undefined> {
  const contents = await withBytes(store, sides);
  const folder = temporaryFolder("merge");
  try {
    const files = contents.map(({ bytes }, index) => {
      writeFileSync(join(folder, String(index)), bytes);
      return join(folder, String(index));
    });
    const merged = await store.gitBytes(["merge-file", "--stdout", ...files]).catch((error: unknown) => {
      if (error instanceof ProgramError && error.exitCode !== null) return undefined;
      throw error;
    });
    return merged && (await store.git(["hash-object", "-w", "--stdin"], [merged])).trim();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
