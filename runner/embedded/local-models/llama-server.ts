import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { randomText } from "../../../shared/ids.ts";
import { freePort, LOOPBACK, loopbackUrl } from "../../machine/loopback.ts";
import { adopt } from "../children.ts";
import { inheritedEnvironment } from "../environment.ts";
import { gatewayPath } from "../layout.ts";
import { findLlamaServer } from "./program.ts";
import type { PulledModel } from "./pulled.ts";

const HEALTH_POLL_MS = 100;
const GRACE_MS = 3000;

export interface LlamaServer {
  model: PulledModel;
  url: string;
  key: string;
  isRunning(): boolean;
  stop(): Promise<void>;
}

/** Returns when the weights are loaded. If `signal` aborts first, the loading is given up. */
export async function startLlamaServer(
  home: string,
  model: PulledModel,
  signal: AbortSignal,
): Promise<LlamaServer> {
  if (!existsSync(model.weights))
    throw new Error(`${model.weights} has gone. Put it back, or pull the model again.`);
  const program = findLlamaServer(model.program);
  const port = await freePort();
  const key = randomText(32);
  const logPath = gatewayPath(home, "modelLog");
  const log = openSync(logPath, "w", 0o600);
  const child = spawn(program, argumentsFor(model, port), {
    cwd: "/",
    // Every user of the machine can read a command line.
    env: { ...inheritedEnvironment(), LLAMA_API_KEY: key },
    stdio: ["ignore", log, log],
    // Out of reach of Ctrl-C, so that a reply in progress can finish while the gateway stops.
    detached: true,
  });
  closeSync(log);
  const exited = adopt(gatewayPath(home, "data"), child);
  await once(child, "spawn");

  const server: LlamaServer = {
    model,
    url: loopbackUrl(port),
    key,
    isRunning: () => child.exitCode === null && child.signalCode === null,
    async stop() {
      child.kill("SIGTERM");
      const insist = setTimeout(() => child.kill("SIGKILL"), GRACE_MS);
      await exited;
      clearTimeout(insist);
    },
  };
  while (!(await isHealthy(server.url, signal))) {
    if (signal.aborted) await server.stop();
    if (!server.isRunning())
      throw new Error(`llama-server could not load ${model.id}${causeIn(logPath)}. See ${logPath}.`);
    await sleep(HEALTH_POLL_MS);
  }
  return server;
}

function argumentsFor(
  { id, weights, context_window, chat_template_file }: PulledModel,
  port: number,
): string[] {
  return [
    ["--model", weights, "--alias", id],
    ["--host", LOOPBACK, "--port", String(port)],
    // One slot, so that a request has the whole of the window that the gateway advertises.
    ["--ctx-size", String(context_window), "--parallel", "1"],
    ["--jinja", ...(chat_template_file ? ["--chat-template-file", chat_template_file] : [])],
  ].flat();
}

/** It refuses connections at first, and answers 503 while it loads. */
function isHealthy(url: string, signal: AbortSignal): Promise<boolean> {
  return fetch(`${url}/health`, { signal }).then(
    (response) => response.arrayBuffer().then(() => response.ok),
    () => false,
  );
}

/** The first complaint is the cause; the later ones only follow from it. */
function causeIn(logPath: string): string {
  const complaint = /^.*\b(error|failed)\b.*$/im.exec(readFileSync(logPath, "utf8"))?.[0];
  return complaint ? ` (${complaint.trim().slice(0, 200)})` : "";
}
