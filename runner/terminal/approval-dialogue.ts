import { type Approval, canGrant, type Decision } from "../../shared/wire/approvals.ts";
import { describeGrants } from "./approval.ts";

/** How a front end puts a question to its user. Each gives the line that was typed. */
export interface Asker {
  choose(question: string): Promise<string>;
  confirm(warning: string, question: string): Promise<string>;
}

const YES = /^y(es)?$/i;

/** Asks someone who has been shown the call, until they decide. No answer is a default. */
export async function askForDecision(approval: Approval, asker: Asker): Promise<Decision> {
  for (;;) {
    const decision = await confirmed(await asker.choose(questionOn(approval)), approval, asker);
    if (decision) return decision;
  }
}

/** The same, for an approver who has others waiting, and may leave this one to someone else. */
export async function askOrSkip(approval: Approval, asker: Asker): Promise<Decision | "skipped"> {
  for (;;) {
    const answer = await asker.choose(questionOn(approval, "[s]kip"));
    const decision = /^s(kip)?$/i.test(answer.trim()) ? "skipped" : await confirmed(answer, approval, asker);
    if (decision) return decision;
  }
}

function questionOn(approval: Approval, ...others: string[]): string {
  const wider = canGrant(approval) ? ["for this [r]un", "[a]lways"] : [];
  return `Allow it? ${["[y]es", ...wider, ...others].join(", ")}, or [n]o (n WHY tells the model)`;
}

/** The decision that an answer gives. "Always" takes a second yes, once its grants have been shown. */
async function confirmed(answer: string, approval: Approval, asker: Asker): Promise<Decision | undefined> {
  const decision = readAnswer(answer);
  if ((decision?.scope ?? "once") !== "once" && !canGrant(approval)) return undefined;
  if (decision?.scope !== "always") return decision;
  const warning = `From now on this token may, without asking:\n${describeGrants(approval)}`;
  return YES.test((await asker.confirm(warning, "Sure? [y/N]")).trim()) ? decision : undefined;
}

function readAnswer(answer: string): Decision | undefined {
  const [, word = "", rest = ""] = /^([a-z]*)[\s,:.]*(.*)$/is.exec(answer.trim()) ?? [];
  if (/^no?$/i.test(word)) return { decision: "deny", note: rest.slice(0, 2000) || undefined };
  // "y, but not the second part" is not a yes.
  if (rest !== "") return undefined;
  if (YES.test(word)) return { decision: "approve", scope: "once" };
  if (/^r(un)?$/i.test(word)) return { decision: "approve", scope: "run" };
  return /^a(lways)?$/i.test(word) ? { decision: "approve", scope: "always" } : undefined;
}
