import type { Command } from "commander";
import { Entry } from "../../../shared/wire/ledger.ts";
import { startRun } from "../../agent/run.ts";
import { apiAs } from "../../client/connection.ts";
import { modelSettings } from "../../client/model-settings.ts";
import { loadConfig } from "../../config/config.ts";
import { Cancelled } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import { stopSignal } from "../../config/stop-signals.ts";
import { findRemoteUrl, hasEmbeddedState } from "../../embedded/connect.ts";
import { findSources } from "../../embedded/discovery/sources.ts";
import { renderEntries } from "../../terminal/ledger.ts";
import { Progress } from "../../terminal/progress.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { demoApprover } from "../../workflows/demo/approver.ts";
import { copySample, SAMPLE_CHECK, SAMPLE_TASK } from "../../workflows/demo/sample.ts";
import { onScriptedStage, type Stage } from "../../workflows/demo/stage.ts";
import { chooseModel, pickDefault } from "../model-choice/choose-model.ts";
import { chooseApprover } from "../running/approver.ts";
import { conduct } from "../running/conduct.ts";
import { tellNextSteps } from "../running/next-steps.ts";
import { openSession } from "../session.ts";

interface DemoFlags {
  model?: string;
  scripted?: boolean;
  json?: boolean;
}

/** Plenty for the task, and little to lose to a model that goes round in circles. */
const MAX_STEPS = 20;

export function define(command: Command): void {
  command
    .option("-m, --model <id>", "the model (default: yours, if you have one)")
    .option("--scripted", "use the scripted model even if you have a real one")
    .option("--json", "print the result as one JSON object")
    .action(demo);
}

async function demo(flags: DemoFlags): Promise<void> {
  // The walk-through is what the demo is for, so it is the result, unless JSON is.
  const progress = new Progress(flags.json ? process.stderr : process.stdout);
  const own = flags.scripted ? undefined : await ownStage(flags.model);
  if (own) {
    progress.line(`This demo uses your model, ${own.model}, and is billed to your token.`);
    return play(own, { flags, progress, isScripted: false });
  }
  progress.line(
    "This demo uses a scripted model, with a made-up price. The Worker, gate, tools, verifier and ledger are real.",
  );
  // Ctrl-C at a terminal also ends this gateway's workerd. What fails after that is no news.
  const stop = stopSignal();
  await onScriptedStage(async (stage) => {
    stop.throwIfAborted();
    await play(stage, { flags, progress, isScripted: true });
  }).catch((error: unknown) => {
    throw stop.aborted ? new Cancelled() : error;
  });
}

/** The user's own gateway and model. No gateway is started just to learn that there is no model. */
async function ownStage(
  requested = loadConfig({ home: stateFolder() }).values.model,
): Promise<Stage | undefined> {
  const home = stateFolder();
  const mayHaveModel =
    requested ??
    findRemoteUrl(home) ??
    (hasEmbeddedState(home) || (await findSources(process.env)).length > 0);
  if (!mayHaveModel) return undefined;
  const connection = await openSession();
  const model =
    requested === undefined ? await pickDefault(connection) : await chooseModel(connection, requested);
  return model && { connection, home, model: model.id };
}

async function play(
  { connection, home, model }: Stage,
  { flags, progress, isScripted }: { flags: DemoFlags; progress: Progress; isScripted: boolean },
): Promise<void> {
  const workspace = copySample();
  const api = apiAs(connection, "agent");
  const approver =
    demoApprover(connection, (line) => progress.line(line)) ?? (await chooseApprover(connection, {}));
  // With no sandbox the first command asks, so the demo shows an approval on every machine.
  const settings = {
    ...modelSettings(await chooseModel(connection, model)),
    checks: [SAMPLE_CHECK],
    no_check: false,
    sandbox: false,
  };
  progress.line(`\nProject  ${safeLine(workspace)}\nTask     ${SAMPLE_TASK}\n`);

  const receipt = await conduct(
    { api, home, workspace, settings, approver, progress, flags: { json: flags.json, maxSteps: MAX_STEPS } },
    (stint) => startRun(SAMPLE_TASK, stint),
  );

  const entries = await api.list("/v1/ledger", Entry, { run_id: receipt.run_id });
  progress.line(`\nThe ledger, from GET /v1/ledger?run_id=${receipt.run_id}\n${renderEntries(entries)}`);
  if (!isScripted) return tellNextSteps(receipt, { connection, settings });
  progress.line(
    `\nNow in a project of your own: ${hint("run", "Fix the failing test", "--check", "npm test")}`,
  );
}
