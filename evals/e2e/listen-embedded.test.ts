import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findHost } from "../../runner/embedded/host-record.ts";
import { pidOf } from "../../runner/machine/processes.ts";
import { startScriptedModel } from "../../runner/workflows/demo/scripted-model.ts";
import { scratchFolder } from "../../runner/workspace/scratch.fixture.ts";
import { startBotApi } from "../support/bot-api.ts";
import { calling } from "../support/chat.ts";
import { startService } from "../support/service.ts";
import { personOn } from "../support/telegram.ts";
import { newUser } from "../support/user.ts";

/** Goes by the person's last message. */
function script({ body: { messages } }) {
  const last = messages.at(-1);
  if (last.content === "Sent.") return { content: "Done." };
  if (last.content === "Make a file") return calling("ask_user", { question: "Called what?" });
  if (last.content === "notes") return calling("bash", { command: "echo made >> notes", network: true });
  return calling("reply", { text: `Heard: ${last.content}` });
}

test("on the embedded gateway: a question, an approval that outlives the run and the gateway, and a move", async () => {
  const [user, folder] = [newUser(), scratchFolder()];
  const [bot, receiver, model] = [
    await startBotApi(),
    await startService(),
    await startScriptedModel(script),
  ];
  onTestFinished(() => Promise.all([user.close(), model.close()]));
  const output = async (line, options) => {
    const { stdout, stderr, exitCode } = await user.run(line.split(" "), options);
    expect(exitCode, stderr).toBe(0);
    return stdout;
  };
  await output(`providers add box --base-url ${model.baseUrl} --free`);
  await output("models add coder --route box/scripted --window 32768 --free");
  await output(`webhooks add ${receiver.url}`);
  await output(`channels add --base-url ${bot.url} --secret-stdin`, { input: bot.token });
  const person = personOn(bot, { id: 7, is_bot: false, first_name: "Owl" });
  await person.say(JSON.parse(await output("channels pair --approver --json")).code);
  const listener = user.run(["listen", "@stand_in_bot", "-C", folder, "--model", "coder", "--wait", "0"]);
  onTestFinished(() => listener.kill("SIGKILL") && listener);

  await person.say("Make a file");
  await person.waitFor("until you answer the agent: Called what?");
  await person.say("notes");
  await person.waitFor("Once it is decided");
  await person.waitForButtons();
  const host = findHost(user.home);
  process.kill(pidOf(host.host), "SIGKILL");
  await person.press("Approve");
  await person.waitFor("Approved by Owl");
  expect(existsSync(join(folder, "notes"))).toBe(false);
  await person.say("Go on");
  await person.waitFor("Changed: notes");

  expect(readFileSync(join(folder, "notes"), "utf8")).toBe("made\n");
  expect(person.texts().filter((text) => text.startsWith("Heard"))).toEqual(["Heard: Go on"]);
  const events = () =>
    new Map(receiver.requests.map(({ body }) => JSON.parse(body)).map((e) => [e.id, e.type]));
  await vi.waitUntil(() => events().size === 5, { timeout: 20_000 });
  expect([...events().values()].filter((type) => type !== "run.finished")).toEqual([
    "approval.pending",
    "approval.decided",
  ]);

  listener.kill("SIGSTOP");
  await output("gateway stop");
  const squatter = createServer((_, response) => response.writeHead(404).end("Something else"));
  await once(squatter.listen(new URL(host.url).port, "127.0.0.1"), "listening");
  onTestFinished(() => squatter.close().closeAllConnections());
  listener.kill("SIGCONT");
  const { exitCode, stdout, stderr } = await listener;
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("The gateway has moved")]);
  expect(stdout + stderr + readFileSync(join(user.home, "gateway", "host.log"))).not.toContain(bot.token);
});
