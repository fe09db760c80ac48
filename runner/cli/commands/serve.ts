import { once } from "node:events";
import { type Command, InvalidArgumentError, Option } from "commander";
import { MIN_SECRET_LENGTH } from "../../../shared/wire/tokens.ts";
import { tokensFromEnvironment } from "../../client/environment.ts";
import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import { stopSignal } from "../../config/stop-signals.ts";
import { hostInBackground } from "../../embedded/background.ts";
import { adviseOnStart } from "../../embedded/diagnose.ts";
import { type Gateway, startGateway } from "../../embedded/host.ts";
import { findSettledHost } from "../../embedded/host-record.ts";
import { gatewayPath, makeGatewayFolder } from "../../embedded/layout.ts";
import { isPinned } from "../../embedded/leases.ts";
import { retireIfUnused } from "../../embedded/stop.ts";
import { WorkerStartError } from "../../embedded/workerd.ts";
import { withLock } from "../../machine/lock.ts";
import { print, tell } from "../../terminal/output.ts";

export function define(command: Command): void {
  command
    .option(
      "--port <number>",
      "the loopback port; 0 picks a free one (default: the last one used)",
      parsePort,
    )
    .addOption(new Option("--background").hideHelp())
    .action(({ port, background }: { port?: number; background?: boolean }) =>
      background ? hostInBackground(stateFolder(), whenAskedToStop()) : serve(stateFolder(), port),
    );
}

async function serve(home: string, port: number | undefined): Promise<void> {
  const gateway = await takeOver(home, port);
  const stopAsked = whenAskedToStop();
  print(gateway.connection.url);
  tell(`The gateway is ready, and Ctrl-C stops it. For a client's settings: ${hint("env")}`);
  const signal = await Promise.race([stopAsked, gateway.exited]);
  await gateway.stop();
  if (signal) return;
  tell("gatehouse: workerd ended unexpectedly, so the gateway has stopped. Start it again.");
  process.exitCode = 1;
}

/** A background host that an earlier command left, and that nobody is using, makes way. */
function takeOver(home: string, port: number | undefined): Promise<Gateway> {
  const adminToken = tokensFromEnvironment().admin;
  if (adminToken !== undefined && adminToken.length < MIN_SECRET_LENGTH) {
    throw new UsageError(
      `GATEHOUSE_ADMIN_TOKEN needs at least ${MIN_SECRET_LENGTH} characters. Lengthen it, or unset it to have one made.`,
    );
  }
  makeGatewayFolder(home);
  return withLock(gatewayPath(home, "doorLock"), async () => {
    const host = await findSettledHost(home);
    if (host && !isPinned(home)) await retireIfUnused(home, host);
    return startGateway({ home, port, adminToken, onNotice: tell }).catch((error: unknown) => {
      if (!(error instanceof WorkerStartError)) throw error;
      throw new UsageError(`The gateway did not start. ${adviseOnStart(home, error)}`);
    });
  });
}

async function whenAskedToStop(): Promise<string> {
  const signal = stopSignal();
  await once(signal, "abort");
  return signal.reason;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 0 to 65535.");
}
