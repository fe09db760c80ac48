import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { writeFile } from "../../../shared/capabilities.ts";
import type { Proposal } from "../../loop/permission.ts";
import type { ToolContext } from "../../loop/tool.ts";
import { fromRawPath, type RawPath } from "../../workspace/raw-path.ts";
import { mergeVersions } from "../../workspace/snapshots/merge.ts";
import { withBytes } from "../../workspace/snapshots/tree.ts";
import { isSame, type Version, type View } from "../../workspace/snapshots/view.ts";
import type { Place } from "../extension.ts";
import type { Work } from "./worktree.ts";

export interface Merge {
  merged: string[];
  /** These are as they were in the workspace. */
  left: { path: string; why: string }[];
}

const MOST_SHOWN_BYTES = 100_000;

/** Merges a sub-agent's work into the workspace, file by file. No conflict marker is ever written. */
export async function mergeWork(work: Work, place: Place, { ask }: Pick<ToolContext, "ask">): Promise<Merge> {
  const { snapshots, sandbox, workspace } = place;
  const look = async (include: string[] = []): Promise<View> =>
    snapshots.view((await snapshots.take({ include })).id);
  const left = new Map<RawPath, string>();
  const versions = new Map<RawPath, Version>();

  const before = await look();
  for (const { path, base, theirs } of work.files) {
    const ours = before.versionOf(path);
    const version = await mergeVersions(snapshots.store, { base, ours, theirs });
    if (ours === undefined) left.set(path, "it is ignored here, so undo could not take it back");
    else if (version === undefined) left.set(path, "conflict");
    else if (!isSame(version, ours)) {
      // The gate never saw what a script wrote, so each file is put to it as a write of the parent's.
      const permission = await ask(await writing(path, version, place));
      if (permission.kind === "released") versions.set(path, version);
      else left.set(path, permission.kind === "blocked" ? "it needs an approver" : permission.reason);
    }
  }

  for (const path of versions.keys()) await sandbox.beforeWriting(join(workspace, fromRawPath(path)));
  // An approver may have taken long enough for someone to edit a file.
  const now = await look(Array.from(versions.keys(), fromRawPath));
  for (const path of versions.keys()) {
    const [was, is] = [before.versionOf(path), now.versionOf(path)];
    if (was && is && isSame(was, is)) continue;
    versions.delete(path);
    left.set(path, "it changed during the merge");
  }
  const failures = await snapshots.restore({ versions, keptFolders: now.coverage.empty });
  for (const [path, code] of failures) left.set(path, `it could not be written: ${code}`);
  return {
    merged: work.files.filter(({ path }) => !left.has(path)).map(({ path }) => fromRawPath(path)),
    left: Array.from(left, ([path, why]) => ({ path: fromRawPath(path), why })),
  };
}

async function writing(path: RawPath, version: Version, place: Place): Promise<Proposal> {
  // A file called ~ is not the home folder.
  const spelled = fromRawPath(path).replace(/^~/, "./~");
  return {
    tool: writeFile.name,
    arguments: { path: spelled, content: await shown(version, place) },
    source: "merge",
  };
}

/** What an approver reads. */
async function shown(version: Version, { snapshots }: Place): Promise<string> {
  const [file] = version === "absent" ? [] : await withBytes(snapshots.store, [version]);
  if (file === undefined) return "[The file is deleted]";
  const { bytes, kind } = file;
  if (kind === "link") return `[A link to ${bytes}]`;
  return isUtf8(bytes) && bytes.length <= MOST_SHOWN_BYTES
    ? bytes.toString()
    : `[${bytes.length} bytes, not shown]`;
}
