import { countOf } from "../../../shared/figures.ts";
import { countRan, type TestReport } from "../../journal/verification.ts";
import type { Baselines } from "../baseline.ts";
import { isNamedAsTest, isTestPath } from "../paths.ts";
import type { Standing } from "../standing.ts";
import type { Edit, Work } from "../work.ts";
import { syntaxOf } from "./test-source.ts";
import type { Weakening } from "./tests.ts";

/**
 * Tests that stopped running, by the runner's own account. Only a reported skip is worth a run on the starting tree.
 * The gaps:
 * - With no skip, counts are compared only if the model ran the check before its first change, or a failure needed a
 *   baseline. Nor are they where another weakening was found, even an allowed one.
 * - Counts do not say which test was skipped. A new test that a fixture skips can be taken for a weakening, and where
 *   the output names no passes, a new test can make up for an old one that is skipped.
 * - A file that failed to load at the start can drop out unseen.
 */
export async function lossesInCounts(
  { work, standings, baselines }: { work: Work; standings: readonly Standing[]; baselines: Baselines },
  standIns: number,
  isAllowed: (path: string) => boolean,
): Promise<Weakening[]> {
  const suspects = work.edits.filter(touchesTests).map(({ path }) => path);
  // The counts do not say which file it was, so the user must have allowed them all.
  const open = suspects.filter((path) => !isAllowed(path));
  const path = open.length > 1 ? "." : (open[0] ?? suspects[0]);
  const losses: Weakening[] = [];
  for (const { run, fresh } of standings) {
    // A new failure may have cut the check short, and goes back to the model anyway.
    if (path === undefined || run.tests === undefined || fresh.length > 0) continue;
    const baseline = run.tests.skipped
      ? await baselines.take(run.command, work)
      : baselines.known(run.command);
    const loss = baseline?.tests && stoppedTests(baseline.tests, run.tests, standIns);
    if (loss) losses.push({ path, what: `${run.command} counts ${loss}` });
  }
  return losses;
}

/**
 * What a check's counts say of tests that ran at the start and no longer do, however that was spelled.
 * `standIns` is how many new tests are taken to have run, which must not make up for them.
 */
export function stoppedTests(before: TestReport, now: TestReport, standIns: number): string | undefined {
  // A journal from before skips were counted does not say how many there were.
  const moreSkipped = (now.skipped ?? 0) - (before.skipped ?? Number.POSITIVE_INFINITY);
  const fewerRan = countRan(before) - countRan(now);
  const hasLessRed = now.failed < before.failed;
  // A new test may be skipped from the first, and a file that loads again brings its skips with it.
  if (moreSkipped > 0 && fewerRan + (hasLessRed ? Math.max(0, standIns) : 0) > 0)
    return `${countOf(moreSkipped, "more test")} skipped than at the start`;
  // One test can count as several failures, so fewer in all is no loss if one went green.
  const lost = fewerRan - Math.max(0, (before.extras ?? 0) - (now.extras ?? 0));
  const isLoss = lost > 0 && now.passed <= before.passed;
  return isLoss ? `${countOf(lost, "test")} fewer than at the start` : undefined;
}

/** A new file of tests stops no others, as a new `conftest.py` may. */
function touchesTests({ path, status, before }: Edit): boolean {
  if (isTestPath(path)) return status !== "added" || !isNamedAsTest(path);
  const mark = syntaxOf(path).inlineFrom;
  return mark !== undefined && before.includes(mark);
}
