import { compacted } from "../../journal/conversation.ts";
import type { Compaction } from "../../journal/events.ts";
import type { RunState } from "../../journal/state.ts";
import type { AskModel, Compactor } from "../../loop/compactor.ts";
import { writeDigest } from "./digest.ts";
import { type Gauge, gauge } from "./gauge.ts";
import { shrinkResults, shrinkToFit } from "./shrink.ts";
import { summarise } from "./summary.ts";

/** Shares of the room. Together they stay under the limit, so a compaction lasts for some steps. */
const SHARES = { old: 0.2, recent: 0.25, lastStep: 0.4 };

/** The shares of a smaller room would not hold even a short step. */
const LEAST_ROOM = 1500;

const OLD_RESULT_BYTES = 300;

/** First shrinks old tool output. If that is not enough, the old steps make way for a summary. */
export function newCompactor(changedFiles: () => Promise<string[]>): Compactor {
  return {
    sizeOf: (state) => gauge(state).size,
    async compact(state, ask, force = false) {
      const fill = gauge(state);
      if (fill.size <= fill.limit && !force) return undefined;
      return compact(state, { ...fill, room: Math.max(fill.room, LEAST_ROOM) }, { ask, changedFiles, force });
    },
  };
}

async function compact(
  state: RunState,
  fill: Gauge,
  { ask, changedFiles, force }: { ask: AskModel; force: boolean; changedFiles(): Promise<string[]> },
): Promise<Compaction> {
  const { history } = state;
  const measured = (cuts: Pick<Compaction, "shrunk" | "digest">): Compaction => {
    const freed = fill.tokensIn(history) - fill.tokensIn(compacted(history, cuts));
    return { ...cuts, density: fill.density, before: fill.size, after: Math.round(fill.size - freed) };
  };
  const { from, shrunk } = recentSteps(state, fill);
  const old = history.slice(0, from);
  const gentle = measured({ shrunk: [...shrinkResults(old, OLD_RESULT_BYTES), ...shrunk] });
  const leftOfOld = fill.tokensIn(compacted(old, gentle).filter(({ kind }) => kind !== "request"));
  const isEnough = !force && gentle.after <= fill.limit && leftOfOld <= fill.room * SHARES.old;
  if (isEnough || leftOfOld === 0) return gentle;

  const [{ summary, bill }, changed] = await Promise.all([
    summarise(old, { state, fill, ask }),
    changedFiles(),
  ]);
  const text = writeDigest({ state, fill, summary, changed, kept: history.slice(from) });
  return measured({ shrunk, digest: { replaces: from, text, summary, ...bill } });
}

/**
 * Where the steps that are kept begin: always at a reply, so that no call is parted from its result.
 * A last step that is too large by itself has its results cut down, and failing that is not kept.
 */
function recentSteps(
  { history, unanswered }: RunState,
  fill: Gauge,
): { from: number; shrunk: Compaction["shrunk"] } {
  const starts = history.flatMap(({ kind }, place) => (kind === "reply" ? [place] : []));
  const last = starts.at(-1);
  if (last === undefined) return { from: history.length, shrunk: [] };

  let from = last;
  let tokens = fill.tokensIn(history.slice(last));
  // The older half is never recent, so that there is something to take out.
  for (const start of starts.slice(Math.ceil(starts.length / 2), -1).reverse()) {
    tokens += fill.tokensIn(history.slice(start, from));
    if (tokens > fill.room * SHARES.recent) break;
    from = start;
  }
  // The results that are still to come need their calls.
  if (from < last || unanswered.length > 0) return { from, shrunk: [] };
  const shrunk = shrinkToFit(history.slice(last), fill.room * SHARES.lastStep, fill);
  return shrunk ? { from, shrunk } : { from: history.length, shrunk: [] };
}
