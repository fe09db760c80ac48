import * as z from "zod";

export const NOTES_FORMAT = 1;

/** Whole lines of a file, which were there when they were cited. */
export const Citation = z.object({
  kind: z.literal("lines"),
  path: z.string(),
  first: z.int().min(1),
  last: z.int().min(1),
  text: z.string(),
});
export type Citation = z.infer<typeof Citation>;

/** A search that found nothing. An empty `under` is the whole project. */
export const Absence = z.object({ kind: z.literal("absence"), pattern: z.string(), under: z.string() });
export type Absence = z.infer<typeof Absence>;

export const Evidence = z.discriminatedUnion("kind", [Citation, Absence]);
export type Evidence = z.infer<typeof Evidence>;

const FactId = z.string().regex(/^F\d+$/);

export const Insight = z.object({
  id: FactId,
  text: z.string(),
  evidence: Evidence,
  /** Why it earns nothing. */
  warning: z.string().optional(),
});
export type Insight = z.infer<typeof Insight>;

const Dependency = z.object({
  id: FactId,
  on: z.string(),
  mechanism: z.string(),
  /** Left out, the import graph is the evidence. */
  evidence: Citation.optional(),
});

export const System = z.object({
  name: z.string(),
  tier: z.enum(["core", "supporting"]),
  description: z.string(),
  files: z.array(z.string()),
  insights: z.array(Insight),
  complexities: z.array(Insight),
  dependencies: z.array(Dependency),
  /** What it has lost to changes in the code, until it is revisited. */
  stale: z.array(z.string()),
});
export type System = z.infer<typeof System>;

export const StoppingRule = z.enum(["covered", "gaps_remain", "low_yield", "cost"]);
export type StoppingRule = z.infer<typeof StoppingRule>;

const Exploration = z.object({
  rounds: z.int().min(0),
  low_yield_rounds: z.int().min(0),
  gap_rounds: z.int().min(0),
  /** The most that the notes have been worth, so that undoing and redoing a note is no yield. */
  best_worth: z.int(),
  stopped: z.object({ rule: StoppingRule, coverage: z.number() }).optional(),
});
export type Exploration = z.infer<typeof Exploration>;

export const Claim = z.object({
  id: FactId,
  claim: z.string(),
  doubt: z.string(),
  ruling: z.enum(["upheld", "refuted", "unproven"]).optional(),
  reason: z.string().optional(),
  evidence: Evidence.optional(),
});
export type Claim = z.infer<typeof Claim>;

export const Section = z.object({
  key: z.string(),
  /** A hash of what it was written from. */
  basis: z.string(),
  text: z.string(),
  /** The writer gave nothing usable, so the text is the notes as they stand. */
  from_notes: z.boolean(),
  stage: z.enum(["written", "challenged", "final"]),
  claims: z.array(Claim),
});
export type Section = z.infer<typeof Section>;

export const Notes = z.object({
  format: z.int(),
  systems: z.array(System),
  /** Files of which an explorer was shown enough to map them, and those that it was shown whole. */
  opened: z.array(z.string()),
  read: z.array(z.string()),
  facts_made: z.int(),
  exploration: Exploration,
  sections: z.array(Section),
  /** By role, as last used. */
  models: z.record(z.string(), z.string()),
  cost_usd: z.number().nullable(),
});
export type Notes = z.infer<typeof Notes>;

export const NO_NOTES: Notes = {
  format: NOTES_FORMAT,
  systems: [],
  opened: [],
  read: [],
  facts_made: 0,
  exploration: { rounds: 0, low_yield_rounds: 0, gap_rounds: 0, best_worth: 0 },
  sections: [],
  models: {},
  cost_usd: 0,
};
