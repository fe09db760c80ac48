import type { Git } from "../../workspace/git/inert-git.ts";
import { PLAIN_LOG, SECONDS_A_DAY } from "./history.ts";

export interface Period {
  /** The last commit that the ranking may see. */
  cutoff: string;
  date: string;
  /** The last commit whose fixes count. */
  end: string;
}

export interface Plan {
  cutoffs: number;
  days: number;
}

/**
 * Periods that do not overlap, oldest first, counted back from the head. Each begins at a state that the branch
 * really had, so a fix written earlier and merged later is in the future.
 */
export async function findPeriods(git: Git, head: string, { cutoffs, days }: Plan): Promise<Period[]> {
  const log = await git([...PLAIN_LOG, "--first-parent", "--format=%H %ct", head, "--"]);
  const line = [...log.matchAll(/^(\w+) (\d+)$/gm)].map(([, id = "", time]) => ({ id, time: Number(time) }));
  const periods: Period[] = [];
  const span = days * SECONDS_A_DAY;
  const newest = line[0]?.time ?? 0;
  let [end, passed] = [head, 0];
  for (const { id, time } of line) {
    const spans = Math.floor((newest - time) / span);
    if (spans <= passed) continue;
    periods.unshift({ cutoff: id, date: new Date(time * 1000).toISOString().slice(0, 10), end });
    if (periods.length === cutoffs) break;
    [end, passed] = [id, spans];
  }
  return periods;
}
