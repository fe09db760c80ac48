import { BARE_CALL } from "../../shared/bare-call.ts";
import type { RunState } from "../journal/state.ts";
import type { StopGuard } from "../loop/stop-guard.ts";

const REMINDER = "unapplied code";
const CODE_BLOCK = /^[ \t]*```/m;

/** Small models answer a task as they would in a chat: with code for someone else to paste. They are told so, once. */
export const unappliedCodeGuard: StopGuard = {
  name: REMINDER,

  async review({ reply, state }) {
    const isMeantToEdit = state.settings.kind !== "investigate" && !state.settings.aside;
    const isUnapplied =
      [CODE_BLOCK, BARE_CALL].some((shape) => shape.test(reply.content)) && !mayHaveWritten(state);
    if (!isMeantToEdit || !isUnapplied || state.reminders.includes(REMINDER)) return { kind: "pass" };
    const how = state.linesRead.length > 0 ? "Call edit_file now" : "Call read_file now, and then edit_file";
    return {
      kind: "reject",
      reminder: REMINDER,
      feedback: `Code in a reply changes nothing, and no file has been changed. ${how}. If the task needs no change, answer again.`,
    };
  },
};

function mayHaveWritten({ writtenFiles, history }: RunState): boolean {
  const isOpaque = (name: string): boolean => name === "bash" || name === "delegate";
  return (
    writtenFiles.size > 0 ||
    history.some(
      (said) =>
        said.kind === "digest" || (said.kind === "result" && isOpaque(said.action.tool_call.function.name)),
    )
  );
}
