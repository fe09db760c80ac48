import { type Baseline, type ByProducts, countRan, type Kind } from "../journal/verification.ts";
import type { ProposedStop } from "../loop/stop-guard.ts";
import { Baselines, runOnCopy } from "./baseline.ts";
import { type CheckRun, runCheck } from "./check-run.ts";
import { hasNamedChecks } from "./choose-checks.ts";
import { type Citation, checkCitations } from "./citations.ts";
import { type DiffReview, reviewDiff } from "./diff-review.ts";
import { projectAt } from "./project.ts";
import { type Standing, standingOf } from "./standing.ts";
import { withSilenceFailed } from "./tests-ran.ts";
import { type Bench, bearsOnChecks, surveyWork, type Work } from "./work.ts";

export interface Examiner extends Pick<ProposedStop, "state" | "act" | "record"> {
  bench: Bench;
}

/** All that a verdict rests on. */
export interface Findings extends DiffReview {
  kind: Kind;
  work: Work;
  standings: Standing[];
  /** How many more tests a check runs than it did at the start, where that is known. */
  moreRan: number;
  citations: Citation[];
  /** Files of the run's that changed under the checks, twice over. */
  unsteady: string[];
  /** The tree as the checks left it. */
  byProducts: ByProducts;
}

/** Looks at the diff, runs the checks that are due, and compares with the start where that is needed. */
export async function examine(examiner: Examiner, answer: string): Promise<Findings> {
  const { state } = examiner;
  const first = await checkTree(examiner, state.verifier.byProducts);
  // A formatter or a background job has changed the code, so what passed is not what is there.
  const round = first.rewritten.length > 0 ? await checkTree(examiner, first.byProducts) : first;
  const { work, runs, byProducts } = round;

  const baselines = new Baselines(examiner);
  const standings = await compareWithStart(examiner, round, baselines);
  const review = await reviewDiff({ state, work, standings, baselines });
  const isTheRuns = (path: string): boolean => first.work.edits.some((edit) => edit.path === path);
  const asksForCitations = state.settings.kind === "investigate";
  return {
    ...review,
    kind:
      state.settings.kind ??
      (work.edits.length === 0 ? "investigate" : review.notTests.length > 0 ? "edit" : "test-only"),
    work,
    standings,
    moreRan: Math.max(0, ...runs.map((run) => gainOver(baselines.known(run.command), run))),
    citations: asksForCitations
      ? checkCitations(answer, projectAt(state.start.workspace), state.linesRead)
      : [],
    unsteady: round === first ? [] : round.rewritten.filter(isTheRuns),
    byProducts,
  };
}

interface Round {
  work: Work;
  runs: CheckRun[];
  rewritten: string[];
  byProducts: ByProducts;
}

async function checkTree({ state, bench, act }: Examiner, earlier: ByProducts | undefined): Promise<Round> {
  const { settings, start } = state;
  const work = await surveyWork(state, bench, earlier);
  const isNamed = hasNamedChecks(settings);
  const areDue = isNamed || (work.edits.length > 0 && settings.kind !== "investigate");
  const runs: CheckRun[] = [];
  for (const command of areDue ? settings.checks : []) {
    const run = await runCheck(act, { command, isNamed, root: start.workspace });
    runs.push(withSilenceFailed(run, projectAt(start.workspace)));
  }

  const snapshot = runs.length > 0 ? (await bench.snapshots.take()).id : work.snapshot;
  const known = new Set(work.byProducts);
  const touched = (await bench.snapshots.changes(work.snapshot, snapshot)).filter(
    ({ path }) => !known.has(path),
  );
  const rewritten = touched
    .filter(({ path, status }) => status !== "added" && bearsOnChecks(state, path))
    .map(({ path }) => path);
  const made = touched.map(({ path }) => path).filter((path) => !rewritten.includes(path));
  return { work, runs, rewritten, byProducts: { snapshot, paths: [...known, ...made] } };
}

async function compareWithStart(
  examiner: Examiner,
  { work, runs }: Round,
  baselines: Baselines,
): Promise<Standing[]> {
  const isNamed = hasNamedChecks(examiner.state.settings);
  const needsBaselines = !isNamed && runs.some(({ status }) => status === "failed");
  const standings: Standing[] = [];
  for (const run of runs) {
    const { command, status } = run;
    if (needsBaselines && (status === "passed" || status === "failed")) await baselines.take(command, work);
    standings.push(standingOf(run, isNamed && status === "failed" ? undefined : baselines.known(command)));
  }
  if (standings.some(({ fresh }) => fresh.length > 0)) return standings;

  // A test may have been red in the copy only because it was a copy. Then it is red in a copy of this tree too.
  for (const standing of standings) {
    const baseline = baselines.known(standing.run.command);
    if (standing.fixed.length === 0 || !baseline?.on_copy) continue;
    const control = standingOf(await runOnCopy(examiner, work.snapshot, baseline.command), baseline);
    standing.fixed = standing.fixed.filter((name) => control.fixed.includes(name));
  }
  return standings;
}

/** Failures count, or a fixed test would stand in for a new one. A copy may run fewer only because it is a copy. */
function gainOver(baseline: Baseline | undefined, { tests }: CheckRun): number {
  if (!tests || !baseline?.tests || baseline.on_copy) return 0;
  return countRan(tests) - countRan(baseline.tests);
}
