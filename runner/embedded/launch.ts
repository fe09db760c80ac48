import { spawn } from "node:child_process";
import { closeSync, openSync, renameSync, statSync } from "node:fs";
import * as z from "zod";
import { UsageError } from "../config/errors.ts";
import { installation } from "../config/installation.ts";
import { diagnoseGateway } from "./diagnose.ts";
import { inheritedEnvironment } from "./environment.ts";
import { gatewayPath } from "./layout.ts";

/** What a background host tells the command that launched it, once. */
const StartReport = z.union([
  z.object({ url: z.string(), notices: z.array(z.string()) }),
  z.object({ failure: z.string().optional() }),
]);
export type StartReport = z.infer<typeof StartReport>;

const START_LIMIT_MS = 90_000;
const MAX_LOG_BYTES = 1_000_000;

/** Starts the state folder's host as a process of its own, and gives its URL when it is ready. */
export async function launchHost(home: string, onNotice: (notice: string) => void): Promise<string> {
  const log = openLog(gatewayPath(home, "log"));
  const host = spawn(process.execPath, [installation.command, "serve", "--background"], {
    cwd: "/",
    env: { ...inheritedEnvironment(), ...(process.env.GATEHOUSE_HOME && { GATEHOUSE_HOME: home }) },
    stdio: ["ignore", log, log, "ipc"],
    detached: true,
  });
  closeSync(log);
  const ended = new Promise((resolve) => host.once("exit", resolve));

  const timer = setTimeout(() => host.kill("SIGKILL"), START_LIMIT_MS);
  try {
    const message = await new Promise((resolve, reject) => {
      host.once("message", resolve).once("disconnect", resolve).once("error", reject);
    });
    if (host.connected) host.disconnect();
    const report = StartReport.safeParse(message).data ?? {};
    if ("url" in report) {
      for (const notice of report.notices) onNotice(notice);
      return report.url;
    }
    // Only then is all that workerd had to say in the log.
    await ended;
    throw new UsageError(`The embedded gateway did not start. ${report.failure ?? diagnoseGateway(home)}`);
  } finally {
    clearTimeout(timer);
    host.unref();
  }
}

function openLog(path: string): number {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) renameSync(path, `${path}.old`);
  return openSync(path, "a", 0o600);
}
