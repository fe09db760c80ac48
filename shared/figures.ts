import { withCommas } from "./commas.ts";
import { formatUsd, type Price } from "./money.ts";

/** Such as "1 model" or "131,072 tokens". */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

export function formatCount(count: number): string {
  return withCommas(String(count));
}

/** Rounded down, so that nothing short of a threshold is shown as meeting it. */
export function formatPercent(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

/** A timestamp from the gateway, to the second. It stays in UTC, as budgets and filters are. */
export function formatTime(timestamp: string): string {
  return timestamp.slice(0, 19).replace("T", " ");
}

export function formatPrice(price: Price | undefined): string {
  if (!price) return "no price";
  if (price.input + price.output === 0) return "free";
  return `${formatUsd(price.input)} in, ${formatUsd(price.output)} out`;
}
