import type { Verification } from "../../journal/verification.ts";
import type { Measurement } from "./measure.ts";

/**
 * Why the work does not hold on a fresh copy, if it does not. The coder's own copy may have had what no commit will:
 * an ignored file, or an edited dependency.
 */
export function faultOnFreshCopy(
  { runs, score }: Measurement,
  verified: Pick<Verification, "checks" | "old_failures">,
  scoreAtHead: number | undefined,
): string | undefined {
  const broken = runs.find(({ command, status, tests }) => {
    if (verified.checks.some((check) => check.command === command && check.passed))
      return status !== "passed";
    const failures = tests?.failures.length ? tests.failures : [command];
    return status === "failed" && failures.some((name) => !verified.old_failures.includes(name));
  });
  if (broken)
    return `On a fresh copy of the change, the check ${broken.command} ${broken.status}. It is flaky, or needs something that would not be committed.`;
  if (scoreAtHead === undefined) return undefined;
  if (typeof score !== "number") return `The change leaves no score. ${score}`;
  return score < scoreAtHead ? `The score dropped from ${scoreAtHead} to ${score}.` : undefined;
}
