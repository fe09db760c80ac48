import { field, tryParseJson } from "../../../../shared/json.ts";
import type { Action } from "../../../../shared/wire/actions.ts";
import type { Observer } from "../../../loop/agent.ts";
import { Progress } from "../../../terminal/progress.ts";

/** A line for each call, that says what it is about. What the roles write is left for the guide. */
export function showProgress(stream: NodeJS.WriteStream): Observer {
  const progress = new Progress(stream);
  return (observation) => {
    if (observation.type !== "text") progress.show(observation);
    if (observation.type !== "model_replied") return;
    for (const action of observation.reply.actions) progress.expect([action], labelOf(action));
  };
}

function labelOf({ tool_call: { function: call } }: Action): string {
  const args = tryParseJson(call.arguments);
  const subjects = ["name", "system", "on", "id", "claim", "ruling"].map((name) => field(args, name));
  return `${call.name} ${subjects.filter((subject) => typeof subject === "string").join(" on ")}`.trim();
}
