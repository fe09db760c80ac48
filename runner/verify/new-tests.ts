import { sum } from "../../shared/sum.ts";
import { listFolder } from "../workspace/list-folder.ts";
import type { CheckRun } from "./check-run.ts";
import { readPasses } from "./ecosystems/index.ts";
import type { Project } from "./project.ts";
import { mayHoldTests, readTestSource } from "./weakening/test-source.ts";

/** The tests that a diff adds. */
export interface NewTests {
  count: number;
  /** The names of those that a check reported as passed. */
  passed: string[];
}

export function traceNewTests(
  names: readonly string[],
  runs: readonly CheckRun[],
  project: Project,
): NewTests {
  if (names.length === 0) return { count: 0, passed: [] };
  const reported = new Set(runs.flatMap(({ tests, output }) => (tests ? readPasses(output) : [])));
  const candidates = names.filter((name) => reported.has(name));
  const shared = candidates.length > 0 ? sharedNames(candidates, project) : [];
  return { count: names.length, passed: candidates.filter((name) => !shared.includes(name)) };
}

/** Output names a test without its file, so the pass may be that of another test, or of a group, with the same name. */
function sharedNames(names: readonly string[], project: Project): string[] {
  const [declared, texts]: [string[], string[]] = [[], []];
  for (const path of listFolder(project.root).files.filter(mayHoldTests)) {
    const text = project.text(path);
    if (!names.some((name) => text.includes(name))) continue;
    declared.push(...readTestSource(path, text).tests.map(({ name }) => name));
    texts.push(text);
  }
  const all = texts.join("\n");
  const timesQuoted = (name: string): number =>
    sum([...`"'\``].map((quote) => all.split(quote + name + quote).length - 1));
  return names.filter(
    (name) => declared.filter((other) => other === name).length !== 1 || timesQuoted(name) > 1,
  );
}
