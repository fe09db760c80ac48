import { field } from "../../shared/json.ts";
import { whyTooNew } from "../../shared/newer-format.ts";
import { UsageError } from "./errors.ts";

/** Call it before checking anything else, so that a newer Gatehouse's work is never taken for damage. */
export function refuseNewer(where: string, stored: unknown, knownFormat: number): void {
  const why = whyTooNew(where, field(stored, "format"), knownFormat);
  if (why) throw new UsageError(why);
}
