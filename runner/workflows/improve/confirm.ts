import type { Verification } from "../../journal/verification.ts";
import type { CheckRun } from "../../verify/check-run.ts";
import type { Assessment } from "./assess.ts";
import type { Measurement } from "./measure.ts";

/**
 * Why the work does not hold on a fresh copy, if it does not. The coder's own copy may have had what no commit will:
 * an ignored file, or an edited dependency.
 */
export function faultOnFreshCopy(
  { runs, score }: Measurement,
  verified: Pick<Verification, "checks" | "old_failures">,
  { runs: runsAtHead, score: scoreAtHead }: Pick<Assessment, "runs" | "score">,
): string | undefined {
  const broken = runs.find(({ command, status, tests }) => {
    if (verified.checks.some((check) => check.command === command && check.passed))
      return status !== "passed";
    if (!hasRun(status)) return runsAtHead.some((run) => run.command === command && hasRun(run.status));
    const failures = tests?.failures.length ? tests.failures : [command];
    return status === "failed" && failures.some((name) => !verified.old_failures.includes(name));
  });
  if (broken)
    return `On a fresh copy of the change, the check ${broken.command} ${broken.status}. It is flaky, or needs something that would not be committed.`;
  if (scoreAtHead === undefined) return undefined;
  if (typeof score !== "number") return `The change leaves no score. ${score}`;
  return score < scoreAtHead ? `The score dropped from ${scoreAtHead} to ${score}.` : undefined;
}

function hasRun(status: CheckRun["status"]): boolean {
  return status === "passed" || status === "failed";
}
