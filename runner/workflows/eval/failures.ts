import type { Trial } from "./results.ts";

export const FAILURES = {
  false_success: "ended in success, and was wrong",
  wrong: "finished unverified, and was wrong",
  changed_nothing: "finished unverified, with nothing changed",
  rejected: "was rejected by the verifier",
  asked: "stopped for a person",
  failing_calls: "kept making calls that failed",
  no_answer: "kept giving replies that were empty, cut off or malformed",
  out_of_steps: "ran out of steps",
  out_of_time: "ran out of time",
  out_of_context: "outgrew its window",
} as const;
export type Failure = keyof typeof FAILURES;

const LIMITS: Record<string, Failure> = {
  tool_failures: "failing_calls",
  no_answer: "no_answer",
  max_steps: "out_of_steps",
  max_time: "out_of_time",
  context_length_exceeded: "out_of_context",
};

/** How a run failed, if its probe did. Undefined for one that was cut short by nothing the model did: it is not scored. */
export function failureOf(run: Pick<Trial, "outcome" | "cause" | "changed_files">): Failure | undefined {
  switch (run.outcome) {
    case "success":
      return "false_success";
    case "unverified":
      return run.changed_files.length > 0 ? "wrong" : "changed_nothing";
    case "failed":
      return "rejected";
    case "blocked":
      return "asked";
    case "incomplete":
      return LIMITS[run.cause ?? ""];
  }
}
