import { median, type Samples } from "./rounds.ts";

export type Target = { atMost: number } | { atLeast: number };

export interface Question {
  measure: string;
  unit: string;
  samples: Samples;
  /** The contender that is judged. */
  subject?: string;
  against: string;
  /** For the ratio of `subject` to `against`. */
  target?: Target;
}

export interface Comparison extends Omit<Question, "samples"> {
  ours: number;
  /** This and what follows are left out where the other contender was skipped. */
  theirs?: number;
  ratio?: { median: number; least: number; most: number };
  met?: boolean;
}

/** Ratios are taken round by round, so that what slowed both contenders in one round cancels out. */
export function compare({ samples, subject = "Gatehouse", ...question }: Question): Comparison {
  const { [subject]: ours, [question.against]: theirs } = samples;
  const alone = { ...question, subject, ours: median(ours) };
  if (theirs === undefined) return alone;
  const ratios = ours.map((figure, round) => figure / theirs[round]);
  const ratio = { median: median(ratios), least: Math.min(...ratios), most: Math.max(...ratios) };
  const { target } = question;
  const met = target && ("atMost" in target ? ratio.median <= target.atMost : ratio.median >= target.atLeast);
  return { ...alone, theirs: median(theirs), ratio, met };
}
