import { existsSync } from "node:fs";
import { Api } from "../client/api.ts";
import { holderOf, tryLock, withLock } from "../machine/lock.ts";
import { endProcess } from "../machine/processes.ts";
import { flush } from "./backlog.ts";
import { endOrphans } from "./children.ts";
import { readCredentials } from "./credentials.ts";
import type { HostRecord } from "./host-record.ts";
import { gatewayPath } from "./layout.ts";
import { countLeases, revokeLeases, unpin } from "./leases.ts";

const GRACE_MS = 20_000;

/** Stops the state folder's gateway, whoever is using it, and says whether one was running. */
export async function stopGateway(home: string): Promise<boolean> {
  const hostLock = gatewayPath(home, "hostLock");
  if (!existsSync(hostLock)) return false;
  return withLock(gatewayPath(home, "doorLock"), async () => {
    unpin(home);
    const host = holderOf(hostLock);
    if (host) await endProcess(host, GRACE_MS);
    revokeLeases(home);
    const release = tryLock(hostLock);
    if (release) await endOrphans(gatewayPath(home, "data")).finally(release);
    return host !== undefined;
  });
}

/** Stops a background host if nobody would notice, and says whether it did. Call it with the door locked. */
export async function retireIfUnused(home: string, host: HostRecord): Promise<boolean> {
  const token = readCredentials(home)?.tokens.admin;
  if (!host.background || token === undefined || countLeases(home) > 0) return false;
  if (!(await flush(new Api({ url: host.url, token })))) return false;
  await endProcess(host.host, GRACE_MS);
  return true;
}
