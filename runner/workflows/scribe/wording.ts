import { cyclesIn, linksBetween, reachedFrom } from "./graph.ts";
import type { Evidence, Insight, System } from "./notes/schema.ts";
import type { Survey } from "./survey/findings.ts";

const LEAST_WORDS = 15;
const LEAST_DISTINCT_WORDS = 10;
const MOST_OVERLAP = 0.7;

const CYCLE =
  /\b(?:circular(?:ly)?|cyclic(?:al)?(?:ly)?|mutual(?:ly)?) (?:import|depend|requir)|\b(?:import|dependency) (?:cycle|loop)|\b(?:import|depend on) each other\b/i;
const ABSENCE =
  /\bthere (?:is|are) no\b|\bnowhere\b|\bno(?: [\w-]+){1,4} (?:anywhere|exists?)\b|\bnever (?:used|called|imported)\b/i;
const IMPORT = /([\w@./-]+\.\w+)`? (?:imports|requires) (?:\S+ from )?`?([\w@./-]+\.\w+)/g;

/** Why an insight earns nothing. It is kept all the same. */
export function shallownessOf(
  text: string,
  evidence: Evidence,
  others: readonly Insight[],
): string | undefined {
  const words = wordsOf(text);
  if (words.length < LEAST_WORDS || new Set(words).size < LEAST_DISTINCT_WORDS)
    return `it says less than ${LEAST_WORDS} words' worth`;
  const twin = others.find(
    (other) =>
      other.warning === undefined &&
      (sharesLines(evidence, other.evidence) || overlap(words, wordsOf(other.text)) >= MOST_OVERLAP),
  );
  return twin && `it repeats the words or the lines of ${twin.id}`;
}

export function claimsAbsence(text: string): boolean {
  return ABSENCE.test(text);
}

/** What the import graph has against a text. A cycle that it names must take in one of the files that it is `about`. */
export function graphObjection(
  text: string,
  { about, systems, survey }: { about: readonly string[]; systems: readonly System[]; survey: Survey },
): string | undefined {
  const filesCalled = (name = ""): string[] =>
    survey.significant.filter((path) => `/${path}`.endsWith(`/${name}`));
  for (const [, from, to] of text.matchAll(IMPORT)) {
    const [sources, targets] = [filesCalled(from), filesCalled(to)];
    const isReal = survey.imports.some((edge) => sources.includes(edge[0]) && targets.includes(edge[1]));
    if (sources.length > 0 && targets.length > 0 && !isReal)
      return `The import graph has no import of ${to} by ${from}.`;
  }
  if (!CYCLE.test(text)) return undefined;
  const inCycles = cyclesIn(linksBetween(systems, survey)).flat();
  const isInCycle = (path: string): boolean =>
    systems.some(({ name, files }) => inCycles.includes(name) && files.includes(path)) ||
    reachedFrom(path, survey.imports).has(path);
  return about.some(isInCycle) ? undefined : "The import graph has no cycle there. Say nothing of cycles.";
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{L}[\p{L}\p{N}_.'’-]*/gu) ?? [];
}

function overlap(a: string[], b: string[]): number {
  const [first, second] = [new Set(a), new Set(b)];
  return [...first].filter((word) => second.has(word)).length / Math.min(first.size, second.size);
}

function sharesLines(a: Evidence, b: Evidence): boolean {
  return (
    a.kind === "lines" && b.kind === "lines" && a.path === b.path && a.first === b.first && a.last === b.last
  );
}
