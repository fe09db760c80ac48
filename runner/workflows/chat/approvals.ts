import { once } from "node:events";
import type { Approval, Decision } from "../../../shared/wire/approvals.ts";
import type { Approver } from "../../loop/agent.ts";
import { describeApproval, describeGrants } from "../../terminal/approval.ts";
import { readAnswer } from "../../terminal/approval-prompt.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { type Block, hanging, lines } from "./view/block.ts";
import type { Screen } from "./view/screen.ts";
import { paint } from "./view/theme.ts";

const QUESTION = "Allow it? [y]es, for this [r]un, [a]lways, or [n]o (n WHY tells the model), then Enter";

/** Sub-agents can ask at once. Each call is pinned above its question, one at a time, so that an answer is to it. */
export function pinningEachCall(approver: Approver, screen: Screen): Approver {
  let earlier: Promise<unknown> = Promise.resolve();
  return (approval) => {
    const wait = approver(approval);
    return {
      seconds: wait.seconds,
      async ask(signal) {
        const before = earlier;
        const asked = Promise.race([before, signal.aborted || once(signal, "abort")]).then(() =>
          screen.pinning(approvalBlock(approval), async () =>
            signal.aborted ? undefined : wait.ask?.(signal),
          ),
        );
        earlier = Promise.allSettled([before, asked]);
        return asked;
      },
    };
  };
}

/** No answer is a default. Rejects when `signal` aborts, as when someone elsewhere has decided. */
export async function askForDecision(
  screen: Screen,
  approval: Approval,
  signal: AbortSignal,
): Promise<Decision> {
  const sure = `From now on this token may, without asking:\n${describeGrants(approval)}\nSure? [y/N]`;
  for (;;) {
    const decision = readAnswer(await screen.questions.ask(QUESTION, signal));
    if (decision === undefined) continue;
    if (decision.scope !== "always" || /^y(es)?$/i.test((await screen.questions.ask(sure, signal)).trim()))
      return decision;
  }
}

function approvalBlock(approval: Approval): Block {
  const heading = `${paint(["bold", "yellow"], "? Approval needed.")} ${safeLine(approval.reason)}`;
  const call = describeApproval(approval).split("\n");
  // A line that wraps goes on further in than any mark, so that it cannot pass for a line of its own.
  return lines((width) => [
    "",
    ...hanging(heading, width),
    ...call.flatMap((line) => hanging(line, width, 6)),
  ]);
}
