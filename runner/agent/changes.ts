import { relative } from "node:path";
import type { Opening } from "../journal/events.ts";
import type { Journal } from "../journal/journal.ts";
import { firstSnapshotId, snapshotsOf } from "../journal/spans.ts";
import type { RunState } from "../journal/state.ts";
import type { Tool } from "../loop/tool.ts";
import type { Change, Snapshot, Snapshots } from "../workspace/snapshots.ts";
import { beforeWrite } from "./before-write.ts";

/** Makes a tool that writes keep a copy of an ignored file, which the run's first snapshot does not have. */
export function keepingOriginals(tool: Tool, snapshots: Snapshots, journal: Journal): Tool {
  return beforeWrite(tool, async (absolute) => {
    const { start, spans } = journal.state;
    const path = relative(start.workspace, absolute);
    const span = spans.at(-1);
    const snapshot = span && !span.followed.has(path) && (await snapshots.follow(path, span.from));
    if (snapshot) journal.append({ type: "file_followed", path, snapshot: snapshot.id });
  });
}

/** The workspace as it is, with every file that the run has had in view, whatever is ignored by now. */
export function snapshotNow(state: RunState, snapshots: Snapshots): Promise<Snapshot> {
  const like = state.spans.slice(-1).map(({ from, to }) => to ?? from);
  return snapshots.take({ include: [...state.writtenFiles, ...state.followedFiles.keys()], like });
}

/** What a resume or a new turn begins with. */
export async function openingFor(
  state: RunState,
  snapshots: Snapshots,
): Promise<Opening & { starts_afresh?: true }> {
  const taken_at = Date.now();
  if (await snapshots.has(snapshotsOf(state)))
    return { snapshot: (await snapshotNow(state, snapshots)).id, taken_at };
  const { id } = await snapshots.take({ include: [...state.writtenFiles] });
  return { snapshot: id, taken_at, starts_afresh: true };
}

/** How the workspace differs from when the run began, whether a file tool or a command changed it. */
export async function changesOf(
  state: RunState,
  snapshots: Snapshots,
  taken?: Snapshot,
): Promise<{ changes: Change[]; omitted?: string }> {
  const { followedFiles } = state;
  const now = taken ?? (await snapshotNow(state, snapshots));
  const changes = (await snapshots.changes(firstSnapshotId(state), now.id)).filter(
    ({ path }) => !followedFiles.has(path),
  );
  for (const [followed, original] of followedFiles) {
    changes.push(...(await snapshots.changes(original, now.id)).filter(({ path }) => path === followed));
  }
  return { changes, omitted: now.omitted };
}
