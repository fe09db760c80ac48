import { once } from "node:events";
import { createInterface } from "node:readline/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Approval, Decision } from "../../shared/wire/approvals.ts";
import { describeGrants } from "./approval.ts";

const QUESTION = "  Allow it? [y]es, for this [r]un, [a]lways, or [n]o (n WHY tells the model): ";
const QUESTION_WITH_SKIP = QUESTION.replace("or [n]o", "[s]kip, or [n]o");

/** Long enough for the terminal to hand over what was typed ahead, and for a doubled key to arrive. */
const SETTLE_MS = 250;
const CTRL_C = 3;

/**
 * Asks the person at this terminal, who has been shown the call. No answer is a default, and nothing typed before
 * the question counts. Rejects when `signal` aborts, which the caller must have Ctrl-C do; Ctrl-D is taken as Ctrl-C.
 */
export function promptForDecision(approval: Approval, signal: AbortSignal): Promise<Decision> {
  return atTerminal(signal, async (ask) => {
    for (;;) {
      const decision = await confirmed(await ask(QUESTION), approval, ask);
      if (decision) return decision;
    }
  });
}

/** The same, for an approver who has others waiting, and may leave this one to someone else. */
export function promptOrSkip(approval: Approval, signal: AbortSignal): Promise<Decision | "skipped"> {
  return atTerminal(signal, async (ask) => {
    for (;;) {
      const answer = await ask(QUESTION_WITH_SKIP);
      const decision = /^s(kip)?$/i.test(answer.trim()) ? "skipped" : await confirmed(answer, approval, ask);
      if (decision) return decision;
    }
  });
}

type Ask = (question: string) => Promise<string>;

async function atTerminal<Result>(
  signal: AbortSignal,
  converse: (ask: Ask) => Promise<Result>,
): Promise<Result> {
  await discardTypeAhead();
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.once("SIGINT", () => terminal.close());
  const closed = once(terminal, "close");
  try {
    const result = await Promise.race([
      converse((question) => terminal.question(question, { signal })).catch(ifAborted),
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

/** The decision that an answer gives. "Always" takes a second yes, once its grants have been shown. */
async function confirmed(answer: string, approval: Approval, ask: Ask): Promise<Decision | undefined> {
  const decision = readAnswer(answer);
  if (decision?.scope !== "always") return decision;
  process.stderr.write(`  From now on this token may, without asking:\n${describeGrants(approval)}\n`);
  return /^y(es)?$/i.test((await ask("  Sure? [y/N] ")).trim()) ? decision : undefined;
}

export function readAnswer(answer: string): Decision | undefined {
  const [, word = "", rest = ""] = /^([a-z]*)[\s,:.]*(.*)$/is.exec(answer.trim()) ?? [];
  if (/^no?$/i.test(word)) return { decision: "deny", note: rest.slice(0, 2000) || undefined };
  // "y, but not the second part" is not a yes.
  if (rest !== "") return undefined;
  if (/^y(es)?$/i.test(word)) return { decision: "approve", scope: "once" };
  if (/^r(un)?$/i.test(word)) return { decision: "approve", scope: "run" };
  return /^a(lways)?$/i.test(word) ? { decision: "approve", scope: "always" } : undefined;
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
