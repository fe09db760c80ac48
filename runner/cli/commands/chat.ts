import "../running/plain-parsers.ts";
import type { Command } from "commander";
import { apiAs } from "../../client/connection.ts";
import { modelSettings } from "../../client/model-settings.ts";
import { loadConfig } from "../../config/config.ts";
import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import type { RunSettings } from "../../journal/events.ts";
import type { RunState } from "../../journal/state.ts";
import { hasTerminal, tell } from "../../terminal/output.ts";
import { promptInChat } from "../../workflows/chat/approvals.ts";
import { holdChat } from "../../workflows/chat/chat.ts";
import { Screen } from "../../workflows/chat/view/screen.ts";
import { findWorkspace } from "../find-workspace.ts";
import { chooseModel } from "../model-choice/choose-model.ts";
import { chooseApprover } from "../running/approver.ts";
import { configured } from "../running/configured.ts";
import { contractOf } from "../running/contract.ts";
import { findRun } from "../running/find-run.ts";
import { defineFlagsOf, type RunFlags } from "../running/flags.ts";
import { openSession } from "../session.ts";

const FLAGS_OF_RUN = [
  "-C",
  "--model",
  "--check",
  "--allow-test-changes",
  "--max-steps",
  "--max-cost",
  "--wait",
  "--yes",
  "--force-tool",
  "--no-sandbox",
];

export function define(command: Command): void {
  defineFlagsOf(command, FLAGS_OF_RUN)
    .option("-c, --continue", "pick up the last run in this folder")
    .action(chat);
}

async function chat(given: RunFlags & { continue?: boolean }): Promise<void> {
  if (!hasTerminal() || !process.stdout.isTTY || process.env.TERM === "dumb")
    throw new UsageError(
      `The chat needs a terminal. Without one, give a task: ${hint("run", "Fix the failing test")}`,
    );
  const [home, workspace] = [stateFolder(), findWorkspace(given.C)];
  const earlier = given.continue ? findRun(home, undefined, given.C).state : undefined;
  const flags = configured(given, workspace);
  const { auto_check, plan_model, max_steps } = loadConfig({ home, workspace }).values;

  const connection = await openSession();
  const findModel = async (id: string | undefined): Promise<ReturnType<typeof modelSettings>> =>
    modelSettings(await chooseModel(connection, id, workspace));
  const model = await findModel(flags.model ?? earlier?.settings.model);
  const settings = { ...contractOf(flags), ...model, sandbox: flags.sandbox !== false };
  const settingsFor = async (run: RunState): Promise<RunSettings> => ({
    ...run.settings,
    ...contractOf(flags, run),
    ...(await findModel(flags.model ?? run.settings.model)),
    model_before_plan: flags.model === undefined ? run.settings.model_before_plan : undefined,
    sandbox: settings.sandbox && run.settings.sandbox,
  });

  const screen = new Screen();
  const approver = await chooseApprover(connection, flags, {
    prompt: (approval, signal) => promptInChat(screen, approval, signal),
    tell: (text) => screen.note(text.trim()),
  });
  const runId = await holdChat(screen, {
    api: apiAs(connection, "agent"),
    home,
    workspace,
    settings,
    earlier,
    approver,
    maxSteps: flags.maxSteps ?? max_steps,
    maxCostUsd: flags.maxCost,
    maxCostFlag: given.maxCost,
    forceFirstCall: flags.forceTool ?? false,
    autoCheck: auto_check,
    planModel: plan_model,
    findModel,
    settingsFor,
  });
  if (runId) tell(`To come back: ${hint("--continue", ...(given.C ? ["-C", given.C] : []))}`);
}
