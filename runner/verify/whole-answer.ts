import { BARE_CALL } from "../../shared/bare-call.ts";
import type { ModelReply } from "../journal/events.ts";
import type { StopGuard } from "../loop/stop-guard.ts";

const MAX_REMINDERS = 3;

/** How the model families end a tool call that their server has failed to pick up. */
const CALL_LEFT_IN_TEXT =
  /(<\/?tool_call>|<\/function>|<\|tool_call(s_section)?_end\|>)\s*$|^\s*\[TOOL_CALLS\]/;

const ENDS_IN_JSON = /\}\s*(?:```)?$/;

/** A reply with no tool call is the final answer, unless it is plainly no answer at all. */
export const wholeAnswerGuard: StopGuard = {
  name: "whole answer",

  async review({ reply, rejections, state }) {
    const flaw = flawIn(reply);
    const hasSaidItAll = reply.content.trim() === "" && state.speech.sent.length > 0;
    if (flaw === undefined || hasSaidItAll) return { kind: "pass" };
    if (rejections < MAX_REMINDERS) {
      return { kind: "reject", feedback: `Your reply ${flaw}. Call a tool, or give a short final answer.` };
    }
    const reason = `The model gave no usable answer: its last reply ${flaw}.`;
    return { kind: "end", ending: { outcome: "incomplete", cause: "no_answer", reason } };
  },
};

export function flawIn({ content, finish_reason }: ModelReply): string | undefined {
  if (finish_reason === "length") return "was cut off by the output limit";
  if (finish_reason === "content_filter") return "was stopped by the provider's filter";
  if (content.trim() === "") return "was empty";
  const hasCall =
    CALL_LEFT_IN_TEXT.test(content) || (BARE_CALL.test(content) && ENDS_IN_JSON.test(content.trimEnd()));
  return hasCall ? "had a tool call written as text, which did not run" : undefined;
}
