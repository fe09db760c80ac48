import { rmSync } from "node:fs";
import * as z from "zod";
import { holderOf, waitOnLock } from "../machine/lock.ts";
import { isAlive } from "../machine/processes.ts";
import { readStateFile, writeStateFile } from "../machine/state-file.ts";
import { gatewayPath } from "./layout.ts";

/** What a host that is ready says about itself. */
const HostRecord = z.object({
  url: z.string(),
  host: z.string(),
  workerd: z.string(),
  version: z.string(),
  fingerprint: z.string(),
  /** Whether a command started it, rather than a person. Only such a host is ever stopped unasked. */
  background: z.boolean(),
  started_at: z.string(),
  /** Where the Worker reaches pulled models. */
  front: z.object({ url: z.string(), key: z.string() }),
});
export type HostRecord = z.infer<typeof HostRecord>;

export function publishHost(home: string, record: HostRecord): void {
  writeStateFile(gatewayPath(home, "record"), record);
}

export function withdrawHost(home: string): void {
  rmSync(gatewayPath(home, "record"), { force: true });
}

/** The host that is ready. It holds the port while it and its workerd live, so a token may be sent there. */
export function findHost(home: string): HostRecord | undefined {
  const holder = holderOf(gatewayPath(home, "hostLock"));
  if (holder === undefined) return undefined;
  const record = readStateFile(
    gatewayPath(home, "record"),
    HostRecord,
    "The next start makes it again, after `gatehouse gateway stop`.",
  );
  return record && record.host === holder && isAlive(record.workerd) ? record : undefined;
}

/** Like `findHost`, but waits for a host that is starting or stopping to finish. */
export async function findSettledHost(home: string): Promise<HostRecord | undefined> {
  const lock = gatewayPath(home, "hostLock");
  const { host } = await waitOnLock(lock, () => {
    const host = findHost(home);
    return host || holderOf(lock) === undefined ? { host } : undefined;
  });
  return host;
}
