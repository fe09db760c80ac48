import type { Journal } from "../journal/journal.ts";
import type { FirstSnapshot } from "../loop/agent.ts";
import type { Snapshots } from "../workspace/snapshots.ts";

/** Taken once, when it is first asked for, unless the journal has it already. After a failure it is tried again. */
export function firstSnapshotOf(journal: Journal, snapshots: Snapshots): FirstSnapshot {
  let taking: Promise<void> | undefined;
  const taken = (): Promise<void> => {
    taking ??= takeIfMissing(journal, snapshots).catch((error: unknown) => {
      taking = undefined;
      throw error;
    });
    return taking;
  };
  // A failure reaches whoever waits for it.
  return { begin: () => void Promise.allSettled([taken()]), taken };
}

async function takeIfMissing(journal: Journal, snapshots: Snapshots): Promise<void> {
  if (journal.state.spans.length > 0) return;
  const taken_at = Date.now();
  const { id } = await snapshots.take();
  journal.append({ type: "snapshot_taken", snapshot: id, taken_at });
}
