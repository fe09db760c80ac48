import { type Command, Option } from "commander";
import { LedgerFilters } from "../../../../shared/wire/ledger.ts";
import { Model } from "../../../../shared/wire/models.ts";
import type { Api } from "../../../client/api.ts";
import { apiAs } from "../../../client/connection.ts";
import { tell } from "../../../terminal/output.ts";
import { findTokenId } from "../../find-token.ts";
import { pastTime } from "../../flags.ts";
import { openConnection } from "../../session.ts";

export type FilterFlags = Omit<LedgerFilters, "token_id" | "run_id"> & { token?: string; run?: string };

/** The filters that usage takes too. */
export function addCallFilters(command: Command): Command {
  return command
    .option("--token <token>", "only this token's, by id or name")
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

/** The API as whichever of the user's tokens sees the most, and the filters as it takes them. */
export async function openLedger(flags: FilterFlags = {}): Promise<{ api: Api; filters: LedgerFilters }> {
  const { token, run, kind, status, verdict, model, since, until } = flags;
  const connection = await openConnection();
  const token_id = await findTokenId(connection, token);
  const api = apiAs(connection, "admin", "approver", "agent");
  if (model !== undefined) await warnOfAlias(api, model);
  return { api, filters: { token_id, run_id: run, kind, status, verdict, model, since, until } };
}

/** Filtering by an alias finds none of its calls, which would look like an answer. */
async function warnOfAlias(api: Api, id: string): Promise<void> {
  const { alias_of } = (await api.list("/v1/models", Model)).find((model) => model.id === id) ?? {};
  if (alias_of) tell(`${id} is an alias, so its calls are recorded under ${alias_of}. Give --model that id.`);
}
