import { messageOf } from "../../../config/errors.ts";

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
): Promise<Diagnosis> {
  try {
    return { name, ...(await check()) };
  } catch (error) {
    return { name, ...ifItThrows, detail: messageOf(error) };
  }
}
