import { onTestFinished, vi } from "vitest";
import { newProject } from "./project.ts";
import { startTelegram } from "./telegram.ts";

/** A project with a scripted model, a channel on a stand-in for Telegram, and one paired member. */
export async function chatProject(gateway, script, options) {
  const project = await newProject(gateway, script, options);
  const telegram = await startTelegram(gateway, project.agent.id);
  const waiting = async () => (await project.agent.ok(`GET ${telegram.path}/messages`)).data;
  return {
    ...project,
    telegram,
    member: await telegram.pair("member", { name: "Member" }),

    /** `gatehouse listen`, until the test ends. */
    listen(flags = [], more) {
      const listener = project.gatehouse(["listen", ...flags], more);
      onTestFinished(() => listener.kill() && listener);
      return listener;
    },

    /** Until every message so far has been stored, answered and acknowledged. */
    settled: () =>
      vi.waitUntil(async () => telegram.bot.unconfirmed.length === 0 && (await waiting()).length === 0, {
        timeout: 50_000,
        // Each look costs the gateway about as much as a step of the run.
        interval: 200,
      }),

    /** What the model was told in the user's voice, by the person or by a guard. */
    told: () =>
      project.model.requests
        .at(-1)
        .body.messages.flatMap(({ role, content }) => (role === "user" ? content : [])),
  };
}
