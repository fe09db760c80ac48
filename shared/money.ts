import * as z from "zod";
import { withCommas } from "./commas.ts";

/** Money inside Gatehouse: a whole number of nano-dollars. It is `_usd` only on the wire. */
export type Nano = number;

const NANO_PER_USD = 1e9;

/** A million dollars keeps every sum of nano-dollars far inside what a double holds exactly. */
export const Usd = z.number().min(0).max(1_000_000);

export const Price = z
  .strictObject({ input: Usd, output: Usd, cached_input: Usd.optional() })
  .describe("In US dollars a million tokens.");
export type Price = z.infer<typeof Price>;

export const FREE: Price = { input: 0, output: 0 };

export const Usage = z.object({
  prompt_tokens: z.int().min(0),
  cached_tokens: z.int().min(0).describe("They are part of `prompt_tokens`."),
  completion_tokens: z.int().min(0),
});
export type Usage = z.infer<typeof Usage>;

export const NO_USAGE: Usage = { prompt_tokens: 0, cached_tokens: 0, completion_tokens: 0 };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    prompt_tokens: a.prompt_tokens + b.prompt_tokens,
    cached_tokens: a.cached_tokens + b.cached_tokens,
    completion_tokens: a.completion_tokens + b.completion_tokens,
  };
}

export function toNano(usd: number): Nano {
  return Math.round(usd * NANO_PER_USD);
}

export function toUsd(nano: Nano): number {
  return nano / NANO_PER_USD;
}

/** Null if any of them is unknown. */
export function sumUsd(amounts: readonly (number | null)[]): number | null {
  if (amounts.includes(null)) return null;
  return toUsd(amounts.reduce<Nano>((total, usd) => total + toNano(usd ?? 0), 0));
}

/** What this usage costs, rounded up to a nano-dollar. */
export function costOf(usage: Usage, price: Price): Nano {
  const pico =
    (usage.prompt_tokens - usage.cached_tokens) * picoPerToken(price.input) +
    usage.cached_tokens * picoPerToken(price.cached_input ?? price.input) +
    usage.completion_tokens * picoPerToken(price.output);
  return Math.ceil(pico / 1000);
}

/** Dollars for people. A small cost keeps its digits, and an unknown one never reads as $0.00. */
export function formatUsd(usd: number | null): string {
  if (usd === null) return "unknown";
  const digits = usd === 0 || usd >= 1 ? 2 : Math.min(9, 2 - Math.floor(Math.log10(usd)));
  const step = 10 ** (9 - digits);
  const rounded = toUsd(Math.round(toNano(usd) / step) * step).toFixed(digits);
  return `$${withCommas(rounded.replace(/(?<=\.\d{2,})0+$/, ""))}`;
}

/** Whole numbers, so that prices such as 0.15 multiply without a floating-point remainder. */
function picoPerToken(usdPerMillion: number): number {
  return Math.round(usdPerMillion * 1e6);
}
