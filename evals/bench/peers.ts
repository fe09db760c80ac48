import { existsSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";

export type Peer = { name: string; path: string } | { name: string; skipped: string };

/** Looks for a peer's program at `file`, inside the folder that GATEHOUSE_PEERS names. */
export function findPeer(name: string, file: string): Peer {
  const folder = process.env.GATEHOUSE_PEERS;
  if (!folder) return { name, skipped: "GATEHOUSE_PEERS is not set" };
  const path = join(folder, file);
  if (!existsSync(path)) return { name, skipped: `there is no ${path}` };
  if (!isIsolated())
    return { name, skipped: "peers run only in a network namespace, which takes bubblewrap" };
  return { name, path };
}

function isIsolated(): boolean {
  const addresses = Object.values(networkInterfaces()).flat();
  return process.env.GATEHOUSE_BENCH_ISOLATED === "1" && addresses.every((address) => address?.internal);
}
