import { basename } from "node:path";
import { type Baseline, countRan } from "../journal/verification.ts";
import type { CheckRun } from "./check-run.ts";
import type { Words } from "./ecosystems/ecosystem.ts";
import { silentFiles } from "./ecosystems/node-output.ts";
import type { Project } from "./project.ts";
import { readTestSource } from "./weakening/test-source.ts";
import type { TestChanges } from "./weakening/tests.ts";

export type Ran = "yes" | "no" | "unknown";

interface Clues {
  runs: readonly CheckRun[];
  words: Words;
  tests: TestChanges;
  baselineOf(command: string): Promise<Baseline | undefined>;
}

const NOT_RUN = /# (?:SKIP|TODO)|--- SKIP|\bSKIPPED\b|\.\.\. ignored$|^\s*(?:[↓○﹣>$]|=== |# Subtest)/;

/** Whether the checks ran the tests in a changed file: they name it or its tests, or else the counts add up. */
export async function didRun(path: string, { runs, words, tests, baselineOf }: Clues): Promise<Ran> {
  const lines = runs.flatMap(({ output }) => output.split("\n")).filter((line) => !NOT_RUN.test(line));
  const names = tests.live.get(path) ?? [];
  const isShown = (name: string): boolean => lines.some((line) => hasWord(line, name));
  if (words.has(path) || isShown(basename(path)) || (names.length > 0 && names.every(isShown))) return "yes";

  const counted = runs.filter((run) => run.tests !== undefined);
  if (counted.length === 0) return "unknown";
  let more = 0;
  for (const run of counted) {
    const baseline = await baselineOf(run.command);
    if (baseline === undefined) return "unknown";
    more += countRan(run.tests) - countRan(baseline.tests);
  }
  return more >= tests.gained ? "yes" : "no";
}

/** Fails a check that passed a file of tests without running one, as when the code under test exits on being loaded. */
export function withSilenceFailed(run: CheckRun, project: Project): CheckRun {
  const silent = silentFiles(run.output).filter(
    (path) =>
      /["']node:test["']/.test(project.text(path)) &&
      readTestSource(path, project.text(path)).tests.length > 0,
  );
  if (silent.length === 0 || run.tests === undefined) return run;
  const { passed, failed, failures } = run.tests;
  return {
    ...run,
    status: "failed",
    tests: {
      ...run.tests,
      passed: passed - silent.length,
      failed: failed + silent.length,
      failures: [...failures, ...silent],
    },
    output: `${run.output}\nError: ${silent.join(", ")} ended before any of its tests had run.`,
  };
}

function hasWord(line: string, word: string): boolean {
  const at = line.indexOf(word);
  return at !== -1 && !/\w/.test(line.charAt(at - 1) + line.charAt(at + word.length));
}
