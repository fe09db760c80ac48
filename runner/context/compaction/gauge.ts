import type { Exchange } from "../../journal/conversation.ts";
import { imagesIn, toMessage } from "../../journal/messages.ts";
import type { RunState } from "../../journal/state.ts";
import { BYTES_PER_TOKEN } from "../window-share.ts";

/** How full the window is. Every figure is in the provider's tokens, as nearly as they can be known. */
export interface Gauge {
  /** Of the next request. */
  size: number;
  /** What no compaction touches: the system message, the tools, the open requests and the last objection. */
  fixed: number;
  /** What that leaves of the window. */
  room: number;
  /** The size above which too little is left for a reply. */
  limit: number;
  density: number;
  tokensIn(exchanges: readonly Exchange[]): number;
  bytesFor(tokens: number): number;
}

const IMAGE_TOKENS = 1500;

/** From six bytes a token down to one. A count outside that says nothing about the text. */
const DENSITIES = { least: 0.5, most: BYTES_PER_TOKEN };

/** The reserve scales with the room, so that a small window is not compacted at every step. */
const RESERVE = { share: 1 / 3, most: 32_000 };

/** One overflow of a short conversation must not keep it that short for good. */
const LEAST_ROOM_AFTER_OVERFLOW = 4000;

/** An exchange never changes, and the whole history is gauged at every step. */
const estimates = { seeing: new WeakMap<Exchange, number>(), blind: new WeakMap<Exchange, number>() };

export function gauge(state: RunState): Gauge {
  const { start, history, settings, fill } = state;
  const { measured = { tokens: 0, exchanges: 0 } } = fill;
  const estimateOf = (exchanges: readonly Exchange[]): number =>
    exchanges.reduce((sum, exchange) => sum + estimateExchange(exchange, settings.vision), 0);
  const preamble = estimate([start.system, start.tools]);
  const known = preamble + estimateOf(history.slice(0, measured.exchanges));
  const density = fill.measured ? densityOf(measured.tokens / known) : (fill.density ?? 1);

  // What is new may be denser than what was counted.
  const fresh =
    estimateOf(history.slice(measured.exchanges)) * (fill.measured ? Math.max(1, density) : density);
  const fixed = (preamble + estimate([openRequests(state), state.objection])) * density;
  const window = usableWindow(state, fixed);
  const room = Math.max(0, window - fixed);
  return {
    size: Math.ceil(Math.max(measured.tokens, known * density) + fresh),
    fixed,
    room,
    limit: window - Math.min(room * RESERVE.share, RESERVE.most),
    density,
    tokensIn: (exchanges) => estimateOf(exchanges) * density,
    bytesFor: (tokens) => Math.floor((tokens / density) * BYTES_PER_TOKEN),
  };
}

/** The current request, with any earlier ones that it came on top of before they were done. */
export function openRequests({ turns, turnsDone }: RunState): string[] {
  return turns.slice(Math.min(turnsDone, turns.length - 1));
}

/** A count that is too low to be true, as from a server that leaves out what it had cached, must not lower the estimate. */
function densityOf(counted: number): number {
  return counted < DENSITIES.least ? 1 : Math.min(counted, DENSITIES.most);
}

/** A provider that has refused a request knows its window better than the model's entry does. */
function usableWindow({ settings: { window }, fill: { overflow } }: RunState, fixed: number): number {
  if (overflow === undefined) return window;
  return Math.min(
    window,
    Math.max(overflow.tokens - 1, overflow.isFresh ? 0 : fixed + LEAST_ROOM_AFTER_OVERFLOW),
  );
}

function estimateExchange(exchange: Exchange, vision: boolean): number {
  const known = estimates[vision ? "seeing" : "blind"];
  const tokens =
    known.get(exchange) ??
    estimate(toMessage(exchange, vision)) + (vision ? imagesIn(exchange).length * IMAGE_TOKENS : 0);
  known.set(exchange, tokens);
  return tokens;
}

function estimate(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN;
}
