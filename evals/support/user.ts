import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaNode } from "execa";
import { installation } from "../../runner/config/installation.ts";
import { stopGateway } from "../../runner/embedded/stop.ts";

/** Someone with a scratch home and a clean environment, who runs the built command with no terminal. */
export function newUser() {
  const home = mkdtempSync(join(tmpdir(), "gatehouse-user-"));
  const base = { PATH: process.env.PATH, HOME: home, GATEHOUSE_HOME: home, GATEHOUSE_DISCOVER: "off" };
  const run = (args, { env = {}, input = "" } = {}) =>
    execaNode(installation.command, args, {
      env: { ...base, ...env },
      extendEnv: false,
      input,
      reject: false,
      ipc: false,
      nodeOptions: [],
      cwd: home,
    });
  return {
    home,
    run,
    async close() {
      await stopGateway(home);
      rmSync(home, { recursive: true, force: true });
    },
  };
}
