import type { Command } from "commander";
import { apiAs, type Connection } from "../../client/connection.ts";
import { modelSettings } from "../../client/model-settings.ts";
import { UsageError } from "../../config/errors.ts";
import { stateFolder } from "../../config/home.ts";
import { stopSignal } from "../../config/stop-signals.ts";
import type { RunSettings } from "../../journal/events.ts";
import type { RunState } from "../../journal/state.ts";
import { print, printJson, tell } from "../../terminal/output.ts";
import { Progress } from "../../terminal/progress.ts";
import { receiptJson, renderReceipt } from "../../terminal/receipt.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { painterFor } from "../../terminal/style.ts";
import { listen } from "../../workflows/listen/listen.ts";
import { findWorkspace } from "../find-workspace.ts";
import { seconds } from "../flags.ts";
import { chooseModel } from "../model-choice/choose-model.ts";
import { limitsOf } from "../running/conduct.ts";
import { configured } from "../running/configured.ts";
import { contractOf } from "../running/contract.ts";
import { defineFlagsOf, type RunFlags } from "../running/flags.ts";
import { openConnection, openSession } from "../session.ts";
import { CHANNEL_ARGUMENT, findChannel } from "./channels/find-channel.ts";

const DEFAULT_WAIT_S = 900;

const OF_RUN = [
  "-C",
  "--model",
  "--check",
  "--no-check",
  "--allow-test-changes",
  "--max-steps",
  "--max-time",
];

export function define(command: Command): void {
  defineFlagsOf(command, [...OF_RUN, "--max-cost", "--force-tool", "--no-sandbox"])
    .argument(...CHANNEL_ARGUMENT)
    .option("--wait <seconds>", `how long a run waits for an approver (default: ${DEFAULT_WAIT_S})`, seconds)
    .option("--json", "print each turn's result as a line of JSON")
    .action(start);
}

async function start(wanted: string | undefined, given: RunFlags): Promise<void> {
  const [home, workspace] = [stateFolder(), findWorkspace(given.C)];
  const flags = configured(given, workspace);
  const connection = await openSession();
  const api = apiAs(connection, "agent");
  const channel = await findChannel(api, wanted);
  const model = modelSettings(await chooseModel(connection, flags.model, workspace));
  const progress = new Progress(process.stderr);
  const settingsFor = (earlier?: RunState): RunSettings => ({
    ...earlier?.settings,
    ...contractOf(flags, earlier),
    ...model,
    sandbox: flags.sandbox !== false,
  });

  await listen({
    ...{ api, channel, home, workspace },
    signal: stopSignal(),
    stintFor: (signal) => ({
      ...{ api, home, workspace, ...limitsOf(flags, signal) },
      settings: settingsFor(),
      approver: () => ({ seconds: flags.wait ?? DEFAULT_WAIT_S }),
      observe: (observation) => progress.show(observation),
    }),
    settingsFor,
    revive: () => revive(connection),
    onReady: () =>
      tell(`Listening to @${channel.bot}, in ${workspace}. Ctrl-C stops it, and loses no message.`),
    onTurn: ({ from, text }) => progress.line(`\n${safeLine(from)}: ${safeLine(text, 200)}`),
    onReceipt: (receipt) =>
      flags.json
        ? printJson(receiptJson(receipt), 0)
        : print(renderReceipt(receipt, painterFor(process.stdout))),
    tell: (text) => progress.show({ type: "notice", text }),
  });
}

async function revive({ embedded, url }: Connection): Promise<void> {
  if (embedded && (await openConnection()).url !== url)
    throw new UsageError(`The gateway has moved from ${url}. No message is lost. Run listen again.`);
}
