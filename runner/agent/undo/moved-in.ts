import { lstatSync } from "node:fs";
import type { Span } from "../../journal/spans.ts";
import { bytesOf, toRawPath } from "../../workspace/raw-path.ts";
import { ifReadable } from "../../workspace/readable.ts";
import type { Version } from "../../workspace/snapshots/view.ts";
import type { Snapshots } from "../../workspace/snapshots.ts";
import type { Reversal } from "./plan.ts";

/**
 * A file that a command moved from where snapshots do not look, such as an ignored folder, seems to be the run's own,
 * and may be the user's only copy. It shows by being older than the run, with contents that the run did not start with.
 */
export async function sparingMovedIn(
  reversals: Reversal[],
  [first]: readonly Span[],
  { snapshots, workspace, now }: { snapshots: Snapshots; workspace: string; now: string },
): Promise<Reversal[]> {
  if (first === undefined) return reversals;
  const [start, present] = await Promise.all([snapshots.view(first.from), snapshots.view(now)]);
  const known = new Set(start.paths.map((path) => blobOf(start.versionOf(path))));
  const isOlder = ({ path }: Reversal): boolean => {
    const stats = ifReadable(() => lstatSync(bytesOf(`${toRawPath(workspace)}/${path}`)));
    // An unpacked file has an old time too, but was born later. One with another link is no only copy.
    return stats?.nlink === 1 && Math.max(stats.mtimeMs, stats.birthtimeMs) < first.startedAt;
  };
  return reversals.map((reversal) =>
    !reversal.conflict && !known.has(blobOf(present.versionOf(reversal.path))) && isOlder(reversal)
      ? { ...reversal, conflict: "moved_in" }
      : reversal,
  );
}

function blobOf(version: Version | undefined): string | undefined {
  return version === "absent" ? undefined : version?.blob;
}
