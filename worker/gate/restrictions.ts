import { PROTECTED_IN_RUN } from "../../shared/wire/runs.ts";
import type { Facts } from "./facts.ts";
import { deny, type Finding, type Part } from "./finding.ts";
import { globCovers } from "./globs.ts";

/** What a run has ruled out for itself. No policy, grant or approver can lift it. */
export function restrictionOn(parts: Part[], facts: Facts): Finding | undefined {
  if (facts.read_only && !parts.every(({ finding }) => finding.harmless)) {
    return deny("run.read_only", "This run may only read and search in the workspace.");
  }
  for (const { file } of parts) {
    if (file?.access !== "write") continue;
    const glob = facts.protected_paths.find((candidate) => globCovers(candidate, file, { restricts: true }));
    if (glob !== undefined)
      return deny("run.protected_path", `${file.place.path} ${PROTECTED_IN_RUN} (${glob}).`);
  }
  return undefined;
}
