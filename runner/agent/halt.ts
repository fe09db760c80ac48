import type { Ending } from "../journal/events.ts";

/** A workflow cannot go on: it is out of money or time, was interrupted, or has lost its gateway or model. */
export class Halt extends Error {
  readonly ending: Ending;

  constructor(ending: Ending) {
    super(ending.reason);
    this.ending = ending;
  }
}

/** A model that ends a run in one of these ways has done badly at one thing, and may do better at the next. */
const MODELS_OWN = ["max_steps", "tool_failures", "no_answer", "context_length_exceeded"];

export function haltIfStopped(ending: Ending): void {
  if (ending.outcome === "incomplete" && !MODELS_OWN.includes(ending.cause ?? "")) throw new Halt(ending);
}
