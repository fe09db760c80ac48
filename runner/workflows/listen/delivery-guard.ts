import type { StopGuard } from "../../loop/stop-guard.ts";
import { NOTE_MARK, unsentPassages } from "./passages.ts";

const NAME = "delivery";

const NOTHING_SENT =
  "You have sent nothing. The person sees only what you send with the reply tool, so call it now.";

/** In a channel only what is sent is seen, which models forget. It sends a turn back once at most. */
export const deliveryGuard: StopGuard = {
  name: NAME,

  async review({ state: { speech, reminders } }) {
    const unsent = unsentPassages(speech);
    const objections = [
      ...(speech.sent.length === 0 ? [NOTHING_SENT] : []),
      ...(unsent.length > 0 ? [aboutUnsent(unsent)] : []),
    ];
    if (objections.length === 0 || reminders.includes(NAME)) return { kind: "pass" };
    return { kind: "reject", reminder: NAME, feedback: objections.join("\n") };
  },
};

function aboutUnsent(passages: string[]): string {
  const ask = `The person has not seen this text of yours. Send it with reply, or, if it was only for you, answer "${NOTE_MARK}" and why.`;
  return [ask, ...passages].join("\n\n");
}
