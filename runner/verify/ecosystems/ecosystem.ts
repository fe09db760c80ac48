import { sum } from "../../../shared/sum.ts";
import type { TestReport } from "../../journal/verification.ts";
import type { Project } from "../project.ts";

/** All that the verifier knows of one language's tools. Adding one is a file like these, and a line in `index.ts`. */
export interface Ecosystem {
  /** The command that runs the project's tests, if it is of this kind. */
  detect(project: Project): string | undefined;
  /** A fault in the project that keeps `detect` from finding its check, as a sentence for the user. */
  obstacle?(project: Project): string | undefined;
  /** Each knows one test runner's output, and gives nothing for any other's. */
  readers: readonly ((output: string) => TestReport | undefined)[];
  /** Global patterns that capture the name of a test that passed, as its source declares it. */
  passes?: readonly RegExp[];
  settings: readonly SettingsFile[];
  syntax?: TestSyntax;
  /** The text of the project's own scripts that these words start. */
  scripts?(project: Project, words: Words): string;
  /** The files and folders that are the test runner, where it is installed in the project. They need not exist. */
  installed?(project: Project, words: Words): string[];
  /** Whether one of those, which was not there when the run began, cannot have come from an install. */
  isPlanted?(project: Project, path: string): boolean;
}

/** The words of the checks, and of the scripts that they start. */
export type Words = ReadonlySet<string>;

interface SettingsFile {
  path: RegExp;
  /** What in it decides which tests run and how they are judged. By default, all of it. */
  part?(text: string, words: Words): string;
}

/** Every pattern but `files` is global. */
export interface TestSyntax {
  files: RegExp;
  /** The start of a test, with its `name`. With `own` it is a project's own word, which inside a test is a helper's. */
  declaration: RegExp;
  /** Keeps a test from running. */
  skip: RegExp;
  /** The same as an option, read from just after the test's name. */
  skipOption?: RegExp;
  /** The same for the block that it opens. A `head` that it looks ahead at lies between the two. */
  groupSkip?: RegExp;
  /** The same for a file, or for all other tests. */
  wideSkip?: RegExp;
  /** Comments, and the strings in which a comment's mark is none. Only the former are captured. */
  comments: RegExp;
  /** Tests may stand in any source file, from this mark on. */
  inlineFrom?: string;
}

export const C_COMMENTS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\\.|(\/\/.*|\/\*[\s\S]*?\*\/)/g;

/** The first group of each match. */
export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([whole, first = whole]) => first);
}

/** One check may start a runner several times. */
export function sumOf(text: string, pattern: RegExp): number {
  return sum(captures(text, pattern).map(Number));
}

/** Reads closing lines such as "1 failed, 2 passed". */
export function fromSummaries(summaries: string[], failures: string[]): TestReport | undefined {
  if (summaries.length === 0) return undefined;
  const text = summaries.join("\n");
  const failed = Math.max(sumOf(text, /\b(\d+) (?:fail|error)/g), failures.length);
  return {
    passed: sumOf(text, /\b(\d+) pass/g),
    failed,
    extras: failed - sumOf(text, /\b(\d+) fail/g),
    skipped: sumOf(text, /\b(\d+) (?:skip|todo|pending|ignored|xfailed|expected fail|deselected|filtered)/g),
    failures,
  };
}

export function linesMatching(pattern: RegExp): (text: string) => string {
  return (text) =>
    text
      .split("\n")
      .filter((line) => pattern.test(line))
      .join("\n");
}

/** Each block that `opening` starts, up to the brace that closes it. `opening` ends in a brace. */
export function blocksOf(text: string, opening: RegExp): string {
  const blocks: string[] = [];
  let end = 0;
  for (const { index } of text.matchAll(opening)) {
    if (index < end) continue;
    end = endOfBrackets(text, index, "{}");
    blocks.push(text.slice(index, end));
  }
  return blocks.join("\n");
}

/** The sections of a TOML or INI file whose heading matches. */
export function sectionsMatching(heading: RegExp): (text: string) => string {
  return (text) =>
    text
      .split(/^(?=\[)/m)
      .filter((section) => heading.test(section))
      .join("");
}

/** Just after the bracket that closes the first of this pair from `start`. */
export function endOfBrackets(text: string, start: number, pair: "{}" | "()"): number {
  let depth = 0;
  for (const { 0: bracket, index } of text.slice(start).matchAll(new RegExp(`[${pair}]`, "g"))) {
    depth += bracket === pair[0] ? 1 : -1;
    if (depth === 0) return start + index + 1;
  }
  return text.length;
}
