import { InvalidArgumentError } from "commander";
import { countOf } from "../../../../shared/figures.ts";
import { PublicKey } from "../../../../shared/wire/checkpoint.ts";
import { type Api, GatewayError } from "../../../client/api.ts";
import { UsageError } from "../../../config/errors.ts";
import { stateFolder } from "../../../config/home.ts";
import { findRemoteUrl, hasEmbeddedState } from "../../../embedded/connect.ts";
import { tell } from "../../../terminal/output.ts";
import { type JsonFlag, printResult } from "../../listing.ts";
import { auditExport, type Findings, openExport } from "./audit-export.ts";
import { download } from "./download.ts";
import { openLedger } from "./filters.ts";

type Flags = JsonFlag & { key?: string; token?: string };

export async function verifyLedger(file: string | undefined, flags: Flags): Promise<void> {
  if (file === undefined) {
    const { api, filters } = await openLedger(flags);
    return report(await auditLive(api, { ...flags, token: filters.token_id }), flags);
  }
  if (flags.token !== undefined) throw new UsageError("A file is checked whole. Leave out --token.");
  const bytes = openExport(file);
  const key = flags.key ?? (await gatewaysKey());
  const findings = await auditExport(bytes, key);
  report(findings, { ...flags, key });
  if (key === undefined && findings.fault === undefined) {
    tell(
      "There is no gateway to ask, so that key is the file's own, and a forger could have made it. Give the one that you trust with --key.",
    );
  }
}

export function auditLive(api: Api, { key, token }: Flags = {}): Promise<Findings> {
  return auditExport(download(api, { format: "jsonl", token_id: token }), key);
}

export function publicKeyFlag(text: string): string {
  const key = PublicKey.shape.public_key.safeParse(text.trim().toLowerCase());
  if (key.success) return key.data;
  throw new InvalidArgumentError("Give the 64 hex digits of public_key, from GET /v1/ledger/key.");
}

function report({ fault, entries, chains, waiting, checkpoints: [signed] }: Findings, flags: Flags): void {
  const public_key = signed?.public_key ?? null;
  const counted = `${countOf(entries, "entry", "entries")} in ${countOf(chains, "chain")}`;
  const sentence = fault
    ? `Not verified. ${fault.message}`
    : `Verified ${counted}, signed at ${signed?.checkpoint.signed_at} with the key ${public_key}.`;
  printResult(
    { verified: fault === undefined, fault: fault ?? null, entries, chains, waiting, public_key },
    flags,
    sentence,
  );
  if (waiting > 0)
    tell(`${waiting} more had not reached D1, which may be down or full. They wait in their Accounts.`);
  process.exitCode = fault ? 1 : 0;
}

/** No gateway is started just to be asked, and one that cannot be reached leaves the check offline. */
async function gatewaysKey(): Promise<string | undefined> {
  const home = stateFolder();
  if (findRemoteUrl(home) === undefined && !hasEmbeddedState(home)) return undefined;
  try {
    const { api } = await openLedger();
    return (await api.send("GET /v1/ledger/key", PublicKey, { timeoutMs: 5000 })).public_key;
  } catch (error) {
    if (error instanceof GatewayError && error.code === "unreachable") return undefined;
    throw error;
  }
}
