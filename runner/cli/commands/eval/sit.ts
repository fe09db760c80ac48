import { join } from "node:path";
import { countOf } from "../../../../shared/figures.ts";
import { formatUsd } from "../../../../shared/money.ts";
import type { Model } from "../../../../shared/wire/models.ts";
import { apiAs } from "../../../client/connection.ts";
import { hint } from "../../../config/hints.ts";
import { stateFolder } from "../../../config/home.ts";
import { CTRL_C_EXIT_CODE, stopSignal } from "../../../config/stop-signals.ts";
import { tell } from "../../../terminal/output.ts";
import { conductEval, type Sitting } from "../../../workflows/eval/conduct.ts";
import { PAGE_FILE } from "../../../workflows/eval/record.ts";
import { verdictOn } from "../../../workflows/eval/report/figures.ts";
import { type Slot, slotsLeft } from "../../../workflows/eval/results.ts";
import type { JsonFlag } from "../../listing.ts";
import { chooseModel } from "../../model-choice/choose-model.ts";
import { EXIT_CODES } from "../../running/conduct.ts";
import { openSession } from "../../session.ts";
import { printResults } from "./report.ts";

/** Undefined stands for the default model. */
export async function openModels(ids: (string | undefined)[]): Promise<Pick<Sitting, "api" | "models">> {
  const connection = await openSession();
  const models = new Map<string, Model>();
  for (const id of ids) {
    const model = await chooseModel(connection, id);
    models.set(model.id, model);
  }
  return { api: apiAs(connection, "agent"), models };
}

/** Sees an eval through for the command line: progress, Ctrl-C, the report and the exit code. */
export async function sit(
  sitting: Omit<Sitting, "home" | "signal" | "onScored" | "onUnscored">,
  flags: JsonFlag,
): Promise<void> {
  const { folder } = sitting.record;
  const todo = slotsLeft(sitting.results).length;
  const total = sitting.results.trials.length + todo;
  const name = ({ task, model, repeat }: Slot): string => `${task}, ${model}, #${repeat}`;
  const signal = stopSignal();
  let isCapped = false;
  tell(`${countOf(todo, "run")} to do, ${sitting.results.plan.jobs} at a time, into ${folder}`);

  const { results, stopped } = await conductEval({
    ...sitting,
    home: stateFolder(),
    signal,
    onScored(trial, { trials }) {
      const took = `${countOf(trial.steps, "step")}, ${Math.round(trial.seconds)} s, ${formatUsd(trial.cost_usd)}`;
      tell(
        `[${trials.length}/${total}] ${trial.passed ? "pass" : "FAIL"} ${name(trial)}: ${verdictOn(trial)} (${took})`,
      );
    },
    onUnscored(slot, { cause, reason }) {
      isCapped ||= cause === "max_cost";
      tell(`Not scored: ${name(slot)}. ${reason}`);
    },
  });

  printResults(results, flags);
  tell(`The report is ${join(folder, PAGE_FILE)}`);
  const left = slotsLeft(results).length;
  if (left === 0) return;
  if (stopped) tell(stopped);
  tell(
    `Runs left: ${left}. To go on: ${hint("eval", "resume", folder, ...(isCapped ? ["--max-cost", "USD"] : []))}`,
  );
  process.exitCode = signal.reason === "SIGINT" ? CTRL_C_EXIT_CODE : EXIT_CODES.incomplete;
}
