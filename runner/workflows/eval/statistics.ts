import { sum } from "../../../shared/sum.ts";

/** A figure with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

const Z = 1.959964;

/** Differences are counted in whole parts of this, which need no rounding for up to ten repeats. */
const PARTS = 2520;

/**
 * The mean of some shares, with Wilson's interval. Each share counts as one observation, however many runs it came
 * from: repeats of one task are not independent. That errs on the wide side.
 */
export function meanShare(shares: readonly number[]): Estimate | null {
  const n = shares.length;
  if (n === 0) return null;
  const value = sum(shares) / n;
  const centre = (n * value + Z ** 2 / 2) / (n + Z ** 2);
  const reach = (Z * Math.sqrt(n * value * (1 - value) + Z ** 2 / 4)) / (n + Z ** 2);
  return { value, low: clamp(centre - reach, 0, value), high: clamp(centre + reach, value, 1) };
}

/** The chance that `k` of a task's runs, drawn without replacement, all passed. */
export function chanceAllPass({ passes, runs }: { passes: number; runs: number }, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, passes - drawn) / (runs - drawn);
  return chance;
}

/** The mean of paired differences. After Agresti and Min, two made-up pairs keep the interval wide for few tasks. */
export function meanDifference(differences: readonly number[]): Estimate {
  const value = sum(differences) / differences.length;
  const n = differences.length + 2;
  const centre = sum(differences) / n;
  const reach = Z * Math.sqrt(((sum(differences.map((each) => each ** 2)) + 1) / n - centre ** 2) / n);
  return { value, low: clamp(centre - reach, -1, value), high: clamp(centre + reach, value, 1) };
}

/**
 * The exact two-sided p-value of the paired permutation test: how often the sum would be this far from zero if each
 * difference were as likely to have gone the other way. With one run a task, this is McNemar's exact test.
 */
export function pairedPValue(differences: readonly number[]): number {
  const parts = differences.map((difference) => Math.round(difference * PARTS));
  let chances = new Map([[0, 1]]);
  for (const part of parts) {
    const next = new Map<number, number>();
    for (const [total, chance] of chances) {
      for (const moved of [total + part, total - part]) next.set(moved, (next.get(moved) ?? 0) + chance / 2);
    }
    chances = next;
  }
  // Rounding must not break a tie, which would make the result look less like chance than it is.
  const slack = sum(differences.map((each) => Math.abs(each * PARTS - Math.round(each * PARTS))));
  const seen = Math.abs(sum(parts)) - 2 * slack;
  return Math.min(1, sum([...chances].flatMap(([total, chance]) => (Math.abs(total) >= seen ? chance : []))));
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
