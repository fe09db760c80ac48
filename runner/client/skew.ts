import { compareVersions, VERSION } from "../../shared/version.ts";
import { Health } from "../../shared/wire/operations.ts";
import { readAnswer, request } from "./http.ts";

export interface Skew {
  older: "gateway" | "runner";
  /** Both versions, as a sentence. */
  versions: string;
  /** Which side to upgrade, and how. */
  fix: string;
}

const PATIENCE_MS = 5000;

/** Undefined if the gateway is of this release. */
export function skewWith(gatewayVersion: string): Skew | undefined {
  const order = compareVersions(gatewayVersion, VERSION);
  if (order === 0) return undefined;
  const versions = `The gateway is Gatehouse ${gatewayVersion}, and this command is ${VERSION}.`;
  return order > 0
    ? { older: "runner", versions, fix: "Upgrade Gatehouse on this machine." }
    : {
        older: "gateway",
        versions,
        fix: 'Upgrade the gateway: "gatehouse deploy" for a deployed one, "gatehouse gateway stop" for the embedded one.',
      };
}

/** Asked only to explain a failure, which stands by itself if no gateway answers. */
export async function findSkew(url: string): Promise<Skew | undefined> {
  const outgoing = { method: "GET", headers: {}, body: undefined, signal: AbortSignal.timeout(PATIENCE_MS) };
  const answer = await request(new URL(`${url}/health`), outgoing)
    .then(readAnswer)
    .catch(() => undefined);
  const health = Health.pick({ name: true, version: true }).safeParse(answer?.body).data;
  return health && skewWith(health.version);
}
