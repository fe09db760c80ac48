import { oneAtATime } from "../../../shared/one-at-a-time.ts";
import { loadConfig } from "../../config/config.ts";
import { Hook } from "../../config/hooks.ts";
import type { Agent } from "../../loop/agent.ts";
import type { ProposedStop, Review } from "../../loop/stop-guard.ts";
import type { Extension, Place } from "../extension.ts";
import { atOriginal } from "../original.ts";
import { aroundTools, type RunHook } from "./around-tools.ts";
import { runHook } from "./run-hook.ts";

const MOST_REJECTIONS = 3;

/** The user's and the project's commands, before and after a tool and at a final answer. */
export function openHooks(place: Place): Extension {
  // The user's come first, and a repository's are added to them, never put in their place.
  const all = loadConfig(atOriginal(place))
    .layers.toReversed()
    .flatMap(({ values }) => Hook.array().parse(values.hooks ?? []));
  if (all.length === 0) return {};

  // Reads run together. Their hooks take turns, so that an approver is asked one thing at a time.
  const inTurn = oneAtATime();
  const run: RunHook = (agent, hook, input) => inTurn(() => runHook(agent, hook, { input, place }));

  let agent: Agent;
  const review = async ({ reply, rejections }: ProposedStop): Promise<Review> => {
    for (const hook of all.filter(({ on }) => on === "stop")) {
      const ran = await run(agent, hook, { answer: reply.content, rejections });
      if (ran.kind === "blocked") return { kind: "end", ending: ran.ending };
      if (ran.kind === "failed") return objectionOf(hook, ran.output, rejections);
      if (ran.kind === "not run") place.notify(`A stop hook was refused: ${hook.command}. ${ran.reason}`);
    }
    return { kind: "pass" };
  };
  return {
    hooks: aroundTools(all, run),
    guards: [{ name: "hooks", review }],
    async begin(current) {
      agent = current;
      return undefined;
    },
  };
}

function objectionOf({ command }: Hook, output: string, rejections: number): Review {
  if (rejections < MOST_REJECTIONS)
    return {
      kind: "reject",
      feedback: `A hook says that you are not done: ${command}\n${output}`,
      keep: true,
    };
  return {
    kind: "end",
    ending: { outcome: "failed", cause: "hook", reason: `A stop hook still fails: ${command}` },
  };
}
