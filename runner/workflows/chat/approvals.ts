import { once } from "node:events";
import type { Approval, Decision } from "../../../shared/wire/approvals.ts";
import type { Approver } from "../../loop/agent.ts";
import { describeApproval } from "../../terminal/approval.ts";
import { askForDecision } from "../../terminal/approval-dialogue.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { type Block, hanging, lines } from "./view/block.ts";
import type { Screen } from "./view/screen.ts";
import { paint } from "./view/theme.ts";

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

/** Rejects when `signal` aborts, as when someone elsewhere has decided. */
export function promptInChat(
  { questions }: Screen,
  approval: Approval,
  signal: AbortSignal,
): Promise<Decision> {
  return askForDecision(approval, {
    choose: (question) => questions.ask(`${question}, then Enter`, signal),
    confirm: (warning, question) => questions.ask(`${warning}\n${question}`, signal),
  });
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
