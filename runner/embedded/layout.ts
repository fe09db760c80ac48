import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { systemCodeOf, UsageError } from "../config/errors.ts";
import { explainIfFull } from "../config/faults.ts";

/** Everything that the embedded gateway keeps, by its name under `gateway/` in the state folder. */
const PARTS = {
  credentials: "credentials.json",
  record: "host.json",
  log: "host.log",
  modelLog: "llama-server.log",
  data: "data",
  /** Held by the host for as long as it lives. Two hosts on one database lose writes. */
  hostLock: "host.lock",
  /** Held briefly by whoever starts, stops or begins to use a host, so that those never interleave. */
  doorLock: "door.lock",
  leases: "leases",
  pin: "pinned",
  discovery: "discovery.json",
  discoveryLock: "discovery.lock",
};

export function gatewayPath(home: string, part: keyof typeof PARTS): string {
  return join(home, "gateway", PARTS[part]);
}

export function makeGatewayFolder(home: string): void {
  const folder = join(home, "gateway");
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
  } catch (error) {
    throw new UsageError(
      explainIfFull(home) ??
        `Cannot keep state in ${home} (${systemCodeOf(error)}). Set GATEHOUSE_HOME to a folder that you can write to.`,
    );
  }
}
