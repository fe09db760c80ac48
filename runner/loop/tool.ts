import type * as z from "zod";
import type { BuiltInCapability } from "../../shared/capabilities.ts";
import { describeIssue } from "../../shared/issues.ts";
import type { Lift } from "../../shared/wire/actions.ts";
import type { Effect } from "../../shared/wire/capabilities.ts";
import type { Ending } from "../journal/events.ts";
import type { Lines, ToolResult } from "../journal/tool-result.ts";
import type { Permission, Proposal } from "./permission.ts";

/** A tool's view of its run. */
export interface ToolContext {
  /** Absolute, with links resolved. */
  workspace: string;
  /** The hash of each file when the model last read or wrote it, by real path. */
  seenFiles: ReadonlyMap<string, string>;
  /** Every stretch of a file that the run has shown the model. */
  linesRead: readonly Lines[];
  /** How much of the sandbox the gate let this call out of. What its arguments ask for counts for nothing. */
  lifts: Lift;
  /** Aborts when the run is interrupted or out of time. */
  signal: AbortSignal;
  /** Live output, for whoever is watching. */
  onOutput(text: string): void;
  /** Asks the gate about something that the call has turned out to need. */
  ask(proposal: Proposal): Promise<Permission>;
}

/** With an `ending`, the run stops once the model has the result, as when what it needs waits for a person. */
export type ToolReturn = ToolResult & { ending?: Ending };

export interface Tool {
  /** The capability that it implements. */
  name: string;
  effect: Effect;
  run(args: unknown, context: ToolContext): Promise<ToolReturn>;
}

/** A failure that the model can correct. Its message says what to try next, and becomes the result. */
export class ToolError extends Error {}

export function defineTool<Arguments extends z.ZodObject>(
  capability: BuiltInCapability<Arguments>,
  run: (args: z.output<Arguments>, context: ToolContext) => Promise<ToolReturn>,
): Tool {
  return {
    name: capability.name,
    effect: capability.effect,
    async run(args, context) {
      // The gate has checked them, unless the token's policy only observes.
      const parsed = capability.arguments.safeParse(args, { reportInput: true });
      if (!parsed.success)
        throw new ToolError(`The arguments are wrong. ${describeIssue(parsed.error).message}`);
      return run(parsed.data, context);
    },
  };
}
