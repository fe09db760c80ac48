import { randomUUID } from "node:crypto";
import * as z from "zod";
import type { Provider } from "../../../shared/wire/providers.ts";
import { withLock } from "../../machine/lock.ts";
import { readStateFile, writeStateFile } from "../../machine/state-file.ts";
import { gatewayPath } from "../layout.ts";

/** A provider that discovery has met. */
const Seen = z.object({
  id: z.string(),
  base_url: z.string(),
  dialect: z.string(),
  /** `key` and `server` are discovery's own. `user` was added or removed by hand, and is left alone. */
  state: z.enum(["key", "server", "gone", "user"]),
  /** A salted hash of its key, URL and models, which shows a change and gives none of them away. */
  fingerprint: z.string().default(""),
  windows: z.record(z.string(), z.number()).default({}),
});
export type Seen = z.infer<typeof Seen>;

const Memory = z.object({ salt: z.string(), seen: z.array(Seen) });
export type Memory = z.infer<typeof Memory>;

export function readMemory(home: string): Memory {
  return readStateFile(gatewayPath(home, "discovery"), Memory) ?? { salt: randomUUID(), seen: [] };
}

/** One command at a time, so that none mistakes another's half-registered provider for the user's. */
export function changeMemory(
  home: string,
  change: (memory: Memory, save: () => void) => Promise<void> | void,
): Promise<void> {
  return withLock(gatewayPath(home, "discoveryLock"), async () => {
    const memory = readMemory(home);
    const save = (): void => writeStateFile(gatewayPath(home, "discovery"), memory);
    await change(memory, save);
    save();
  });
}

/** From now on, discovery neither changes this provider nor brings it back. */
export function leaveToUser(home: string, { id, base_url, dialect }: Provider): Promise<void> {
  return changeMemory(home, ({ seen }) => {
    const entries = seen.filter((entry) => entry.id === id);
    for (const entry of entries) entry.state = "user";
    if (entries.some((entry) => entry.base_url === base_url && entry.dialect === dialect)) return;
    seen.push(Seen.parse({ id, base_url, dialect, state: "user" }));
  });
}

/** The ids of the local servers that were missing when discovery last looked. */
export function goneProviders(home: string): string[] {
  return readMemory(home).seen.flatMap(({ id, state }) => (state === "gone" ? [id] : []));
}
