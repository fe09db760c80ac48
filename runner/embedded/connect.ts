import { existsSync } from "node:fs";
import { compareVersions, VERSION } from "../../shared/version.ts";
import type { Connection } from "../client/connection.ts";
import { tokensFromEnvironment, urlFromEnvironment } from "../client/environment.ts";
import { readLogins } from "../client/logins.ts";
import { stateFolder } from "../config/home.ts";
import { readBuild } from "../config/installation.ts";
import { withLock } from "../machine/lock.ts";
import { loopbackUrl } from "../machine/loopback.ts";
import { readCredentials } from "./credentials.ts";
import { findHost, findSettledHost } from "./host-record.ts";
import { launchHost } from "./launch.ts";
import { gatewayPath, makeGatewayFolder } from "./layout.ts";
import { takeLease } from "./leases.ts";
import { overseeHost } from "./oversee.ts";
import { retireIfUnused } from "./stop.ts";

export interface ConnectOptions {
  /** Gets each line that the user should see once, such as the first budget. */
  onNotice(notice: string): void;
}

/** The gateway that `GATEHOUSE_URL` or a login names, or else the embedded one. Exported tokens win over saved ones. */
export async function connect(options: ConnectOptions): Promise<Connection> {
  const home = stateFolder();
  const exported = tokensFromEnvironment();
  const url = findRemoteUrl(home);
  const connection =
    url === undefined
      ? await connectEmbedded(options)
      : { url, tokens: readLogins(home).tokens[url], embedded: false };
  return { ...connection, tokens: { ...connection.tokens, ...exported } };
}

/** The embedded gateway with its own tokens. It stays up while this process lives. */
export async function connectEmbedded({ onNotice }: ConnectOptions): Promise<Connection> {
  const home = stateFolder();
  makeGatewayFolder(home);
  const url = await withLock(gatewayPath(home, "doorLock"), async () => {
    const url = (await findUsableHost(home)) ?? (await launchHost(home, onNotice));
    takeLease(home);
    return url;
  });
  const oversee = overseeHost(home, url, onNotice);
  return { url, tokens: { ...readCredentials(home)?.tokens }, embedded: true, oversee };
}

/** Whether a gateway has ever been started in this state folder. */
export function hasEmbeddedState(home: string): boolean {
  return existsSync(gatewayPath(home, "credentials"));
}

/** `GATEHOUSE_URL`, or else the login's. None where it names the embedded gateway, as after `eval "$(gatehouse env)"`. */
export function findRemoteUrl(home: string): string | undefined {
  const url = urlFromEnvironment();
  if (url === undefined) return readLogins(home).current;
  if (!url.startsWith("http://127.0.0.1:")) return url;
  if (url === findHost(home)?.url) return undefined;
  // Anything may listen on a port that we had once, so then the token has to be ours as well.
  const stored = readCredentials(home);
  const wasOurs = stored?.ports.some((port) => loopbackUrl(port) === url);
  return wasOurs && stored?.tokens.agent === tokensFromEnvironment().agent ? undefined : url;
}

/** A host of another build is replaced if it can be. While it is busy, or of a later release, it serves this command too. */
async function findUsableHost(home: string): Promise<string | undefined> {
  const host = await findSettledHost(home);
  if (!host || host.fingerprint === readBuild().fingerprint) return host?.url;
  if (compareVersions(host.version, VERSION) > 0) return host.url;
  return (await retireIfUnused(home, host)) ? undefined : host.url;
}
