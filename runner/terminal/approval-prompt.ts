import { once } from "node:events";
import { createInterface, type Interface } from "node:readline/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Approval, Decision } from "../../shared/wire/approvals.ts";
import { type Asker, askForDecision, askOrSkip } from "./approval-dialogue.ts";

/** Long enough for the terminal to hand over what was typed ahead, and for a doubled key to arrive. */
const SETTLE_MS = 250;
const CTRL_C = 3;

/**
 * Asks the person at this terminal, who has been shown the call. No answer is a default, and nothing typed before
 * the question counts. Rejects when `signal` aborts, which the caller must have Ctrl-C do; Ctrl-D is taken as Ctrl-C.
 */
export function promptForDecision(approval: Approval, signal: AbortSignal): Promise<Decision> {
  return atTerminal(signal, (asker) => askForDecision(approval, asker));
}

/** The same, with the choice to skip. */
export function promptOrSkip(approval: Approval, signal: AbortSignal): Promise<Decision | "skipped"> {
  return atTerminal(signal, (asker) => askOrSkip(approval, asker));
}

async function atTerminal<Result>(
  signal: AbortSignal,
  converse: (asker: Asker) => Promise<Result>,
): Promise<Result> {
  await discardTypeAhead();
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.once("SIGINT", () => terminal.close());
  const closed = once(terminal, "close");
  try {
    const result = await Promise.race([
      converse(askerAt(terminal, signal)).catch(ifAborted),
      closed.then(() => undefined),
    ]);
    if (result) return result;
  } finally {
    terminal.close();
  }
  process.stderr.write("\n");
  if (!signal.aborted) {
    interrupt();
    await sleep(60_000, undefined, { signal });
  }
  throw signal.reason;
}

function askerAt(terminal: Interface, signal: AbortSignal): Asker {
  return {
    choose: (question) => terminal.question(`  ${question}: `, { signal }),
    confirm(warning, question) {
      process.stderr.write(`  ${warning}\n`);
      return terminal.question(`  ${question} `, { signal });
    },
  };
}

async function discardTypeAhead(): Promise<void> {
  const discard = (keys: Buffer): void => {
    if (keys.includes(CTRL_C)) interrupt();
  };
  process.stdin.setRawMode(true).on("data", discard).resume();
  await sleep(SETTLE_MS);
  process.stdin.off("data", discard);
}

/** In raw mode the terminal sends Ctrl-C as a key, not as a signal. */
function interrupt(): void {
  process.kill(process.pid, "SIGINT");
}

function ifAborted(error: unknown): undefined {
  if (!(error instanceof Error && error.name === "AbortError")) throw error;
}
