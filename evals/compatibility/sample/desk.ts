import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, onTestFinished, vi } from "vitest";
import { installation } from "../../../runner/config/installation.ts";
import { startRelay } from "../../../runner/embedded/relay.ts";
import { stopGateway } from "../../../runner/embedded/stop.ts";
import { startScriptedModel } from "../../../runner/workflows/demo/scripted-model.ts";
import { scratchFolder } from "../../../runner/workspace/scratch.fixture.ts";
import { startBotApi } from "../../support/bot-api.ts";
import { fakeGguf } from "../../support/hub.ts";
import { startService } from "../../support/service.ts";
import { script } from "./script.ts";

/** A stored key opens only for the URL that it was given with, so these never change. */
const PORTS = { model: 28_461, service: 28_462, bot: 28_463 };

export const URLS = Object.fromEntries(
  Object.entries(PORTS).map(([name, port]) => [name, `http://127.0.0.1:${port}`]),
);

export const KEYS = {
  provider: "made-up-provider-key",
  service: "made-up-service-secret",
  bot: "7000000001:made-up-bot-token-made-up-bot-token",
};

export const MEMBER = { id: 1001, is_bot: false, first_name: "Member" };

/** Where a sample is made, or used: a folder, the built command, and a stand-in for each outside service. */
export async function openDesk(answerAsService?) {
  const root = scratchFolder();
  const [model, service, bot] = await Promise.all([
    startScriptedModel(script),
    startService(answerAsService),
    startBotApi(),
  ]);
  onTestFinished(model.close);
  bot.token = KEYS.bot;
  await serveAt(PORTS.model, model.baseUrl);
  await serveAt(PORTS.service, service.url);
  await serveAt(PORTS.bot, bot.url);
  installLocalModel(root);
  const home = join(root, "home");
  onTestFinished(() => stopGateway(home));

  const base = {
    PATH: `${root}/bin:${process.env.PATH}`,
    HOME: `${root}/user`,
    TMPDIR: `${root}/tmp`,
    GATEHOUSE_HOME: home,
    GATEHOUSE_DISCOVER: "off",
  };
  const gatehouse = (words: string | string[], { env = {}, cwd = "work", input = "" } = {}) =>
    execaNode(installation.command, typeof words === "string" ? words.split(" ") : words, {
      cwd: join(root, cwd),
      env: { ...base, ...env },
      extendEnv: false,
      input,
      reject: false,
      ipc: false,
    });

  /** What a command prints with `--json`. It must exit with `exitCode`. */
  async function json(words: string | string[], { exitCode = 0, ...options } = {}) {
    const result = await gatehouse(
      [...(typeof words === "string" ? words.split(" ") : words), "--json"],
      options,
    );
    expect(result.exitCode, `${words}\n${result.stderr}\n${result.stdout}`).toBe(exitCode);
    return JSON.parse(result.stdout);
  }
  return { root, home, model, service, bot, gatehouse, json };
}

/** Another test may have the port for a while. Nothing is sent there until it is ours. */
async function serveAt(port: number, url: string): Promise<void> {
  const relay = await vi.waitFor(() => startRelay(port), { timeout: 200_000, interval: 250 });
  onTestFinished(relay.close);
  relay.open(Number(new URL(url).port));
}

/** What a pulled model's record points to, and a sample does not keep. */
function installLocalModel(root: string): void {
  for (const folder of ["bin", "tmp", "user"]) mkdirSync(join(root, folder));
  symlinkSync(process.execPath, join(root, "bin/node"));
  writeFileSync(join(root, "bin/package.json"), '{"type": "module"}');
  copyFileSync(new URL("../../support/llama-server.js", import.meta.url), join(root, "bin/llama-server"));
  writeFileSync(join(root, "tiny.gguf"), fakeGguf(32_768));
}
