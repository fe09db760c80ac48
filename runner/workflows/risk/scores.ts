import { type Evidence, type Touch, YEAR } from "./evidence.ts";

/**
 * The signals multiply, each raised to its weight. The weights were chosen on the tuning repositories of
 * docs/risk.md, where larger ones for the last four did not help. Whoever changes them needs repositories that are new
 * to both of its lists to report on.
 */
const SIGNALS: Record<string, [weight: number, measure: (file: Evidence) => number]> = {
  size: [0.5, ({ lines }) => 1 + lines],
  churn: [0.5, ({ touches }) => 1 + heat(touches)],
  trend: [0.05, ({ touches }) => 1 + heat(touches, 60)],
  fixes: [0.1, ({ touches }) => 1 + heat(touches.filter(({ kind }) => kind !== "other"))],
  coChange: [0.05, ({ partners }) => 1 + partners.length],
  untested: [0.1, (file) => Math.exp(untestedShare(file))],
};

export function riskScore(file: Evidence): number {
  return Object.values(SIGNALS).reduce((score, [weight, measure]) => score * measure(file) ** weight, 1);
}

/** Commits, of which one that is `halfLife` days old counts half. */
export function churn({ touches }: Evidence, halfLife: number): number {
  return touches.reduce((sum, { age }) => sum + 0.5 ** (age / halfLife), 0);
}

/** Like churn, but a commit says less of each file the more files it has. */
function heat(touches: Touch[], halfLife = YEAR): number {
  return touches.reduce((sum, { age, width }) => sum + 0.5 ** (age / halfLife) / Math.sqrt(width), 0);
}

function untestedShare({ touches, holdsTests }: Evidence): number {
  return holdsTests ? 0 : heat(touches.filter(({ hasTest }) => !hasTest)) / (1 + heat(touches));
}
