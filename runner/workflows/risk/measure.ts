import { sum } from "../../../shared/sum.ts";

export interface Scored {
  score: number;
  amount: number;
}

/** The share of the whole amount that is in the top tenth by score. Files that tie share the last places equally. */
export function shareInTopTenth(files: Scored[]): number {
  const places = Math.ceil(files.length / 10);
  const bar = files.map(({ score }) => score).sort((a, b) => b - a)[places - 1] ?? 0;
  const above = files.filter(({ score }) => score > bar);
  const tied = files.filter(({ score }) => score === bar);
  const total = (some: Scored[]): number => sum(some.map(({ amount }) => amount));
  return (total(above) + (total(tied) * (places - above.length)) / tied.length) / total(files);
}

export interface Lead {
  mean: number;
  /** At 95%. Null for one difference, which has no spread. */
  interval: [low: number, high: number] | null;
  ahead: number;
  behind: number;
}

/** Student's t at 97.5%, by degrees of freedom from 1. Beyond them, 1.96 + 2.6 / df is within 0.02. */
const T = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
const NEGLIGIBLE = 1e-9;

export function leadOf(differences: number[]): Lead {
  const middle = mean(differences);
  const freedom = differences.length - 1;
  const variance = sum(differences.map((difference) => (difference - middle) ** 2)) / freedom;
  const margin = (T[freedom - 1] ?? 1.96 + 2.6 / freedom) * Math.sqrt(variance / differences.length);
  return {
    mean: middle,
    interval: freedom > 0 ? [middle - margin, middle + margin] : null,
    ahead: differences.filter((difference) => difference > NEGLIGIBLE).length,
    behind: differences.filter((difference) => difference < -NEGLIGIBLE).length,
  };
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}
