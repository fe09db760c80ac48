import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { type Endpoint, STOCK_CLIENTS } from "../../../runner/cli/commands/connect/clients.ts";
import { SCRIPTED_MODEL_NAME } from "../../../runner/workflows/demo/scripted-model.ts";
import { findPeer, type Peer } from "../peers.ts";
import type { Dialect } from "./task.ts";

export interface Agent {
  name: string;
  /** The task is added to it. */
  command: string[];
  env: Record<string, string>;
  dialect: Dialect;
  /** The steps of each task that it has done. */
  launches: number[];
}

/** Large enough that no agent compacts, so the history only grows. */
export const WINDOW = 1_000_000;

/** The peers that are installed, set up to talk straight to the model and to nothing else. */
export function setUpPeers(baseUrl: string): { peers: Peer[]; agents: Agent[] } {
  const models = [{ id: SCRIPTED_MODEL_NAME, context_window: WINDOW }];
  const endpoint = { baseUrl, secret: "for-the-mock", models, defaultModel: SCRIPTED_MODEL_NAME };
  const pi = findPi();
  const opencode = findPeer("opencode", "node_modules/.bin/opencode");
  const agents = [
    ...("path" in pi ? [setUpPi(pi.path, endpoint)] : []),
    ...("path" in opencode ? [setUpOpencode(opencode.path, endpoint)] : []),
  ];
  return { peers: [pi, opencode], agents };
}

function findPi(): Peer {
  const pi = findPeer("pi", "node_modules/.bin/pi");
  if ("skipped" in pi || Number.parseInt(process.versions.node, 10) >= 22) return pi;
  return { name: "pi", skipped: "it needs Node 22, and both sides run on the Node that runs the benchmark" };
}

function setUpPi(program: string, endpoint: Endpoint): Agent {
  writeConfig("pi", endpoint);
  return {
    name: "pi",
    command: [process.execPath, program, "--provider", "gatehouse", "--model", SCRIPTED_MODEL_NAME, "-p"],
    env: { PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" },
    dialect: {
      read: (path) => ({ name: "read", arguments: { path } }),
      write: (path, content) => ({ name: "write", arguments: { path, content } }),
      edit: (path, oldText, newText) => ({
        name: "edit",
        arguments: { path, edits: [{ oldText, newText }] },
      }),
      bash: (command) => ({ name: "bash", arguments: { command } }),
    },
    launches: [],
  };
}

function setUpOpencode(program: string, endpoint: Endpoint): Agent {
  // Unless it finds its plugin package beside its config, it tries to install it.
  const [folder, installed] = [writeConfig("opencode", endpoint), join(program, "../../..")];
  symlinkSync(join(installed, "node_modules"), join(folder, "node_modules"));
  for (const name of ["package.json", "package-lock.json"]) cpSync(join(installed, name), join(folder, name));
  const disabled = ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"];
  return {
    name: "opencode",
    command: [program, "run"],
    env: Object.fromEntries(disabled.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
    dialect: {
      read: (filePath) => ({ name: "read", arguments: { filePath } }),
      write: (filePath, content) => ({ name: "write", arguments: { filePath, content } }),
      edit: (filePath, oldString, newString) => ({
        name: "edit",
        arguments: { filePath, oldString, newString },
      }),
      bash: (command) => ({ name: "bash", arguments: { command, description: "Look" } }),
    },
    launches: [],
  };
}

/** Into the benchmark's scratch home. Gives the config's folder. */
function writeConfig(client: keyof typeof STOCK_CLIENTS, endpoint: Endpoint): string {
  const { file, config } = STOCK_CLIENTS[client];
  const path = file.replace("~", homedir());
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(config(endpoint)), { flag: "wx" });
  return dirname(path);
}
