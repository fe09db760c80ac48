import { faultOfGlob } from "../../shared/globs.ts";
import { PROTECTED_IN_RUN } from "../../shared/wire/runs.ts";
import type { Facts } from "./facts.ts";
import { deny, type Finding, type Part } from "./finding.ts";
import { ADRIFT, globCovers } from "./globs.ts";

/** What a run has ruled out for itself. No policy, grant or approver can lift it. */
export function restrictionOn(parts: Part[], facts: Facts): Finding | undefined {
  if (facts.read_only && !parts.every(({ finding }) => finding.harmless)) {
    return deny("run.read_only", "This run may only read and search in the workspace.");
  }
  const written = parts.flatMap(({ file }) => (file?.access === "write" ? file : []));
  if (written.length === 0) return undefined;
  // A stored glob that would be refused today must not lapse.
  const globs = facts.protected_paths.map((glob) => ({ glob, isFaulty: faultOfGlob(glob) !== undefined }));
  for (const file of written) {
    const found = globs.find(({ glob, isFaulty }) => isFaulty || globCovers(glob, file, { restricts: true }));
    if (found === undefined) continue;
    const reason = file.isAdrift
      ? `It could write to a protected path. ${ADRIFT}`
      : `${file.place.path} ${PROTECTED_IN_RUN} (${found.glob}).`;
    return deny("run.protected_path", reason);
  }
  return undefined;
}
