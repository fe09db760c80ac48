import type { Command } from "commander";
import { hint } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import { findHost, type HostRecord } from "../../embedded/host-record.ts";
import { gatewayPath } from "../../embedded/layout.ts";
import { countLeases, isPinned } from "../../embedded/leases.ts";
import { stopGateway } from "../../embedded/stop.ts";
import { pidOf } from "../../machine/processes.ts";
import { print, printJson } from "../../terminal/output.ts";

export function define(command: Command): void {
  command
    .command("status")
    .description("Say whether the embedded gateway is running, and where. Starts nothing")
    .option("--json", "print one JSON object")
    .action(({ json }: { json?: boolean }) => {
      const home = stateFolder();
      const host = findHost(home);
      if (json) printJson({ running: host !== undefined, home, ...(host && detailsOf(home, host)) });
      else
        print(
          host
            ? describe(home, host)
            : "The embedded gateway is not running. It starts when a command needs it.",
        );
    });
  command
    .command("stop")
    .description("Stop the embedded gateway and any model that it loaded")
    .action(async () => {
      const wasRunning = await stopGateway(stateFolder());
      print(wasRunning ? "Stopped the embedded gateway." : "The embedded gateway is not running.");
    });
}

function detailsOf(
  home: string,
  { url, host, workerd, version, background, started_at }: HostRecord,
): object {
  return {
    url,
    pid: pidOf(host),
    workerd_pid: pidOf(workerd),
    version,
    started_at,
    background,
    pinned: isPinned(home),
    commands: countLeases(home),
    log: background ? gatewayPath(home, "log") : null,
  };
}

function describe(home: string, { url, host, version, background }: HostRecord): string {
  const stopsItself = background && !isPinned(home);
  return [
    `The embedded gateway is running at ${url} (version ${version}, pid ${pidOf(host)}).`,
    stopsItself ? "It stops by itself when idle." : `It stays up until stopped: ${hint("gateway", "stop")}`,
    `State: ${home}`,
    ...(background ? [`Log: ${gatewayPath(home, "log")}`] : []),
  ].join("\n");
}
