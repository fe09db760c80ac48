import { createHash } from "node:crypto";
import { relative } from "node:path";
import type { Span, Undo } from "../../journal/spans.ts";
import { type RawPath, toRawPath } from "../../workspace/raw-path.ts";
import { isSame, type Version, type View } from "../../workspace/snapshots/view.ts";
import type { Snapshots } from "../../workspace/snapshots.ts";

export type ClosedSpan = Span & { to: string };

/** One file's change over one span. */
export interface Revision {
  path: RawPath;
  before: Version;
  after: Version;
  /** False if some of it may be the user's. */
  isSure: boolean;
}

/** The changes in a span that the run can have made. */
export async function revisionsOfSpan(
  span: ClosedSpan,
  snapshots: Snapshots,
  workspace: string,
): Promise<Revision[]> {
  const originals = new Map<RawPath, View>();
  for (const [path, id] of span.followed) originals.set(toRawPath(path), await snapshots.view(id));
  const changes = differences(await snapshots.view(span.from), await snapshots.view(span.to), originals);

  const contents = await snapshots.read(span.to, [...span.written.keys()]);
  const isAsWritten = new Map(
    Array.from(span.written, ([path, hash]) => {
      const bytes = contents.get(path);
      return [
        toRawPath(relative(workspace, path)),
        bytes && createHash("sha256").update(bytes).digest("hex") === hash,
      ];
    }),
  );
  const knowsEveryWrite = !span.ranCommands && span.writing.length === 0;
  return changes
    .filter(({ path }) => isAsWritten.has(path) || !knowsEveryWrite)
    .map((change) => ({
      ...change,
      isSure: isAsWritten.get(change.path) || (span.ranCommands && !span.isCut),
    }));
}

export async function revisionsOfUndo({ from, to }: Undo, snapshots: Snapshots): Promise<Revision[]> {
  const changes = differences(await snapshots.view(from), await snapshots.view(to));
  return changes.map((change) => ({ ...change, isSure: true }));
}

/** A file that either side did not look at is no difference: one that merely came into view must not be deleted. */
function differences(from: View, to: View, originals = new Map<RawPath, View>()): Omit<Revision, "isSure">[] {
  return [...new Set([...from.paths, ...to.paths, ...originals.keys()])].flatMap((path) => {
    const before = from.versionOf(path) ?? originals.get(path)?.versionOf(path);
    const after = to.versionOf(path);
    return before && after && !isSame(before, after) ? { path, before, after } : [];
  });
}
