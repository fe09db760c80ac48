import { firstLine } from "../../../shared/first-line.ts";
import { field, tryParseJson } from "../../../shared/json.ts";
import { oneAtATime } from "../../../shared/one-at-a-time.ts";
import type { Action } from "../../../shared/wire/actions.ts";
import type { Agent, Observation } from "../../loop/agent.ts";
import { shorten } from "../../tools/clip.ts";

/** Connects several sub-agents to their parent's one screen and one approver. */
export class Switchboard {
  readonly #parent: Pick<Agent, "approver" | "observe">;
  readonly #inTurn = oneAtATime();
  /** What was said while a question is on the screen, which it would write over. */
  #held: Observation[] | undefined;

  constructor(parent: Pick<Agent, "approver" | "observe">) {
    this.#parent = parent;
  }

  say(label: string, text: string): void {
    this.#show({ type: "tool_output", text: `${label}: ${shorten(firstLine(text), 200)}\n` });
  }

  lineFor(label: string): Pick<Agent, "approver" | "observe"> {
    return {
      observe: (observation) => {
        if (observation.type === "notice")
          this.#show({ type: "notice", text: `${label}: ${observation.text}` });
        if (observation.type === "model_replied")
          for (const action of observation.reply.actions) this.say(label, describe(action));
      },
      approver: (approval) => {
        const { seconds, ask } = this.#parent.approver(approval);
        const put = async (signal: AbortSignal): Promise<void> => {
          if (signal.aborted) return;
          this.#parent.observe({ type: "notice", text: `${label} asks:` });
          this.#parent.observe({ type: "approval_needed", approval });
          await ask?.(signal);
        };
        return { seconds, ask: (signal) => this.#inTurn(() => this.#holdingOthers(() => put(signal))) };
      },
    };
  }

  async #holdingOthers(question: () => Promise<void>): Promise<void> {
    const held: Observation[] = [];
    this.#held = held;
    try {
      await question();
    } finally {
      this.#held = undefined;
      for (const observation of held) this.#parent.observe(observation);
    }
  }

  #show(observation: Observation): void {
    if (this.#held) this.#held.push(observation);
    else this.#parent.observe(observation);
  }
}

function describe({ tool_call: { function: call } }: Action): string {
  const args = tryParseJson(call.arguments);
  const subject = ["command", "pattern", "path", "url"].map((name) => field(args, name)).find(Boolean);
  return `${call.name} ${subject ?? ""}`.trim();
}
