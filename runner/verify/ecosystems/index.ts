import { sum } from "../../../shared/sum.ts";
import type { TestReport } from "../../journal/verification.ts";
import type { Project } from "../project.ts";
import { cargo } from "./cargo.ts";
import { captures, type Ecosystem, type Words } from "./ecosystem.ts";
import { go } from "./go.ts";
import { gradle, maven } from "./jvm.ts";
import { make } from "./make.ts";
import { node } from "./node.ts";
import { python } from "./python.ts";
import { shell } from "./shell.ts";

export const ECOSYSTEMS: readonly Ecosystem[] = [node, python, go, cargo, maven, gradle, make, shell];

const SAYS_NO_TESTS =
  /^[^\w\n]*no tests?(?: files| suites?)?(?: (?:were )?(?:found|specified|ran|to run|yet)\b|[^\w\n]*$)/im;

const MOST_TESTS = 1_000_000_000;

/** The readers' patterns go back and forth in a line, which in a dump of megabytes would take hours. */
const KEPT_AT_EACH_END = 500;

export function detectChecks(project: Project): string[] {
  const found = ECOSYSTEMS.filter((ecosystem) => ecosystem !== make).flatMap(
    (ecosystem) => ecosystem.detect(project) ?? [],
  );
  // A Makefile beside one of the others mostly starts the same tests.
  return found.length > 0 ? found : [make.detect(project) ?? []].flat();
}

/** Every reader is tried, since `make test` or `a && b` may start any runner. Undefined if none knows the output. */
export function readTests(whole: string): TestReport | undefined {
  const output = withShortLines(whole);
  const reports = ECOSYSTEMS.flatMap(({ readers }) => readers.flatMap((read) => read(output) ?? []));
  if (reports.length === 0 && !SAYS_NO_TESTS.test(output)) return undefined;
  return {
    passed: totalOf(reports.map(({ passed }) => passed)),
    failed: totalOf(reports.map(({ failed }) => failed)),
    extras: totalOf(reports.map(({ extras = 0 }) => extras)) || undefined,
    skipped: totalOf(reports.map(({ skipped = 0 }) => skipped)),
    failures: reports.flatMap(({ failures }) => failures),
  };
}

/** The tests that the output names as passed. Several runners name none unless they are asked to. */
export function readPasses(whole: string): string[] {
  const output = withShortLines(whole);
  return ECOSYSTEMS.flatMap(({ passes = [] }) => passes.flatMap((pattern) => captures(output, pattern)));
}

/** Follows `make test` to `npm test` to `vitest run`. */
export function wordsReached(checks: readonly string[], project: Project): Words {
  const words = new Set(checks.flatMap(wordsOf));
  for (let known = 0; known < words.size; ) {
    known = words.size;
    const scripts = ECOSYSTEMS.map((ecosystem) => ecosystem.scripts?.(project, words) ?? "");
    for (const word of scripts.flatMap(wordsOf)) words.add(word);
  }
  return words;
}

function withShortLines(output: string): string {
  return output.split("\n").map(endsOf).join("\n");
}

function endsOf(line: string): string {
  if (line.length <= 2 * KEPT_AT_EACH_END) return line;
  return `${line.slice(0, KEPT_AT_EACH_END)}…${line.slice(-KEPT_AT_EACH_END)}`;
}

function wordsOf(command: string): string[] {
  return command.match(/[^\s;&|()<>"'`=]+/g)?.map((word) => word.replace(/^[@+]?(?:\.\/)?/, "")) ?? [];
}

/** Output can claim any count, and one that is no safe integer would make the run's journal unreadable. */
function totalOf(counts: number[]): number {
  return Math.min(sum(counts.filter((count) => count > 0)), MOST_TESTS);
}
