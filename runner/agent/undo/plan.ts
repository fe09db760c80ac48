import type { RawPath } from "../../workspace/raw-path.ts";
import { isSame, type Version } from "../../workspace/snapshots/view.ts";
import type { Step } from "./steps.ts";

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

/** What taking back these steps, given oldest first, means for each file that is not already as it was. */
export function planReversals(
  steps: readonly Step[],
  now: (path: RawPath) => Version | undefined,
): Reversal[] {
  const histories = new Map<RawPath, [Step, ...Step[]]>();
  for (const step of steps) {
    const earlier = histories.get(step.path);
    histories.set(step.path, earlier ? [...earlier, step] : [step]);
  }
  return [...histories]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([path, history]) => reversalOf(history, now(path)) ?? []);
}

function reversalOf(history: [Step, ...Step[]], present: Version | undefined): Reversal | undefined {
  const [{ path, before: version }] = history;
  if (present === undefined) return { path, version, conflict: "too_large" };
  if (isSame(present, version)) return undefined;

  // Each step must have left the file as the next one found it, or somebody else's change lies between them.
  let reached = present;
  for (const { before, after, isSure } of history.toReversed()) {
    if (isSame(reached, before)) continue;
    if (!isSame(reached, after)) return { path, version, conflict: "changed" };
    if (!isSure) return { path, version, conflict: "unclear" };
    reached = before;
  }
  return { path, version, conflict: undefined };
}
