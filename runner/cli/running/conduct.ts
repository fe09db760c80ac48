import type { Outcome } from "../../../shared/wire/runs.ts";
import type { Receipt } from "../../agent/receipt.ts";
import type { Stint } from "../../agent/stint.ts";
import { DEFAULT_MAX_STEPS } from "../../config/schema.ts";
import { CTRL_C_EXIT_CODE, stopSignal, withDeadline } from "../../config/stop-signals.ts";
import type { Observer } from "../../loop/agent.ts";
import { hasTerminal, print, printJson } from "../../terminal/output.ts";
import type { Progress } from "../../terminal/progress.ts";
import { receiptJson, renderReceipt } from "../../terminal/receipt.ts";
import { safeText } from "../../terminal/safe-text.ts";
import { painterFor } from "../../terminal/style.ts";
import type { RunFlags } from "./flags.ts";

export const EXIT_CODES: Record<Outcome, number> = {
  success: 0,
  failed: 1,
  blocked: 3,
  incomplete: 4,
  unverified: 5,
};

export interface Conduct extends Pick<Stint, "api" | "home" | "workspace" | "settings" | "approver"> {
  flags: RunFlags;
  progress: Progress;
}

/** Sees a run through for the command line: its limits, Ctrl-C, what is printed, and the exit code. */
export async function conduct(
  { flags, progress, ...given }: Conduct,
  work: (stint: Stint) => Promise<Receipt>,
): Promise<Receipt> {
  const stop = stopSignal();
  const observe: Observer = (observation) => {
    if (flags.events) printJson(observation, 0);
    // Whoever is asked must see the call, wherever the events go.
    if (!flags.events || observation.type === "approval_needed") progress.show(observation);
  };

  const receipt = await work({
    ...given,
    ...limitsOf(flags, stop),
    observe,
    answer: hasTerminal() ? askForAnswer : undefined,
  });

  printReceipt(receipt, flags, progress);
  const isAsExpected = receipt.outcome === "unverified" && given.settings.no_check;
  const wasCtrlC = receipt.cause === "interrupted" && stop.reason === "SIGINT";
  process.exitCode = isAsExpected ? 0 : wasCtrlC ? CTRL_C_EXIT_CODE : EXIT_CODES[receipt.outcome];
  return receipt;
}

/** The prompts take long to load, and most runs ask nothing. */
async function askForAnswer(question: string, signal: AbortSignal): Promise<string | undefined> {
  return (await import("../../terminal/questions.ts")).askForAnswer(question, signal);
}

/** The clock starts now. */
export function limitsOf(
  flags: RunFlags,
  stop: AbortSignal,
): Pick<Stint, "maxSteps" | "maxCostUsd" | "forceFirstCall" | "signal"> {
  return {
    maxSteps: flags.maxSteps ?? DEFAULT_MAX_STEPS,
    maxCostUsd: flags.maxCost,
    forceFirstCall: flags.forceTool ?? false,
    signal: withDeadline(stop, flags.maxTime),
  };
}

function printReceipt(receipt: Receipt, { json, events }: RunFlags, progress: Progress): void {
  if (json) printJson(receiptJson(receipt));
  else if (events) printJson({ type: "receipt", ...receiptJson(receipt) }, 0);
  else {
    const isOnScreen = progress.showsAnswer && process.stdout.isTTY;
    if (receipt.answer && !isOnScreen) print(safeText(receipt.answer.trim()));
    print(`\n${renderReceipt(receipt, painterFor(process.stdout))}`);
  }
}
