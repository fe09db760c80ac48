import type { Command } from "commander";
import { Channel } from "../../shared/wire/channels.ts";
import type { Api } from "../client/api.ts";
import { apiAs } from "../client/connection.ts";
import { modelSettings } from "../client/model-settings.ts";
import { UsageError } from "../config/errors.ts";
import { hint } from "../config/hints.ts";
import { stateFolder } from "../config/home.ts";
import { stopSignal } from "../config/stop-signals.ts";
import { print, printJson, tell } from "../terminal/output.ts";
import { Progress } from "../terminal/progress.ts";
import { receiptJson, renderReceipt } from "../terminal/receipt.ts";
import { safeLine } from "../terminal/safe-text.ts";
import { painterFor } from "../terminal/style.ts";
import { listen } from "../workflows/listen/listen.ts";
import { chooseModel } from "./choose-model.ts";
import { seconds } from "./flags.ts";
import { limitsOf } from "./running/conduct.ts";
import { configured } from "./running/configured.ts";
import { contractOf } from "./running/contract.ts";
import { defineFlagsOf, findWorkspace, type RunFlags } from "./running/flags.ts";
import { openConnection, openSession } from "./session.ts";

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
    .argument("[channel]", "its id (default: the only one that this token has)")
    .option("--wait <seconds>", `how long a run waits for an approver (default: ${DEFAULT_WAIT_S})`, seconds)
    .option("--json", "print each turn's result as a line of JSON")
    .action(start);
}

async function start(channelId: string | undefined, given: RunFlags): Promise<void> {
  const [home, workspace] = [stateFolder(), findWorkspace(given.C)];
  const flags = configured(given, workspace);
  const connection = await openSession();
  const api = apiAs(connection, "agent");
  const channel = await chooseChannel(api, channelId);
  const model = modelSettings(await chooseModel(connection, flags.model, workspace));
  const progress = new Progress(process.stderr);

  await listen({
    ...{ api, channel, home, workspace },
    signal: stopSignal(),
    stintFor: (signal, earlier) => ({
      ...{ api, home, workspace, ...limitsOf(flags, signal) },
      settings: {
        ...earlier?.settings,
        ...contractOf(flags, earlier),
        ...model,
        sandbox: flags.sandbox !== false,
      },
      approver: () => ({ seconds: flags.wait ?? DEFAULT_WAIT_S }),
      observe: (observation) => progress.show(observation),
    }),
    revive: openConnection,
    onReady: () =>
      tell(`Listening to ${channel.id}, in ${workspace}. Ctrl-C stops it, and loses no message.`),
    onTurn: ({ from, text }) => progress.line(`\n${safeLine(from)}: ${safeLine(text, 200)}`),
    onReceipt: (receipt) =>
      flags.json
        ? printJson(receiptJson(receipt), 0)
        : print(renderReceipt(receipt, painterFor(process.stdout))),
    tell: (text) => progress.show({ type: "notice", text }),
  });
}

async function chooseChannel(api: Api, id: string | undefined): Promise<Channel> {
  const channels = await api.list("/v1/channels", Channel);
  const [chosen, other] = channels.filter((channel) => id === undefined || channel.id === id);
  if (chosen && !other) return chosen;
  if (channels.length === 0)
    throw new UsageError(`This token has no channel. See: ${hint("channels", "add", "--help")}`);
  throw new UsageError(
    `Name one of this token's channels: ${channels.map((channel) => channel.id).join(", ")}.`,
  );
}
