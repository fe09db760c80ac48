import { hashJson } from "../../../../shared/hash.ts";
import { maskSecrets } from "../../../../shared/mask.ts";
import { someOf } from "../../../../shared/some-of.ts";
import { shorten } from "../../../tools/clip.ts";
import type { Evidence, Insight, Notes, System } from "../notes/schema.ts";
import type { Survey } from "../survey/findings.ts";

/** Something that a section may state. In the text, `[marker]` cites it. */
export interface Fact {
  marker: string;
  says: string;
  /** The code behind it, for the writer alone. */
  quote?: string;
}

/** One section of the guide, and all that its writer is told. */
export interface Outline {
  key: string;
  title: string;
  ask: string;
  /** The one that it is about. */
  system?: System;
  /** The explorer's descriptions. No evidence backs them. */
  background: string[];
  /** The most important first. */
  facts: Fact[];
}

const MOST_QUOTED = 240;

export function outlinesOf({ systems: unordered }: Notes, survey: Survey): Outline[] {
  const systems = coreFirst(unordered);
  const background = systems.map(describe);
  const across = (factsOf: (system: System) => Fact[]): Fact[] => inTurns(systems.map(factsOf));
  const insights = across(({ insights }) => soundFacts(insights));
  const manifests = survey.manifests
    .filter(({ path, dependencies }) => depthOf(path) === 1 || dependencies.length > 0)
    .sort((a, b) => depthOf(a.path) - depthOf(b.path));
  const entries = survey.entry_points.toSorted((a, b) => depthOf(a) - depthOf(b));
  return [
    {
      key: "overview",
      title: "Overview",
      ask: "Say what the project is for, and how its systems fit together.",
      background,
      facts: inTurns([insights, across(dependencyFacts)]),
    },
    {
      key: "stack",
      title: "Stack",
      ask: "Say what it is written in, and which libraries it rests on.",
      background: [
        `Languages: ${survey.languages
          .map(({ name }) => name)
          .sort()
          .join(", ")}`,
      ],
      facts: manifests.map(({ path, dependencies }) => ({
        marker: path,
        says: `Dependencies: ${someOf(dependencies, 40).join(", ") || "none"}.`,
      })),
    },
    ...systems.map((system) => ({
      key: `system ${system.name}`,
      title: system.name,
      system,
      ask: `Explain the system ${system.name}: what it does, how, and why it is built so.`,
      background: [describe(system)],
      facts: inTurns([soundFacts(system.insights), dependencyFacts(system), soundFacts(system.complexities)]),
    })),
    {
      key: "flow",
      title: "How data flows",
      ask: "Follow the project's main job from input to output, through the systems.",
      background,
      facts: inTurns([across(dependencyFacts), insights]),
    },
    {
      key: "pitfalls",
      title: "Pitfalls",
      ask: "List what would trip a newcomer up.",
      background: [],
      facts: across(({ complexities }) => soundFacts(complexities)),
    },
    {
      key: "start",
      title: "Where to start reading",
      ask: "List about five files in the order to read them, and say what to look for in each.",
      background,
      facts: inTurns([entries.map((marker) => ({ marker, says: "It is an entry point." })), insights]),
    },
  ];
}

/** It has no line numbers in it, so code that only moves has nothing rewritten. */
export function basisOf({ background, facts }: Outline): string {
  return hashJson([background, facts.map(({ marker, says }) => [marker, says])]).slice(0, 16);
}

function coreFirst(systems: readonly System[]): System[] {
  return systems.toSorted((a, b) => Number(b.tier === "core") - Number(a.tier === "core"));
}

/** What lies deep in a repository is more often a sample or a tool than the project itself. */
function depthOf(path: string): number {
  return path.split("/").length;
}

export function quoteOf(evidence: Evidence): string {
  if (evidence.kind === "absence") return `nothing matches /${evidence.pattern}/`;
  return `${evidence.path}: ${shorten(maskSecrets(evidence.text).replace(/\s+/g, " ").trim(), MOST_QUOTED)}`;
}

function describe({ name, tier, description }: System): string {
  return `${name} (${tier}): ${description}`;
}

function soundFacts(insights: Insight[]): Fact[] {
  return insights.flatMap(({ id, text, evidence, warning }) =>
    warning === undefined ? { marker: id, says: text, quote: quoteOf(evidence) } : [],
  );
}

function dependencyFacts({ name, dependencies }: System): Fact[] {
  return dependencies.map(({ id, on, mechanism }) => ({
    marker: id,
    says: `${name} depends on ${on}: ${mechanism}`,
  }));
}

/** One of each list in turn, so that cutting the end short leaves some of every list. */
function inTurns(lists: Fact[][]): Fact[] {
  return lists
    .flatMap((facts) => facts.map((fact, turn) => ({ fact, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ fact }) => fact);
}
