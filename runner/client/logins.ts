import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { Role } from "../../shared/wire/tokens.ts";
import { withLock } from "../machine/lock.ts";
import { readStateFile, writeStateFile } from "../machine/state-file.ts";
import type { Connection } from "./connection.ts";

const Logins = z.object({
  /** The gateway that commands use in place of the embedded one. */
  current: z.string().optional(),
  /** Tokens are found only by their gateway's URL, so none can be sent to another. */
  tokens: z.record(z.string(), z.partialRecord(Role, z.string())),
});
type Logins = z.infer<typeof Logins>;

export function readLogins(home: string): Logins {
  return readStateFile(loginsPath(home), Logins) ?? { tokens: {} };
}

/** Makes a gateway the current one. Its saved tokens of other roles stay. */
export function saveLogin(home: string, url: string, tokens: Connection["tokens"]): Promise<void> {
  return changeLogins(home, (before) => ({
    current: url,
    tokens: { ...before.tokens, [url]: { ...before.tokens[url], ...tokens } },
  }));
}

export function forgetLogin(home: string, url: string): Promise<void> {
  return changeLogins(home, ({ current, tokens: { [url]: _forgotten, ...tokens } }) => ({
    current: current === url ? undefined : current,
    tokens,
  }));
}

function changeLogins(home: string, change: (logins: Logins) => Logins): Promise<void> {
  const path = loginsPath(home);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return withLock(`${path}.lock`, async () => writeStateFile(path, change(readLogins(home))));
}

function loginsPath(home: string): string {
  return join(home, "logins", "credentials.json");
}
