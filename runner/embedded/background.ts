import { setTimeout as sleep } from "node:timers/promises";
import { apiAs } from "../client/connection.ts";
import { UsageError } from "../config/errors.ts";
import { explainFault } from "../config/faults.ts";
import { holderOf, tryLock } from "../machine/lock.ts";
import { ownMark } from "../machine/processes.ts";
import { flush } from "./backlog.ts";
import { STARTING } from "./diagnose.ts";
import { idleLimitMs } from "./environment.ts";
import { type Gateway, startGateway } from "./host.ts";
import { withdrawHost } from "./host-record.ts";
import type { StartReport } from "./launch.ts";
import { gatewayPath } from "./layout.ts";
import { isPinned, wasLeased } from "./leases.ts";

const LOOK_EVERY_MS = 2000;

/** The life of a host that `launchHost` started: report to the command, then serve until told to stop or idle. */
export async function hostInBackground(home: string, stopAsked: Promise<string>): Promise<void> {
  log(STARTING);
  const notices: string[] = [];
  let gateway: Gateway;
  let idleMs: number;
  try {
    idleMs = idleLimitMs();
    gateway = await startGateway({ home, background: true, onNotice: (notice) => notices.push(notice) });
  } catch (error) {
    await report({ failure: error instanceof UsageError ? error.message : explainFault(error) });
    throw error;
  }
  log(`Listening at ${gateway.connection.url}.`);
  await report({ url: gateway.connection.url, notices });
  try {
    const crashed = gateway.exited.then(() => "workerd has gone");
    log(`Stopping: ${await Promise.race([stopAsked, crashed, untilUnneeded(home, gateway, idleMs)])}.`);
  } finally {
    await gateway.stop();
  }
}

async function untilUnneeded(home: string, gateway: Gateway, idleMs: number): Promise<string> {
  let lastUsed = Date.now();
  for (;;) {
    await sleep(Math.min(idleMs, LOOK_EVERY_MS), undefined, { ref: false });
    if (holderOf(gatewayPath(home, "hostLock")) !== ownMark()) return "the state folder has gone";
    if (isPinned(home) || wasLeased(home)) lastUsed = Date.now();
    if (Date.now() - lastUsed >= idleMs && (await withdrawIfIdle(home, gateway))) return "idle";
  }
}

/** With the door locked, no command can take a lease between the last look and the withdrawal. */
async function withdrawIfIdle(home: string, { connection }: Gateway): Promise<boolean> {
  const release = tryLock(gatewayPath(home, "doorLock"));
  if (!release) return false;
  try {
    const idle = !wasLeased(home) && !isPinned(home) && (await flush(apiAs(connection, "admin")));
    if (idle) withdrawHost(home);
    return idle;
  } finally {
    release();
  }
}

/** The command may have been interrupted meanwhile, and the next one will want the gateway all the same. */
function report(message: StartReport): Promise<unknown> {
  return new Promise((resolve) => (process.send ? process.send(message, resolve) : resolve(undefined)));
}

function log(line: string): void {
  console.error(`${new Date().toISOString()} ${line}`);
}
