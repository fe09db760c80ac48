import picomatch from "picomatch";
import { isSecretFile } from "../../shared/secret-files.ts";
import type { RunState } from "../journal/state.ts";
import { listFolder } from "../workspace/list-folder.ts";
import type { Baselines } from "./baseline.ts";
import { wordsReached } from "./ecosystems/index.ts";
import { type NewTests, traceNewTests } from "./new-tests.ts";
import { isTestPath } from "./paths.ts";
import { projectAt } from "./project.ts";
import { filesWithNewSecrets } from "./secrets.ts";
import type { Standing } from "./standing.ts";
import { didRun, type Ran } from "./tests-ran.ts";
import { footingChanges } from "./weakening/footing.ts";
import { forcedPasses } from "./weakening/forced-pass.ts";
import { settingsChanges } from "./weakening/settings.ts";
import { lossesInCounts } from "./weakening/stopped.ts";
import { syntaxOf } from "./weakening/test-source.ts";
import { compareTests, type Weakening } from "./weakening/tests.ts";
import type { Edit, Work } from "./work.ts";

/** What is to be said of a run's diff, whether or not its checks passed. */
export interface DiffReview {
  /** With `isAllowed`, `--allow-test-changes` covers it. */
  weakenings: (Weakening & { isAllowed: boolean })[];
  expectations: string[];
  secrets: string[];
  /** The changed files that are not tests. */
  notTests: string[];
  /** For a diff of tests alone: whether each file's ran. */
  ran: Map<string, Ran>;
  newTests: NewTests;
}

interface Subject {
  state: RunState;
  work: Work;
  standings: readonly Standing[];
  baselines: Baselines;
}

export async function reviewDiff(subject: Subject): Promise<DiffReview> {
  const { state, work, standings, baselines } = subject;
  const { edits } = work;
  const runs = standings.map(({ run }) => run);
  const { start, settings } = state;
  const project = projectAt(start.workspace);
  const words = wordsReached(settings.checks, project);
  const tests = compareTests(edits);
  const clues = { runs, words, tests, baselineOf: (command: string) => baselines.take(command, work) };
  const isAllowed = matcherOf(settings.allow_test_changes ?? []);

  const setUp = settingsChanges(edits, words);
  // The first tests of a project need a script and settings, and there is nothing that those could weaken.
  const areFirstTests =
    setUp.some(({ isNew }) => isNew) &&
    runs.some((run) => run.tests?.passed) &&
    !hadTests(start.workspace, edits);
  const weakenings: Weakening[] = [
    ...tests.weakenings,
    ...setUp.filter(({ isNew }) => !(isNew && areFirstTests)),
    ...footingChanges(
      project,
      start,
      edits.map(({ path }) => path),
    ),
  ];
  const isUncounted = runs.some((run) => run.status === "passed" && !run.tests);
  const forced = forcedPasses(edits, words, isUncounted);
  if (forced.length > 0 && hadTests(start.workspace, edits)) weakenings.push(...forced);
  // That no tests are left shows nothing: the run may have deleted them.
  if (state.startedAfresh && runs.length > 0)
    weakenings.push({
      path: ".",
      what: "the run's first snapshot was pruned, so its earlier changes to tests are unknown",
    });
  for (const { from, to } of runs.length > 0 ? tests.moves : []) {
    const mayHaveStopped = tests.live.has(to) && !isAllowed(from) && (await didRun(to, clues)) !== "yes";
    if (mayHaveStopped)
      weakenings.push({ path: from, what: `its tests moved to ${to}, and were not seen to run` });
  }
  const newTests = traceNewTests(tests.added, runs, project);
  // Counts do not say whether a new test was skipped or an old one. If no old one was touched, it takes a named pass.
  const standIns = tests.expectations.length > 0 ? tests.gained : newTests.passed.length;
  // Whatever was found above would explain lower counts, and says more.
  if (weakenings.length === 0) weakenings.push(...(await lossesInCounts(subject, standIns, isAllowed)));

  const notTests = edits.filter((edit) => !changesOnlyTests(edit)).map(({ path }) => path);
  const ran = new Map<string, Ran>();
  if (notTests.length === 0 && settings.kind !== "edit")
    for (const path of tests.live.keys()) ran.set(path, await didRun(path, clues));

  return {
    weakenings: weakenings.map(({ path, what }) => ({ path, what, isAllowed: isAllowed(path) })),
    expectations: tests.expectations,
    secrets: filesWithNewSecrets(edits).filter(
      (path) => !(isTestPath(path) && isAllowed(path)) && !isWhereSecretsBelong(start.workspace, path),
    ),
    notTests,
    ran,
    newTests,
  };
}

/** As in .gitignore, a glob with no slash holds at any depth, and a folder stands for what is in it. */
function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.flatMap((glob) => {
    const pattern = glob.includes("/") ? glob.replace(/^\.\/|\/+$/g, "") || "**" : `**/${glob}`;
    return [pattern, `${pattern}/**`];
  });
  return picomatch(patterns, { dot: true });
}

function changesOnlyTests({ path, before, after }: Edit): boolean {
  if (isTestPath(path)) return true;
  const mark = syntaxOf(path).inlineFrom;
  const codeOf = (text: string): string | undefined => text.split(mark ?? "", 1)[0]?.trim();
  return mark !== undefined && after.includes(mark) && codeOf(before) === codeOf(after);
}

function hadTests(workspace: string, edits: readonly Edit[]): boolean {
  const added = new Set(edits.filter(({ status }) => status === "added").map(({ path }) => path));
  const paths = [...listFolder(workspace).files, ...edits.map(({ path }) => path)];
  return paths.some((path) => isTestPath(path) && !added.has(path));
}

function isWhereSecretsBelong(workspace: string, path: string): boolean {
  return isSecretFile(path) && listFolder(workspace).ignored.includes(path);
}
