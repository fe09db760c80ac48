import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import * as z from "zod";
import { Api } from "../../../runner/client/api.ts";
import { installation } from "../../../runner/config/installation.ts";
import { readCredentials } from "../../../runner/embedded/credentials.ts";
import { findHost } from "../../../runner/embedded/host-record.ts";
import { pidOf } from "../../../runner/machine/processes.ts";
import { SCRIPTED_MODEL_NAME } from "../../../runner/workflows/demo/scripted-model.ts";
import { ListedRun } from "../../../shared/wire/usage.ts";
import { type Agent, WINDOW } from "./agents.ts";

export interface Gatehouse extends Agent {
  /** The embedded gateway's host. */
  gatewayPid: number;
  /** Throws unless the ledger has every call of every launch. Gives a sentence that says so. */
  checkLedger(): Promise<string>;
  stop(): Promise<unknown>;
}

const Entry = z.object({ kind: z.string(), status: z.string().nullish(), state: z.string().nullish() });

/** `gatehouse run` as a user has it: the embedded gateway, its budget and standard policy, and a priced model. */
export async function startGatehouse(baseUrl: string): Promise<Gatehouse> {
  const home = mkdtempSync(join(tmpdir(), "state-"));
  const env = { GATEHOUSE_HOME: home };
  const gatehouse = (...args: string[]) => execa(process.execPath, [installation.command, ...args], { env });
  await gatehouse("providers", "add", "mock", "--base-url", baseUrl, "--free");
  const host = findHost(home);
  const admin = new Api({ url: host.url, token: readCredentials(home).tokens.admin });
  const routes = [{ provider: "mock", model: SCRIPTED_MODEL_NAME, price: { input: 0.01, output: 0.02 } }];
  await admin.send("POST /v1/models", z.unknown(), {
    body: { id: "priced", context_window: WINDOW, routes },
  });
  const launches: number[] = [];

  return {
    name: "Gatehouse",
    // No peer runs a check at the end.
    command: [
      process.execPath,
      installation.command,
      "run",
      "-m",
      "priced",
      "--no-check",
      "--max-steps=10000",
    ],
    env,
    dialect: {
      read: (path) => ({ name: "read_file", arguments: { path } }),
      write: (path, content) => ({ name: "write_file", arguments: { path, content } }),
      edit: (path, old_string, new_string) => ({
        name: "edit_file",
        arguments: { path, old_string, new_string },
      }),
      bash: (command) => ({ name: "bash", arguments: { command } }),
    },
    launches,
    gatewayPid: pidOf(host.host),
    checkLedger: () => checkLedger(admin, launches),
    stop: () => gatehouse("gateway", "stop"),
  };
}

async function checkLedger(admin: Api, launches: number[]): Promise<string> {
  await admin.send("POST /v1/ledger/flush", z.unknown(), { body: {} });
  const [entries, runs] = [await admin.list("/v1/ledger", Entry), await admin.list("/v1/runs", ListedRun)];
  const steps = launches.reduce((sum, count) => sum + count, 0);
  const expected = { runs: launches.length, calls: steps + launches.length, released: steps };
  const found = {
    runs: runs.length,
    calls: entries.filter(({ kind, status }) => kind === "model_call" && status === "ok").length,
    released: entries.filter(({ kind, state }) => kind === "action" && state === "released").length,
  };
  if (JSON.stringify(found) !== JSON.stringify(expected))
    throw new Error(`The ledger should have ${JSON.stringify(expected)}, but has ${JSON.stringify(found)}.`);
  const sandbox = runs.every(({ sandboxed }) => sandboxed) ? "Each had the sandbox" : "There was NO sandbox";
  return `The ledger has all ${found.calls} model calls and ${steps} verdicts of ${runs.length} runs. ${sandbox}.`;
}
