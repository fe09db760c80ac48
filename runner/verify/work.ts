import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { firstSnapshotId } from "../journal/spans.ts";
import type { RunState } from "../journal/state.ts";
import type { ByProducts } from "../journal/verification.ts";
import type { Change, Snapshots } from "../workspace/snapshots.ts";
import { isCode } from "./paths.ts";
import { textOf } from "./project.ts";

/** What the verifier needs of the machine that a run is on. */
export interface Bench {
  snapshots: Snapshots;
  scratch: string;
  /** How the workspace differs from the run's first snapshot, and the snapshot that shows it. */
  changes(): Promise<{ changes: Change[]; snapshot: string; omitted?: string }>;
  /** Ends the run's background commands. */
  settle(): Promise<void>;
}

/** A changed file with both its sides. A side that is missing, or binary, is empty. */
export interface Edit extends Change {
  before: string;
  after: string;
}

/** What a run has done to the workspace, in all its turns. */
export interface Work {
  edits: Edit[];
  snapshot: string;
  diffHash: string;
  /** Files that differ only because a check wrote them. */
  byProducts: string[];
  omitted: string | undefined;
}

export async function surveyWork(
  state: RunState,
  bench: Bench,
  earlier: ByProducts | undefined,
): Promise<Work> {
  const { snapshots } = bench;
  const { changes: all, snapshot, omitted } = await bench.changes();
  const isKept = earlier !== undefined && (await snapshots.has([earlier.snapshot]));
  const since = isKept ? await snapshots.changes(earlier.snapshot, snapshot) : [];
  const byProducts = new Set(isKept ? earlier.paths : []);
  for (const { path } of since) byProducts.delete(path);

  const changes = all.filter(({ path }) => !byProducts.has(path));
  const paths = changes.map(({ path }) => path);
  const [before, after] = await Promise.all([
    snapshots.read(firstSnapshotId(state), paths),
    snapshots.read(snapshot, paths),
  ]);
  for (const [path, original] of state.followedFiles) {
    for (const [, bytes] of await snapshots.read(original, [path])) before.set(path, bytes);
  }

  const hash = createHash("sha256").update(firstSnapshotId(state));
  for (const path of paths.toSorted()) {
    const bytes = after.get(path);
    hash.update(`\0${path}\0${bytes?.length}\0`).update(bytes ?? "");
  }
  const edits = changes.map((change) => ({
    ...change,
    before: textUnlessBinary(change.path, before.get(change.path)),
    after: textUnlessBinary(change.path, after.get(change.path)),
  }));
  return { edits, snapshot, diffHash: hash.digest("hex"), byProducts: [...byProducts], omitted };
}

/** Whether a change to this file could make a check end otherwise, as one to a log or a report could not. */
export function bearsOnChecks({ start, writtenFiles }: RunState, path: string): boolean {
  return isCode(path) || writtenFiles.has(resolve(start.workspace, path));
}

/** NULs alone do not make a file binary, or two of them would hide a secret. */
function textUnlessBinary(path: string, bytes: Buffer = Buffer.alloc(0)): string {
  const text = textOf(bytes);
  return text.includes("\0\0") && !isUtf8(bytes) && !isCode(path) ? "" : text;
}
