import { UNFORESEEN } from "../../shared/wire/errors.ts";
import { EmbeddedGatewayError, GatewayError, type Oversee } from "../client/api.ts";
import { messageOf } from "../config/errors.ts";
import { explainFault } from "../config/faults.ts";
import { withLock } from "../machine/lock.ts";
import { diagnoseGateway } from "./diagnose.ts";
import { findHost, findSettledHost } from "./host-record.ts";
import { launchHost } from "./launch.ts";
import { gatewayPath } from "./layout.ts";
import { hasLease } from "./leases.ts";

/**
 * Once the host has gone its port is anyone's, so no request leaves unless the host holds it.
 * A background host that died is started again. One that a person stopped, or ran with `serve`, is not.
 */
export function overseeHost(home: string, url: string, onNotice: (notice: string) => void): Oversee {
  const isBackground = findHost(home)?.background ?? true;

  const revive = async (): Promise<string | undefined> => {
    const host = await findSettledHost(home);
    if (host || !isBackground || !hasLease(home)) return host?.url;
    return launchHost(home, onNotice);
  };
  const ensureHost = async (): Promise<void> => {
    const found = findHost(home)?.url ?? (await withLock(gatewayPath(home, "doorLock"), revive));
    if (found === undefined) throw new Error("The embedded gateway was stopped. The next command starts it.");
    if (found !== url)
      throw new Error(`The embedded gateway has moved to ${found}. The next command finds it.`);
  };

  return async (exchange) => {
    await ensureHost().catch((error: unknown) => {
      throw new EmbeddedGatewayError({
        code: "unreachable",
        message: explainFault(error) ?? messageOf(error),
      });
    });
    return exchange().catch((error: unknown) => {
      if (!(isBackground && error instanceof GatewayError)) throw error;
      const { code, message } = error;
      if (code === "unreachable")
        throw new EmbeddedGatewayError({
          code,
          message: `${message} It is started again when it is next needed.`,
        });
      if (message !== UNFORESEEN) throw error;
      throw new EmbeddedGatewayError({
        code,
        message: `The embedded gateway failed. ${diagnoseGateway(home)}`,
      });
    });
  };
}
