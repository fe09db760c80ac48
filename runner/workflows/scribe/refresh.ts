import { formatPercent } from "../../../shared/figures.ts";
import { ENOUGH_COVERAGE } from "./checkpoint.ts";
import { placeOf, recheck } from "./evidence.ts";
import { findLink, linksBetween } from "./graph.ts";
import type { Evidence, Notes, System } from "./notes/schema.ts";
import { scoresOf } from "./scores.ts";
import type { Source } from "./source.ts";

export interface Refreshed {
  /** With only what still holds, and with each system that lost something marked stale. */
  notes: Notes;
  /** What no longer holds, a sentence each. */
  changes: string[];
  /** How many citations are the same lines in another place. */
  moved: number;
}

/** New files may take coverage this far below where exploring stopped, before it starts again. */
const COVERAGE_SLACK = 0.05;

/** Checks every note against the code as it is now. No model is called. */
export async function refresh(earlier: Notes, source: Source): Promise<Refreshed> {
  const notes = structuredClone(earlier);
  const changes: string[] = [];
  let moved = 0;

  /** Those whose evidence holds, with their lines brought up to date. */
  const holding = async <Fact extends { evidence?: Evidence }>(
    facts: Fact[],
    onLost: (fact: Fact, why: string) => void,
  ): Promise<Fact[]> => {
    const kept: Fact[] = [];
    for (const fact of facts) {
      const { evidence } = fact;
      const now = evidence && (await recheck(evidence, source));
      if (evidence && !now) onLost(fact, whyLost(evidence));
      else kept.push({ ...fact, evidence: now });
      if (now && JSON.stringify(now) !== JSON.stringify(evidence)) moved++;
    }
    return kept;
  };
  const lose = (system: System, what: string, note?: string): void => {
    changes.push(`${system.name}: ${what}.`);
    system.stale.push(note ? `${what}. The note was: ${note}` : what);
  };

  for (const system of notes.systems) {
    for (const path of system.files) if (!source.significant.has(path)) lose(system, `${path} is gone`);
    system.files = system.files.filter((path) => source.significant.has(path));
  }
  notes.systems = notes.systems.filter(({ files }) => files.length > 0);

  const links = linksBetween(notes.systems, source.survey);
  for (const system of notes.systems) {
    for (const list of ["insights", "complexities"] as const)
      system[list] = await holding(system[list], ({ text }, why) => lose(system, why, text));
    const joined = system.dependencies.filter(({ on, evidence }) => {
      const holds = evidence
        ? notes.systems.some(({ name }) => name === on)
        : findLink(links, system.name, on);
      if (!holds) lose(system, `it no longer depends on ${on}`);
      return holds;
    });
    system.dependencies = await holding(joined, ({ mechanism }, why) => lose(system, why, mechanism));
  }

  for (const section of notes.sections) {
    section.claims = await holding(section.claims, (_, why) => {
      changes.push(`A ruling's evidence: ${why}.`);
      section.basis = "";
    });
  }

  const [{ coverage }, { stopped }] = [scoresOf(notes, source.survey), notes.exploration];
  if (stopped && coverage < Math.min(ENOUGH_COVERAGE, stopped.coverage - COVERAGE_SLACK)) {
    changes.push(
      `Only ${formatPercent(coverage)} of the files are mapped, from ${formatPercent(stopped.coverage)}.`,
    );
    reopenExploration(notes, source);
  }
  return { notes, changes, moved };
}

export function reopenExploration(draft: Notes, { survey }: Source): void {
  const best_worth = scoresOf(draft, survey).worth;
  draft.exploration = { rounds: draft.exploration.rounds, low_yield_rounds: 0, gap_rounds: 0, best_worth };
}

function whyLost(evidence: Evidence): string {
  return evidence.kind === "lines"
    ? `${placeOf(evidence)} has changed`
    : `/${evidence.pattern}/ is no longer absent`;
}
