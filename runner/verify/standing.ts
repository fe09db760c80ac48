import { type Baseline, countRan, type TestReport } from "../journal/verification.ts";
import type { CheckRun } from "./check-run.ts";

/** A check beside its baseline. The names are of tests, or the command where its output names none. */
export interface Standing {
  run: CheckRun;
  fixed: string[];
  old: string[];
  fresh: string[];
  /** It was red and is red, and nothing says whether for the same reason. */
  isOpaque?: boolean;
}

/** With no baseline, every failure is the run's to repair. */
export function standingOf(run: CheckRun, baseline: Baseline | undefined): Standing {
  const nothing = { run, fixed: [], old: [], fresh: [] };
  const [before, now] = [baseline?.tests?.failures ?? [], run.tests?.failures ?? []];
  const wasRed = baseline?.passed === false;
  // A test that no longer fails may only have been removed, or never reached.
  const gone = passesMore(run, baseline) ? without(before, now) : [];
  if (run.status === "passed")
    return wasRed ? { ...nothing, fixed: before.length > 0 ? gone : [run.command] } : nothing;
  if (run.status !== "failed") return nothing;
  const unnamed = unnamedIn(run.tests) - unnamedIn(baseline?.tests);
  if (wasRed && before.length + now.length === 0 && unnamed <= 0)
    return { ...nothing, old: [run.command], isOpaque: true };
  if (!wasRed || now.length === 0) return { ...nothing, fresh: now.length > 0 ? now : [run.command] };

  const fresh = without(now, before);
  return { run, fixed: gone, old: without(now, fresh), fresh: unnamed > 0 ? [...fresh, run.command] : fresh };
}

function unnamedIn(tests: TestReport | undefined): number {
  return tests ? tests.failed - tests.failures.length : 0;
}

function passesMore({ tests, status }: CheckRun, baseline: Baseline | undefined): boolean {
  if (tests === undefined || baseline?.tests === undefined) return status === "passed";
  const before = baseline.tests;
  return tests.passed > before.passed && (status === "passed" || countRan(tests) >= countRan(before));
}

/** Two tests may share a name, so each of `others` takes away one. */
function without(names: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const other of others) counts.set(other, (counts.get(other) ?? 0) + 1);
  return names.filter((name) => {
    const count = counts.get(name) ?? 0;
    counts.set(name, count - 1);
    return count <= 0;
  });
}
