import { existsSync, readFileSync } from "node:fs";
import { explainFault, explainIfFull } from "../config/faults.ts";
import { hint } from "../config/hints.ts";
import { gatewayPath } from "./layout.ts";

/** The first line that each background host logs. */
export const STARTING = "Starting.";

/** Why a background gateway failed, and what to do. Its clients are told nothing of it: workerd only logs it. */
export function diagnoseGateway(home: string): string {
  const [data, logPath] = [gatewayPath(home, "data"), gatewayPath(home, "log")];
  const log = existsSync(logPath) ? readFileSync(logPath, "utf8") : "";
  const latest = log.slice(log.lastIndexOf(` ${STARTING}\n`) + 1);
  if (/SQLITE_(NOTADB|CORRUPT)/.test(latest))
    return `Its database is damaged. Run ${hint("gateway", "stop")}, then ${replacing(data)}`;
  const full = explainIfFull(home);
  if (full === undefined && /SQLITE_(READONLY|CANTOPEN|PERM)/.test(latest))
    return `It cannot write to its database. Correct the owner or mode of ${data} and what is in it.`;
  return full ?? `The cause should be in ${logPath}.`;
}

/** The same for one in the foreground, which has no log: workerd's output has gone to the terminal. */
export function adviseOnStart(home: string, error: Error): string {
  return (
    explainFault(error) ??
    explainIfFull(home) ??
    `If workerd says SQLITE_NOTADB or SQLITE_CORRUPT above, ${replacing(gatewayPath(home, "data"))} The error was: ${error.message}`
  );
}

function replacing(data: string): string {
  return `restore ${data} from a backup, or move it away to begin with an empty ledger and no providers.`;
}
