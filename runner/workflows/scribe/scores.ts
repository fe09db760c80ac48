import { sum } from "../../../shared/sum.ts";
import { type Link, linksBetween } from "./graph.ts";
import type { Insight, Notes, System } from "./notes/schema.ts";
import type { Survey } from "./survey/findings.ts";

interface SystemScore extends Pick<System, "name" | "tier"> {
  files: number;
  sound_insights: number;
  dependencies: number;
  /** From 0 to 1. */
  completeness: number;
  clarity: "clear" | "partial" | "vague";
}

export interface Scores {
  significant: number;
  mapped: number;
  /** Shares of the significant files: mapped to a system, and shown whole to an explorer. */
  coverage: number;
  read: number;
  systems: SystemScore[];
  /** Grows with each note that counts. A round's yield is what it adds to this. */
  worth: number;
}

export const ENOUGH = { files: 10, insights: 5, dependencies: 3 };
const WEIGHTS = { files: 25, insights: 45, dependencies: 20, mechanisms: 10 };
const LEAST_MECHANISM_WORDS = 3;

/** In a repository too small to give this many systems ten files each, fewer are enough. */
const USUAL_SYSTEMS = 6;

/** Nothing here is taken from a model's word: only from notes that passed their checks, and from the survey. */
export function scoresOf(notes: Notes, survey: Survey): Scores {
  const significant = new Set(survey.significant);
  const countIn = (paths: string[]): number => new Set(paths.filter((path) => significant.has(path))).size;
  const links = linksBetween(notes.systems, survey);
  const enoughFiles = Math.min(ENOUGH.files, Math.ceil(significant.size / USUAL_SYSTEMS));
  const systems = notes.systems.map((system) => scoreSystem(system, links, enoughFiles));
  const mapped = countIn(notes.systems.flatMap(({ files }) => files));
  const counted = systems.map(
    (each) =>
      Math.min(ENOUGH.insights, each.sound_insights) + Math.min(ENOUGH.dependencies, each.dependencies),
  );
  return {
    significant: significant.size,
    mapped,
    coverage: mapped / significant.size,
    read: countIn(notes.read) / significant.size,
    systems,
    worth: mapped + sum(counted),
  };
}

export function soundInsightsOf({ insights, complexities }: System): Insight[] {
  return [...insights, ...complexities].filter(({ warning }) => warning === undefined);
}

function scoreSystem(system: System, links: Link[], enoughFiles: number): SystemScore {
  const { name, tier, files, dependencies } = system;
  // Any pattern that matches nothing shows an absence, so one is no sign of work.
  const sound = soundInsightsOf(system).filter(({ evidence }) => evidence.kind === "lines").length;
  const explained = dependencies.filter(
    ({ mechanism }) => mechanism.split(/\s+/).length >= LEAST_MECHANISM_WORDS,
  );
  const enoughDependencies = Math.min(ENOUGH.dependencies, links.filter(({ from }) => from === name).length);

  // A system that imports no other is not marked down for having no dependencies.
  const parts = [
    { weight: WEIGHTS.files, count: files.length, enough: enoughFiles },
    { weight: WEIGHTS.insights, count: sound, enough: ENOUGH.insights },
    { weight: WEIGHTS.dependencies, count: dependencies.length, enough: enoughDependencies },
    { weight: WEIGHTS.mechanisms, count: explained.length, enough: enoughDependencies },
  ].filter(({ enough }) => enough > 0);
  const earned = sum(parts.map(({ weight, count, enough }) => weight * Math.min(1, count / enough)));
  const completeness = earned / sum(parts.map(({ weight }) => weight));
  const clarity = completeness >= 0.8 ? "clear" : completeness >= 0.6 ? "partial" : "vague";
  return {
    name,
    tier,
    files: files.length,
    sound_insights: sound,
    dependencies: dependencies.length,
    completeness,
    clarity,
  };
}
