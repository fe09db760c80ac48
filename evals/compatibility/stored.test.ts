import { createHmac } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readDeployment } from "../../runner/cli/commands/deploy/record.ts";
import { readMemory } from "../../runner/embedded/discovery/memory.ts";
import { readHistory } from "../../runner/workflows/chat/history.ts";
import { CHAT, hello } from "../support/chat.ts";
import { clientOf } from "../support/gateway.ts";
import { personOn } from "../support/telegram.ts";
import { releases } from "./releases.ts";
import { KEYS, MEMBER, openDesk } from "./sample/desk.ts";
import { layOut } from "./sample/keep.ts";

test.for(releases())("what %s stored opens whole, and is used", { timeout: 300_000 }, async (release) => {
  const desk = await openDesk();
  const facts = layOut(release, desk.root);
  const { GATEHOUSE_URL: url } = await desk.json("env");
  const opened = { ...desk, facts, url, agent: clientOf({ url }, facts.agent_token) };

  await tokensAndSpendHold(opened);
  await keysAndGrantsHold(opened);
  await waitingWebhookIsSent(opened);
  await blockedRunResumes(opened);
  await finishedRunUndoes(opened);
  await conversationGoesOn(opened);
  await ledgerVerifiesAndHasGrown(opened);
  await workflowsRemember(opened);
  await settingsHold(opened);
});

async function tokensAndSpendHold({ agent, facts, url }) {
  expect(await agent.ok("GET /v1/me")).toMatchObject({
    budget_usd: 5,
    spent_usd: facts.spent_usd,
    policy: "careful",
  });
  const former = await clientOf({ url }, facts.revoked_token).send("GET /v1/me");
  expect(former.body.error.message).toContain("revoked");
}

async function keysAndGrantsHold({ agent, facts, model, service }) {
  await agent.ok(CHAT, hello("everyday"));
  expect(model.requests.at(-1).headers.authorization).toBe(`Bearer ${KEYS.provider}`);
  expect((await agent.ok("GET /v1/me")).spent_usd).toBeGreaterThan(facts.spent_usd);
  expect((await agent.ok(CHAT, hello("pulled"))).choices[0].message.content).toContain("tiny.gguf");

  // A grant holds in the folder that it was given for, which the gate knows only by name.
  const { id: run_id } = await agent.ok("POST /v1/runs", {
    workspace: `${facts.root}/work`,
    sandboxed: false,
  });
  const propose = (tool, args) =>
    agent.ok("POST /v1/actions", { run_id, tool, arguments: args, source: "user" });
  await agent.ok(`POST /v1/actions/${(await propose("lookup", {})).action_id}/execute`);
  expect(service.requests.find(({ url }) => url === "/lookup").headers.authorization).toBe(
    `Bearer ${KEYS.service}`,
  );
  // The policy asks about both. The first has a grant.
  expect((await propose("bash", { command: "touch granted" })).state).toBe("released");
  expect((await propose("bash", { command: "mkdir other" })).state).toBe("pending");
}

async function waitingWebhookIsSent({ facts: { webhook }, service }) {
  const sent = () => service.requests.find(({ body }) => body.includes(webhook.waits_with_run));
  const { headers, body } = await vi.waitUntil(sent, { timeout: 60_000 });
  const signature = createHmac("sha256", Buffer.from(webhook.secret.replace("whsec_", ""), "base64"))
    .update(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`)
    .digest("base64");
  expect(headers["webhook-signature"]).toBe(`v1,${signature}`);
}

async function blockedRunResumes({ root, json, facts }) {
  await json(`approvals approve ${facts.approval.id}`);
  expect(await json(`resume ${facts.blocked_run}`)).toMatchObject({
    outcome: "success",
    changed_files: ["granted", "tidy.txt"],
  });
  expect(existsSync(join(root, "work/approved"))).toBe(true);
}

async function finishedRunUndoes({ root, json, facts }) {
  await json(`undo ${facts.finished_run}`);
  expect(["greeting.txt", "tidy.txt"].map((name) => existsSync(join(root, "work", name)))).toEqual([
    false,
    true,
  ]);
}

async function conversationGoesOn({ bot, gatehouse }) {
  const member = personOn(bot, MEMBER);
  // The stand-in writes only to chats that it has heard of, by any kind of update.
  await member.send({}, "my_chat_member");
  const listener = gatehouse("listen --no-check");
  const reply = await Promise.race([
    member.waitFor("You said"),
    listener.then(({ stderr }) => ({ text: stderr })),
  ]);
  listener.kill();
  await listener;
  expect(reply.text).toMatch(/Good morning.*Good evening/s);
}

async function ledgerVerifiesAndHasGrown({ json, facts }) {
  expect((await json("ledger verify ../export.jsonl")).entries).toBe(facts.entries);
  expect((await json("ledger verify")).entries).toBeGreaterThan(facts.entries);
}

async function workflowsRemember({ json, model }) {
  await json("scribe check", { cwd: "shop" });
  await json(["improve", "--dry-run", "--check", "sh check.sh"], { cwd: "shop" });
  expect(model.requests.at(-1).body.messages[1].content).toMatch(/landed.*Add a notice|Add a notice.*landed/);
  expect((await json("eval report ../eval")).summary).toMatchObject([{ passed: 1 }, { passed: 1 }]);
}

async function settingsHold({ root, home, json, model, facts, url }) {
  const teammate = join(root, "teammate");
  const logins = join(teammate, "logins/credentials.json");
  writeFileSync(logins, readFileSync(logins, "utf8").replaceAll(facts.url, url));
  const { data } = await json("policies list", { env: { GATEHOUSE_HOME: teammate } });
  expect(data.map(({ id }) => id)).toContain("careful");

  await json(["run", "Hello", "--no-check"]);
  expect(model.requests.at(-1).body.messages[0].content).toContain("Greetings are short.");
  expect(readDeployment(join(root, "operator"), facts.deployment.url)).toMatchObject(facts.deployment);
  expect(readMemory(home).seen).toMatchObject([{ id: "sample", state: "user" }]);
  expect(readHistory({ home, workspace: join(root, "work") })).toEqual(["Greet"]);
}
