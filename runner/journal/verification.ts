import * as z from "zod";
import { ACCEPT_WEAKENING } from "../../shared/weakening.ts";
import type { Action } from "../../shared/wire/actions.ts";

/** What a run is held to. */
export const Kind = z.enum(["edit", "investigate", "test-only"]);
export type Kind = z.infer<typeof Kind>;

/** Where a run's checks came from. Only a `flag` was typed by the user. */
export const CheckSource = z.enum(["flag", "config", "detection"]);
export type CheckSource = z.infer<typeof CheckSource>;

const CheckResult = z.object({ command: z.string(), passed: z.boolean() });

/** What a test runner's output says. */
export const TestReport = z.object({
  passed: z.int(),
  failed: z.int(),
  /** Of the passed and failed, those that may be no test, such as a teardown's error or a file of helpers. */
  extras: z.int().optional(),
  /** Also those that are to do, expected to fail or filtered out. */
  skipped: z.int().optional(),
  /** The names of the failed tests, as far as it gives them. */
  failures: z.array(z.string()),
});
export type TestReport = z.infer<typeof TestReport>;

export function countRan(tests: TestReport | undefined): number {
  return tests ? tests.passed + tests.failed : 0;
}

/** How a check did on the tree that the run started with. */
export const Baseline = z.object({
  command: z.string(),
  passed: z.boolean(),
  tests: TestReport.optional(),
  /** It ran on a checkout, where a test can fail for want of an ignored file. */
  on_copy: z.boolean(),
});
export type Baseline = z.infer<typeof Baseline>;

/** What one round of the verifier showed. */
export const Verification = z.object({
  checks: z.array(CheckResult),
  /** The same in words, with whatever else was looked at. */
  evidence: z.array(z.string()).default([]),
  /** Tests, or whole checks, that went from red to green. */
  fixed: z.array(z.string()).default([]),
  old_failures: z.array(z.string()).default([]),
  weakenings: z.array(z.string()).default([]),
  changed_expectations: z.array(z.string()).default([]),
});
export type Verification = z.infer<typeof Verification>;

const NOTHING_VERIFIED: Verification = Verification.parse({ checks: [] });

/** Files that the checks made, and that are no work of the model's, as of a snapshot. */
export const ByProducts = z.object({ snapshot: z.string(), paths: z.array(z.string()) });
export type ByProducts = z.infer<typeof ByProducts>;

const WeakeningRuling = z.object({ diff_sha256: z.string(), refusal: z.string().optional() });
type WeakeningRuling = z.infer<typeof WeakeningRuling>;

export const VERIFIER_EVENTS = [
  z.object({ type: z.literal("baseline_taken"), baseline: Baseline }),
  Verification.extend({ type: z.literal("checks_finished"), by_products: ByProducts.optional() }),
  z.object({ type: z.literal("weakening_decided"), ruling: WeakeningRuling }),
] as const;
export type VerifierEvent = z.infer<(typeof VERIFIER_EVENTS)[number]>;

/** The verifier's part of a run's state. */
export interface VerifierState {
  /** The last round since the run started or was resumed. */
  latest: Verification;
  baselines: ReadonlyMap<string, Baseline>;
  byProducts?: ByProducts;
  /** A weakening that was put to an approver, whose answer has not been heard yet. */
  question?: Action;
  ruling?: WeakeningRuling;
}

export const NEW_VERIFIER: VerifierState = { latest: NOTHING_VERIFIED, baselines: new Map() };

export function afterProposing(state: VerifierState, action: Action): VerifierState {
  return action.tool_call.function.name === ACCEPT_WEAKENING ? { ...state, question: action } : state;
}

/** The files may have changed since, and whoever said no may think again. */
export function afterResuming(state: VerifierState): VerifierState {
  const ruling = state.ruling?.refusal === undefined ? state.ruling : undefined;
  return { ...state, latest: NOTHING_VERIFIED, ruling };
}

export function afterVerifying(state: VerifierState, event: VerifierEvent): VerifierState {
  switch (event.type) {
    case "baseline_taken":
      return { ...state, baselines: new Map(state.baselines).set(event.baseline.command, event.baseline) };
    case "checks_finished": {
      const { type: _, by_products: byProducts, ...latest } = event;
      return { ...state, latest, byProducts };
    }
    case "weakening_decided":
      return { ...state, question: undefined, ruling: event.ruling };
  }
}
