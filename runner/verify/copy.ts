import { mkdtempSync } from "node:fs";
import { basename, join } from "node:path";
import { lendIgnored } from "../workspace/lend-ignored.ts";
import { removeFolder } from "../workspace/remove-folder.ts";
import type { Bench } from "./work.ts";

/** Uses a checkout of a snapshot in the scratch folder. The user's files are never swapped or moved. */
export async function withCopy<Result>(
  { snapshots, scratch }: Bench,
  { snapshot, workspace }: { snapshot: string; workspace: string },
  use: (copy: string) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(scratch, "copy-"));
  const copy = join(folder, basename(workspace) || "root");
  try {
    await snapshots.checkout(snapshot, copy);
    lendIgnored(workspace, copy);
    return await use(copy);
  } finally {
    removeFolder(folder);
  }
}
