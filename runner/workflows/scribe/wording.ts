import { cyclesIn, isInCycle, linksBetween } from "./graph.ts";
import type { Absence, Evidence, Insight, System } from "./notes/schema.ts";
import type { Survey } from "./survey/findings.ts";

const LEAST_WORDS = 15;
const LEAST_DISTINCT_WORDS = 10;
const MOST_OVERLAP = 0.7;

const CYCLE =
  /\b(?:circular(?:ly)?|cyclic(?:al)?(?:ly)?|mutual(?:ly)?) (?:import|depend|requir)|\b(?:import|dependency) (?:cycle|loop)|\b(?:import|depend on) each other\b/i;
const ABSENCE =
  /\bthere (?:is|are) no\b|\bnowhere\b|\bno(?: [\w-]+){1,4} (?:anywhere|exists?)\b|\bnever (?:used|called|imported)\b/i;
const DENIAL =
  /\b(?:no|not|never|none|nothing|nowhere|neither|cannot|without|lacks?|absent|missing)\b|n['’]t\b/i;
const IMPORT = /(?<![\w@./-])([\w@./-]+\.\w+)`? (?:imports|requires) (?:\S+ from )?`?([\w@./-]+\.\w+)/g;

/** Why an insight earns nothing. It is kept all the same. */
export function shallownessOf(
  text: string,
  evidence: Evidence,
  others: readonly Insight[],
): string | undefined {
  const words = wordsOf(text);
  if (words.length < LEAST_WORDS || new Set(words).size < LEAST_DISTINCT_WORDS)
    return `it says less than ${LEAST_WORDS} words' worth`;
  const unshown = evidence.kind === "absence" ? absenceObjection(text, evidence) : undefined;
  if (unshown) return unshown;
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

/** Any nonsense is absent, so a search backs only a text that denies the thing it looks for. */
export function absenceObjection(text: string, { pattern }: Absence): string | undefined {
  if (!DENIAL.test(text))
    return "a search shows only that something is not there, and the words do not say so";
  const lower = text.toLowerCase();
  const isNamed = (alternative: string): boolean =>
    alternative.match(/\p{L}{3,}/gu)?.every((word) => lower.includes(word)) ?? false;
  const alternatives = pattern.replace(/\\./g, " ").toLowerCase().split("|");
  return alternatives.some(isNamed) ? undefined : "the words do not name what the search looks for";
}

/** What the import graph has against a text. A cycle must take in the systems that it names, or else a file that it is `about`. */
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
  const cycles = cyclesIn(linksBetween(systems, survey));
  const named = systems.filter(({ name }) => names(text, name));
  const isAbout = ({ files }: System): boolean => files.some((path) => about.includes(path));
  const isReal =
    named.length > 1
      ? cycles.some((cycle) => named.filter(({ name }) => cycle.includes(name)).length > 1)
      : systems.some((system) => cycles.flat().includes(system.name) && isAbout(system)) ||
        isInCycle(about, survey.imports);
  return isReal ? undefined : "The import graph has no cycle there. Say nothing of cycles.";
}

function names(text: string, name: string): boolean {
  const spaced = (words: string): string => ` ${words.match(/[\p{L}\p{N}]+/gu)?.join(" ")} `;
  return spaced(text).includes(spaced(name));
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
