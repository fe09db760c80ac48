import { messageOf } from "../../../config/errors.ts";
import { explainFault } from "../../../config/faults.ts";

export interface Finding {
  /** Runs work with a `warning`, and do not with a `failed`. A check is `skipped` when one that it needs has failed. */
  status: "ok" | "warning" | "failed" | "skipped";
  detail: string;
  fix?: string;
}

export interface Diagnosis extends Finding {
  name: string;
}

/** An error that the check throws is its finding, so that one fault hides no other. */
export async function diagnose(
  name: string,
  check: () => Finding | Promise<Finding>,
  ifItThrows: Omit<Finding, "detail">,
  needs: Diagnosis[] = [],
): Promise<Diagnosis> {
  const failed = needs.find(({ status }) => status === "failed");
  if (failed) return { name, status: "skipped", detail: `It needs the ${failed.name}.` };
  try {
    return { name, ...(await check()) };
  } catch (error) {
    // A fault of the machine comes with its own fix, and the check's usual one would mislead.
    const fault = explainFault(error);
    if (fault) return { name, status: ifItThrows.status, detail: fault };
    return { name, ...ifItThrows, detail: messageOf(error) };
  }
}
