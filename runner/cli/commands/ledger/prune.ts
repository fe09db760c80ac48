import { countOf } from "../../../../shared/figures.ts";
import { Pruning, PublicKey } from "../../../../shared/wire/checkpoint.ts";
import { LONGEST_SILENCE_MS } from "../../../client/http.ts";
import { UsageError } from "../../../config/errors.ts";
import { type JsonFlag, printResult } from "../../listing.ts";
import { openApi } from "../../session.ts";
import { auditExport, openExport } from "./audit-export.ts";
import { auditLive } from "./verify.ts";

/** Deletes from the gateway the entries that a file holds, once both are known to be sound. */
export async function pruneLedger(file: string, flags: JsonFlag): Promise<void> {
  if (file === "-") throw new UsageError("The export will be the only copy. Save it, and give its path.");
  const bytes = openExport(file);
  const api = await openApi("admin");
  const { public_key } = await api.send("GET /v1/ledger/key", PublicKey);
  const archive = await auditExport(bytes, public_key);
  if (archive.fault)
    throw new UsageError(`Nothing was pruned, since ${file} does not verify. ${archive.fault.message}`);
  // Pruning would destroy the evidence.
  const { fault } = await auditLive(api);
  if (fault)
    throw new UsageError(`Nothing was pruned, since the live ledger does not verify. ${fault.message}`);

  let deleted = 0;
  for (const body of archive.checkpoints) {
    for (let done = false; !done; ) {
      const round = await api.send("POST /v1/ledger/prune", Pruning, { body, timeoutMs: LONGEST_SILENCE_MS });
      deleted += round.deleted;
      done = round.done;
    }
  }
  printResult(
    { deleted, done: true },
    flags,
    `Pruned ${countOf(deleted, "entry", "entries")}. Keep ${file}: it is now the only copy.`,
  );
}
