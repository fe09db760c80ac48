import { gapsIn } from "./checkpoint.ts";
import { isFinal } from "./compose.ts";
import type { Claim, Notes, StoppingRule } from "./notes/schema.ts";
import { type Scores, scoresOf } from "./scores.ts";
import type { Survey } from "./survey/findings.ts";
import { outlinesOf } from "./write/sections.ts";

/** How far scribe has got, and what its work is worth. */
export interface Report extends Omit<Scores, "worth"> {
  stage: "exploring" | "writing" | "done";
  rounds: number;
  stopped_by: StoppingRule | null;
  gaps: string[];
  sections: { final: number; all: number };
  claims: Record<NonNullable<Claim["ruling"]>, number> & { labelled_by: "model" };
  models: Notes["models"];
  cost_usd: number | null;
}

export const STOPPING_RULES: Record<StoppingRule, string> = {
  covered: "the files were covered and the checkpoint was met",
  gaps_remain: "the files were covered, and more rounds did not close the gaps",
  low_yield: "three rounds in a row added next to nothing",
  cost: "it reached its limit on cost",
};

export function reportOn(notes: Notes, survey: Survey): Report {
  const { worth: _, ...scores } = scoresOf(notes, survey);
  const { rounds, stopped } = notes.exploration;
  const outlines = outlinesOf(notes, survey);
  const final = outlines.filter((outline) => isFinal(outline, notes)).length;
  const ruled = (ruling: Claim["ruling"]): number =>
    notes.sections.flatMap(({ claims }) => claims).filter((claim) => claim.ruling === ruling).length;
  const isExploring = !stopped || notes.systems.some(({ stale }) => stale.length > 0);
  return {
    stage: isExploring ? "exploring" : final < outlines.length ? "writing" : "done",
    ...scores,
    rounds,
    stopped_by: stopped?.rule ?? null,
    gaps: gapsIn(notes, survey),
    sections: { final, all: outlines.length },
    claims: {
      upheld: ruled("upheld"),
      refuted: ruled("refuted"),
      unproven: ruled("unproven"),
      labelled_by: "model",
    },
    models: notes.models,
    cost_usd: notes.cost_usd,
  };
}

export function claimsInWords({ claims: { upheld, refuted, unproven } }: Report): string {
  return `${upheld} upheld, ${refuted} refuted and corrected, ${unproven} unproven. The rulings are model-labelled.`;
}
