import { countOf } from "../../../shared/figures.ts";
import type { TestReport } from "../../journal/verification.ts";

/**
 * What a check's counts say of tests that ran at the start and no longer do, however that was spelled.
 * `standIns` is how many new tests are taken to have run, which must not make up for them.
 */
export function stoppedTests(before: TestReport, now: TestReport, standIns: number): string | undefined {
  // A journal from before skips were counted does not say how many there were.
  const moreSkipped = (now.skipped ?? 0) - (before.skipped ?? Number.POSITIVE_INFINITY);
  const fewerRan = before.passed + before.failed - (now.passed + now.failed);
  const hasLessRed = now.failed < before.failed;
  // A new test may be skipped from the first, and a file that loads again brings its skips with it.
  if (moreSkipped > 0 && fewerRan + (hasLessRed ? Math.max(0, standIns) : 0) > 0)
    return `${countOf(moreSkipped, "more test")} skipped than at the start`;
  // One test can count as several failures, so fewer in all is no loss if one went green.
  const lost = fewerRan - Math.max(0, (before.extras ?? 0) - (now.extras ?? 0));
  const isLoss = lost > 0 && now.passed <= before.passed;
  return isLoss ? `${countOf(lost, "test")} fewer than at the start` : undefined;
}
