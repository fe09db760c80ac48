import { formatPercent } from "../../../shared/figures.ts";
import { someOf } from "../../../shared/some-of.ts";
import { linksBetween } from "./graph.ts";
import { repeatedIn } from "./notes/repeated.ts";
import type { Exploration, Notes, StoppingRule, System } from "./notes/schema.ts";
import { scoresOf } from "./scores.ts";
import type { Survey } from "./survey/findings.ts";

export const ENOUGH_COVERAGE = 0.9;
const LEAST_COMPLETE = { core: 0.6, supporting: 0.4 };
const MOST_LOW_YIELD_ROUNDS = 3;
const MOST_GAP_ROUNDS = 3;
const LEAST_YIELD = 3;

/** Past this many files, one system that has most of them has not been divided up. */
const SMALL_REPOSITORY = 30;

const PLACEHOLDER =
  /^\W*(?:todo|tbd|n\/a|unknown|placeholder|lorem ipsum|description)\b|\bto be (?:determined|explored|written)\b|\.\.\.$/i;
const LEAST_DESCRIPTION_WORDS = 5;

/** What keeps the notes from passing, a sentence each. */
export function gapsIn(notes: Notes, survey: Survey): string[] {
  const { systems } = notes;
  if (systems.length === 0) return ["No system has been recorded."];
  const scores = scoresOf(notes, survey);
  return [
    ...scores.systems
      .filter(({ tier, completeness }) => completeness < LEAST_COMPLETE[tier])
      .map(
        ({ name, tier, completeness }) =>
          `${name} is ${formatPercent(completeness)} complete, and a ${tier} system needs ${formatPercent(LEAST_COMPLETE[tier])}.`,
      ),
    ...(systems.some(({ tier }) => tier === "core") ? [] : ["No system is marked as core."]),
    ...dependencyGaps(systems, survey),
    ...sharedFiles(systems).map((file) => `${file} is in more than one system.`),
    ...systems
      .filter((system) => hasPlaceholder(system, systems))
      .map(({ name }) => `${name} has no real description.`),
    ...systems
      .filter(({ files }) => scores.significant > SMALL_REPOSITORY && files.length > scores.significant * 0.8)
      .map(({ name }) => `${name} has nearly all the files, and has not been divided.`),
  ];
}

/** The rule by which exploring is over, if any. The limit on cost is the gateway's to find. */
export function stoppingRule(notes: Notes, survey: Survey): StoppingRule | undefined {
  const { low_yield_rounds, gap_rounds } = notes.exploration;
  const isCovered = scoresOf(notes, survey).coverage >= ENOUGH_COVERAGE;
  if (isCovered && gapsIn(notes, survey).length === 0) return "covered";
  if (isCovered && gap_rounds >= MOST_GAP_ROUNDS) return "gaps_remain";
  return low_yield_rounds >= MOST_LOW_YIELD_ROUNDS ? "low_yield" : undefined;
}

export function afterRound(before: Notes, after: Notes, survey: Survey): Exploration {
  const { rounds, low_yield_rounds, gap_rounds, best_worth } = before.exploration;
  const { worth } = scoresOf(after, survey);
  return {
    rounds: rounds + 1,
    low_yield_rounds: worth - best_worth < LEAST_YIELD ? low_yield_rounds + 1 : 0,
    gap_rounds: gap_rounds + Number(scoresOf(before, survey).coverage >= ENOUGH_COVERAGE),
    best_worth: Math.max(best_worth, worth),
  };
}

/** Either end of a dependency has it. A system that the graph joins to no other is not asked for one. */
function dependencyGaps(systems: System[], survey: Survey): string[] {
  const joined = new Set(linksBetween(systems, survey).flatMap(({ from, to }) => [from, to]));
  const noted = new Set(
    systems.flatMap(({ name, dependencies }) => dependencies.flatMap(({ on }) => [name, on])),
  );
  const lacking = systems.filter(({ name }) => joined.has(name) && !noted.has(name));
  const names = someOf(
    lacking.map(({ name }) => name),
    10,
  ).join(", ");
  return [
    ...lacking.filter(({ tier }) => tier === "core").map(({ name }) => `${name} has no recorded dependency.`),
    ...(lacking.length > systems.length / 2
      ? [`Over half of the systems have no recorded dependency: ${names}.`]
      : []),
  ];
}

/** The tools never let this happen, but a merge of two branches' notes can. */
function sharedFiles(systems: System[]): string[] {
  return repeatedIn(systems.flatMap(({ files }) => files));
}

/** Words that fit two systems describe neither. */
function hasPlaceholder({ name, description }: System, all: System[]): boolean {
  return (
    all.some((other) => other.name !== name && other.description === description) ||
    new Set(description.toLowerCase().split(/\s+/)).size < LEAST_DESCRIPTION_WORDS ||
    PLACEHOLDER.test(description)
  );
}
