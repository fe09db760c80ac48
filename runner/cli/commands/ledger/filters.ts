import { type Command, Option } from "commander";
import { LedgerFilters } from "../../../../shared/wire/ledger.ts";
import type { Api } from "../../../client/api.ts";
import { apiAs } from "../../../client/connection.ts";
import { pastTime } from "../../flags.ts";
import { openConnection } from "../../session.ts";

export type FilterFlags = Omit<LedgerFilters, "token_id" | "run_id"> & { token?: string; run?: string };

/** The filters that usage takes too. */
export function addCallFilters(command: Command): Command {
  return command
    .option("--token <id>", "only this token's")
    .option("--run <id>", "only this run's")
    .option("--model <id>", "only calls to this model")
    .option("--since <time>", "from this date or time (UTC), or this long ago, as in 24h or 7d", pastTime)
    .option("--until <time>", "up to this time", pastTime);
}

export function addEntryFilters(command: Command): Command {
  for (const name of ["kind", "status", "verdict"] as const) {
    const { options } = LedgerFilters.shape[name].unwrap();
    command.addOption(new Option(`--${name} <${name}>`, `only entries with this ${name}`).choices(options));
  }
  return addCallFilters(command);
}

export function toFilters({
  token,
  run,
  kind,
  status,
  verdict,
  model,
  since,
  until,
}: FilterFlags): LedgerFilters {
  return { token_id: token, run_id: run, kind, status, verdict, model, since, until };
}

/** The API as whichever of the user's tokens sees the most. */
export async function openLedger(): Promise<Api> {
  return apiAs(await openConnection(), "admin", "approver", "agent");
}
