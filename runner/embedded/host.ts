import { existsSync } from "node:fs";
import { randomText } from "../../shared/ids.ts";
import { Api } from "../client/api.ts";
import type { Connection } from "../client/connection.ts";
import { messageOf, UsageError } from "../config/errors.ts";
import { hint } from "../config/hints.ts";
import { readBuild } from "../config/installation.ts";
import { tryLock } from "../machine/lock.ts";
import { PortTakenError } from "../machine/loopback.ts";
import { markOf, ownMark } from "../machine/processes.ts";
import { drain, flush } from "./backlog.ts";
import { type Credentials, readCredentials, saveCredentials } from "./credentials.ts";
import { completeTokens } from "./first-tokens.ts";
import { findHost, publishHost, withdrawHost } from "./host-record.ts";
import { gatewayPath, makeGatewayFolder } from "./layout.ts";
import { startFront } from "./local-models/front.ts";
import { redirectPulled } from "./local-models/register.ts";
import { type RunningWorker, startWorker } from "./workerd.ts";

const SECRET_LENGTH = 48;
const REMEMBERED_PORTS = 8;
const DRAIN_MS = 5000;

export interface GatewayOptions {
  /** The state folder. */
  home: string;
  /** 0 picks a free one. By default it is the last one used, or any other if that has been taken. */
  port?: number;
  /** Replaces the stored admin token. */
  adminToken?: string;
  /** Marks a host that a command started, which another may replace. */
  background?: boolean;
  onNotice?(notice: string): void;
}

export interface Gateway {
  connection: Connection;
  /** Settles when workerd has gone, for whatever reason. Call `stop` then too. */
  exited: Promise<void>;
  stop(): Promise<void>;
}

/** Runs the state folder's gateway in this process, where other commands with that folder will find it. */
export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const { home, background = false, onNotice = () => undefined } = options;
  const undoSteps: (() => unknown)[] = [lockHome(home)];
  let stopping: Promise<void> | undefined;
  const stop = (): Promise<void> => (stopping ??= undo(undoSteps));
  try {
    const { version, fingerprint } = readBuild();
    const credentials = prepareCredentials(options);
    const worker = await startOnItsPort(options, credentials);
    undoSteps.push(worker.stop);
    const { url } = worker;

    const tokens = await completeTokens(url, credentials.tokens, onNotice);
    const ports = [...new Set([Number(new URL(url).port), ...credentials.ports])].slice(0, REMEMBERED_PORTS);
    saveCredentials(home, { ...credentials, tokens, ports });

    const admin = new Api({ url, token: tokens.admin });
    const { stop: stopFront, ...front } = await startFront(home);
    undoSteps.push(stopFront);
    await redirectPulled(admin, front);
    await flush(admin);
    const workerd = markOf(worker.pid) ?? "";
    undoSteps.push(() => markOf(worker.pid) === workerd && drainOrLeave(admin));

    const started_at = new Date().toISOString();
    publishHost(home, { url, host: ownMark(), workerd, version, fingerprint, background, started_at, front });
    undoSteps.push(() => withdrawHost(home));
    return { connection: { url, tokens, embedded: true }, exited: worker.exited, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function lockHome(home: string): () => void {
  makeGatewayFolder(home);
  const release = tryLock(gatewayPath(home, "hostLock"));
  if (!release) {
    const where = findHost(home)?.url ?? home;
    throw new UsageError(
      `The gateway is already running at ${where}. To stop it: ${hint("gateway", "stop")}`,
    );
  }
  withdrawHost(home);
  return release;
}

/** Saved before the Worker starts, so that nothing is ever encrypted under a key that could be lost. */
function prepareCredentials({ home, adminToken, onNotice }: GatewayOptions): Credentials {
  const found = readCredentials(home);
  if (found === undefined && existsSync(gatewayPath(home, "data")))
    onNotice?.(
      `${gatewayPath(home, "credentials")} was missing, so there are new tokens and a new key. Until you restore it, earlier runs cannot be resumed and providers' stored keys cannot be read.`,
    );
  const stored = found ?? {
    secret_key: randomText(SECRET_LENGTH),
    tokens: { admin: `gh_admin_${randomText(SECRET_LENGTH)}` },
    ports: [],
  };
  saveCredentials(home, stored);
  return { ...stored, tokens: { ...stored.tokens, admin: adminToken ?? stored.tokens.admin } };
}

async function startOnItsPort(
  { home, port, onNotice }: GatewayOptions,
  { secret_key, tokens, ports: [usualPort = 0] }: Credentials,
): Promise<RunningWorker> {
  const settings = { folder: gatewayPath(home, "data"), adminToken: tokens.admin, secretKey: secret_key };
  try {
    return await startWorker({ ...settings, port: port ?? usualPort });
  } catch (error) {
    if (port !== undefined || !(error instanceof PortTakenError)) throw error;
    const worker = await startWorker({ ...settings, port: 0 });
    onNotice?.(`Something else has taken port ${usualPort}, so the gateway has moved to ${worker.url}.`);
    return worker;
  }
}

/** Entries are safe in their Accounts, and the next start delivers them, so a stop goes ahead regardless. */
async function drainOrLeave(admin: Api): Promise<void> {
  await drain(admin, DRAIN_MS).catch((error: unknown) => {
    if (process.env.GATEHOUSE_DEBUG) console.error(`Stopping with work unfinished: ${messageOf(error)}`);
  });
}

/** Latest first, and each even if the one before it failed. */
async function undo(steps: (() => unknown)[]): Promise<void> {
  try {
    await steps.pop()?.();
  } finally {
    if (steps.length > 0) await undo(steps);
  }
}
