import type { RawPath } from "../../workspace/raw-path.ts";
import { isSame, type Version } from "../../workspace/snapshots/view.ts";
import type { Revision } from "./revisions.ts";

/**
 * Why a file is not simply put back: somebody has `changed` it since the run did, it is `unclear` whose change it is,
 * it was `moved_in` from where snapshots do not look, or it is now `too_large` or unreadable, so that no copy can be kept.
 */
export type Conflict = "changed" | "unclear" | "moved_in" | "too_large";

export interface Reversal {
  path: RawPath;
  /** What it goes back to. */
  version: Version;
  conflict: Conflict | undefined;
}

/** What taking back these revisions, given oldest first, means for each file that is not already as it was. */
export function planReversals(
  revisions: readonly Revision[],
  now: (path: RawPath) => Version | undefined,
): Reversal[] {
  const histories = new Map<RawPath, [Revision, ...Revision[]]>();
  for (const revision of revisions) {
    const earlier = histories.get(revision.path);
    histories.set(revision.path, earlier ? [...earlier, revision] : [revision]);
  }
  return [...histories]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([path, history]) => reversalOf(history, now(path)) ?? []);
}

function reversalOf(history: [Revision, ...Revision[]], present: Version | undefined): Reversal | undefined {
  const [{ path, before: version }] = history;
  if (present === undefined) return { path, version, conflict: "too_large" };
  if (isSame(present, version)) return undefined;

  // Each revision must have left the file as the next one found it, or somebody else's change lies between them.
  let reached = present;
  for (const { before, after, isSure } of history.toReversed()) {
    if (isSame(reached, before)) continue;
    if (!isSame(reached, after)) return { path, version, conflict: "changed" };
    if (!isSure) return { path, version, conflict: "unclear" };
    reached = before;
  }
  return { path, version, conflict: undefined };
}
