import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listRuns } from "../../runner/journal/stored-runs.ts";
import { SAMPLE_CHECK, SAMPLE_SOLUTION } from "../../runner/workflows/demo/sample.ts";
import { inOrder } from "../../runner/workflows/demo/scripted-model.ts";
import { calling, latch } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { chatProject } from "../support/listener.ts";
import { newProject, RUNS_UNASKED } from "../support/project.ts";

const gateway = useGateway();
const DIE_AFTER = new URL("../support/die-after.js", import.meta.url).href;
const DONE = { content: "Done." };

/** Replies with everything that the person has said in this conversation. */
function echo({ body: { messages } }) {
  const said = messages.flatMap(({ role, content }) => (role === "user" ? content : []));
  return messages.at(-1).role === "tool" ? DONE : calling("reply", { text: said.join(" + ") });
}

/** As `echo`, but the first request waits to be let go. */
function heldEcho() {
  const [asked, letGo] = [latch(), latch()];
  let isFirst = true;
  const script = async (request) => {
    const wait = isFirst && letGo.opened;
    isFirst = false;
    await Promise.all([asked.open(), wait]);
    return echo(request);
  };
  return { script, asked: asked.opened, letGo: letGo.open };
}

test("a message becomes a run, an approval by button, a verified result and a delivered reply", async () => {
  const rest = {
    3: calling("bash", { command: "echo released > released.txt", network: true }),
    4: calling("reply", { text: "No cent is lost now." }),
    5: DONE,
  };
  const script = (request) =>
    rest[request.body.messages.filter(({ role }) => role === "assistant").length] ?? SAMPLE_SOLUTION(request);
  const project = await chatProject(gateway, script, { sample: true, token: RUNS_UNASKED });
  const { member, telegram } = project;
  const approver = await telegram.pair("approver", { name: "Approver" });
  const listener = project.listen(["--check", SAMPLE_CHECK, "--json"]);

  await telegram.stranger().say("Delete everything");
  await member.say("Fix the failing test");
  expect((await approver.waitForButtons()).text).toContain("echo released > released.txt");
  await approver.press("Approve");
  await project.settled();

  expect(member.texts().slice(-2)).toEqual([
    "No cent is lost now.",
    expect.stringMatching(/^\[Gatehouse\] success: .*red to green.*\nChanged: released.txt, src\/split.js\n/),
  ]);
  expect(member.received().filter(({ reply_markup }) => reply_markup)).toEqual([]);
  expect(JSON.stringify(project.model.requests)).not.toContain("Delete everything");
  expect(JSON.stringify(await project.agent.ledger({ kind: "approval" }))).toContain("Approver");
  expect(await project.agent.ledger({ kind: "action" })).toContainEqual(
    expect.objectContaining({ capability: "reply", verdict: "allow" }),
  );
  listener.kill();
  const { exitCode, stdout } = await listener;
  expect([exitCode, JSON.parse(stdout).outcome]).toEqual([0, "success"]);
});

test("each chat is one conversation, taken in turn, until /new", async () => {
  const { script, asked, letGo } = heldEcho();
  const project = await chatProject(gateway, script);
  const { member } = project;
  const other = await project.telegram.pair();
  project.listen();

  await member.say("one");
  await asked;
  await other.say("two");
  await other.waitFor("waits its turn");
  expect((await project.gatehouse(["listen"])).stderr).toContain("Another process is listening");
  letGo();
  await project.settled();
  for (const text of ["three", "/new", "four"]) await member.say(text);
  await project.settled();

  const ofModel = (person) => person.texts().filter((text) => !text.startsWith("[Gatehouse]"));
  expect([member, other].map(ofModel)).toEqual([["one", "one + three", "four"], ["two"]]);
});

test("/stop ends the sender's turns, running or waiting, and nobody else's", async () => {
  const { script, asked } = heldEcho();
  const project = await chatProject(gateway, script);
  const { member } = project;
  const other = await project.telegram.pair();
  project.listen();

  await member.say("one");
  await asked;
  await other.say("/stop");
  await member.say("two");
  await member.say("/stop");
  await project.settled();
  const interrupted = expect.stringContaining("incomplete: The run was interrupted.");
  expect(member.texts()).toEqual([expect.stringContaining("waits its turn"), interrupted, interrupted]);
  expect(other.texts()).toEqual(["[Gatehouse] Nothing is running for you."]);
});

test("a message that waits its turn is dropped when its sender is unpaired", async () => {
  const { script, asked, letGo } = heldEcho();
  const project = await chatProject(gateway, script);
  const { member, telegram } = project;
  const other = await telegram.pair();
  project.listen();

  await member.say("one");
  await asked;
  await other.say("Delete everything");
  await other.waitFor("waits its turn");
  await gateway.admin.ok(`DELETE ${telegram.path}/people/${other.chatId}`);
  await member.say("two");
  letGo();
  await member.waitFor("one + two");
  expect(JSON.stringify(project.model.requests)).not.toContain("Delete everything");
});

test("stopped in mid-turn it says so, and the next listener finishes that turn and what came meanwhile", async () => {
  const { script, asked } = heldEcho();
  const project = await chatProject(gateway, script);
  const { member } = project;
  const first = project.listen();
  await member.say("one");
  await asked;
  first.kill("SIGINT");
  await first;
  expect(member.texts()).toEqual([expect.stringContaining("incomplete: The listener was stopped.")]);

  await member.say("two");
  project.listen();
  await project.settled();
  expect(member.texts().filter((text) => !text.startsWith("[Gatehouse]"))).toEqual(["one", "one + two"]);
});

test("killed again and again, it does each turn once and sends each reply once", async () => {
  const script = ({ body: { messages } }) => {
    const [last, turn] = [
      messages.at(-1),
      messages.filter(({ content }) => /^turn/.test(content ?? "")).length,
    ];
    if (last.content === "Sent.") return DONE;
    return /^turn/.test(last.content)
      ? calling("bash", { command: `echo ${turn} >> log` })
      : calling("reply", { text: `did ${turn}` });
  };
  const project = await chatProject(gateway, script, { token: RUNS_UNASKED });
  for (const text of ["turn 1", "turn 2"]) await project.member.say(text);
  for (const events of [1, 5, 3, 4, 4, 2, 4, 4]) {
    const env = { DIE_AFTER: String(events) };
    expect(await project.listen([], { env, nodeOptions: ["--import", DIE_AFTER] })).toMatchObject({
      signal: "SIGKILL",
    });
  }
  project.listen();
  await project.settled();

  expect(project.member.texts().filter((text) => !text.includes("waits its turn"))).toEqual([
    "did 1",
    expect.stringContaining("Changed: log"),
    "did 2",
    expect.stringContaining("Changed: log"),
  ]);
  expect(readFileSync(join(project.folder, "log"), "utf8")).toBe("1\n2\n");
  expect(project.told().filter((text) => text.startsWith("turn"))).toEqual(["turn 1", "turn 2"]);
});

test("it waits out an outage of the gateway, and one of the chat service", async () => {
  const project = await chatProject(gateway, inOrder({ content: "Yes." }));
  const { member } = project;
  project.listen();
  await member.say("/help");
  await project.settled();

  await gateway.crash();
  project.telegram.failSends("down", "down", "down", "down");
  await member.say("Are you there?");
  await project.settled();
  expect(member.texts()).toEqual([expect.stringContaining("/stop"), "Yes."]);
});

test("a conversation whose journal is gone starts afresh", async () => {
  const project = await chatProject(gateway, echo);
  project.listen();
  await project.member.say("one");
  await project.settled();
  rmSync(join(project.home, "runs", listRuns(project.home)[0].id), { recursive: true });

  await project.member.say("two");
  await project.settled();
  expect(project.member.texts()).toEqual(["one", "two"]);
});

test("with no channel, it says how to add one", async () => {
  const { exitCode, stderr } = await (await newProject(gateway, echo)).gatehouse(["listen"]);

  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("channels add")]);
});
