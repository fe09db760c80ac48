import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Miniflare, MiniflareOptions } from "miniflare";
import { randomText } from "../../shared/ids.ts";
import { messageOf, UsageError } from "../config/errors.ts";
import { installation } from "../config/installation.ts";
import { LOOPBACK, loopbackUrl } from "../machine/loopback.ts";
import { adopt, endOrphans } from "./children.ts";
import { type Database, databaseAt, SQL_WORKER, sqlWorker } from "./database.ts";
import { migrate } from "./migrations.ts";
import { createMiniflare } from "./miniflare.ts";
import { startRelay } from "./relay.ts";

/** As in wrangler.toml. A test keeps the two alike. */
export const COMPATIBILITY = {
  date: "2026-04-26",
  flags: ["enable_request_signal", "global_fetch_strictly_public"],
};

/** Likewise. */
export const DURABLE_OBJECTS = {
  ACCOUNTS: { className: "Account", useSQLite: true },
  MAILBOXES: { className: "Mailbox", useSQLite: true },
  DISPATCHERS: { className: "Dispatcher", useSQLite: true },
};

export interface WorkerOptions {
  /** Where D1 and the Durable Objects are kept. Only one Worker at a time may use it. */
  folder: string;
  /** 0 picks a free one. */
  port: number;
  adminToken: string;
  secretKey: string;
}

export interface RunningWorker {
  url: string;
  /** Of workerd. */
  pid: number;
  database: Database;
  /** Settles when workerd has gone, for whatever reason. */
  exited: Promise<void>;
  stop(): Promise<void>;
}

/** workerd did not come up, or could not bring its database up to date. Only its own output says why. */
export class WorkerStartError extends Error {}

/** Runs the built Worker on workerd, on loopback, with its database up to date. */
export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  await endOrphans(options.folder);
  keepSpillsIn(join(options.folder, "tmp"));
  const sqlSecret = randomText(48);
  const settings = configure(options, sqlSecret);
  const relay = await startRelay(options.port);
  let workerd = { pid: 0, exited: Promise.resolve() };
  let miniflare: Miniflare | undefined;
  const stop = async (): Promise<void> => {
    relay.close();
    await miniflare?.dispose();
  };
  try {
    miniflare = createMiniflare(settings, (child) => {
      // Once workerd has gone its port is anyone's, and nothing more may be sent there.
      workerd = { pid: child.pid ?? 0, exited: adopt(options.folder, child).then(relay.close) };
    });
    const direct = await miniflare.unsafeGetDirectURL();
    const database = databaseAt(await miniflare.unsafeGetDirectURL(SQL_WORKER), sqlSecret);
    await migrate(database, installation.migrations);
    relay.open(Number(direct.port));
    return { url: loopbackUrl(relay.port), ...workerd, database, stop };
  } catch (error) {
    // Miniflare cleans up, and then repeats its failure to start.
    await Promise.allSettled([stop()]);
    throw error instanceof UsageError ? error : new WorkerStartError(messageOf(error), { cause: error });
  }
}

/**
 * SQLite writes what outgrows its memory to temporary files, and a kill can leave one behind.
 * Miniflare gives workerd this process's environment, and takes no other.
 */
function keepSpillsIn(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  process.env.SQLITE_TMPDIR = folder;
}

function configure({ folder, adminToken, secretKey }: WorkerOptions, sqlSecret: string): MiniflareOptions {
  const gateway = {
    modulesRoot: "/",
    modules: [
      { type: "ESModule", path: "/worker.js", contents: readFileSync(installation.workerBundle, "utf8") },
    ],
    compatibilityDate: COMPATIBILITY.date,
    compatibilityFlags: COMPATIBILITY.flags,
    bindings: { GATEHOUSE_ADMIN_TOKEN: adminToken, GATEHOUSE_SECRET_KEY: secretKey },
    // These names decide where the data lies on disk. Changing one loses it.
    name: "gatehouse",
    d1Databases: { DB: "gatehouse" },
    durableObjects: DURABLE_OBJECTS,
    // The relay leads to the Worker itself. Miniflare's entry Worker, with its /cdn-cgi/ routes, gets another port.
    unsafeDirectSockets: [{ host: LOOPBACK, port: 0 }],
    // Otherwise every call to a provider passes through one more Worker.
    stripCfConnectingIp: false,
  } satisfies MiniflareOptions;
  return {
    workers: [gateway, sqlWorker(gateway.d1Databases.DB, sqlSecret)],
    defaultPersistRoot: folder,
    host: LOOPBACK,
    port: 0,
    // Otherwise miniflare downloads a sample of `request.cf`.
    cf: false,
  };
}
