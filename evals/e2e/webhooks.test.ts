import { createHmac } from "node:crypto";
import { expect, onTestFinished, test, vi } from "vitest";
import { Notice } from "../../shared/wire/webhooks.ts";
import { CHAT, hello } from "../support/chat.ts";
import { openChat } from "../support/chat-window.ts";
import { useGateway } from "../support/gateway.ts";
import { clearOfMidnight } from "../support/midnight.ts";
import { newProject } from "../support/project.ts";
import { startService } from "../support/service.ts";

const gateway = useGateway();
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });
const WORKSPACE = { workspace: "/srv/shop", sandboxed: true };

async function addWebhook(settings, answer) {
  const { url, requests } = await startService(answer);
  const { id, secret } = await gateway.admin.ok("POST /v1/webhooks", {
    url: `${url}/hook?key=in-the-url`,
    ...settings,
  });
  onTestFinished(() => gateway.admin.send(`DELETE /v1/webhooks/${id}`));
  const events = () => requests.map(({ body }) => Notice.parse(JSON.parse(body)));
  return {
    id,
    secret,
    requests,
    status: async () =>
      (await gateway.admin.ok("GET /v1/webhooks")).data.find((webhook) => webhook.id === id),
    /** Every event up to the end of a run. A token's events come in order, so none before it is still to come. */
    async untilRunEnds() {
      await eventually(() => expect(events().at(-1)?.type).toBe("run.finished"));
      return events();
    },
  };
}

async function finishRun(agent, settings) {
  const { id } = await agent.ok("POST /v1/runs", { ...WORKSPACE, ...settings });
  await agent.ok(`PATCH /v1/runs/${id}`, { outcome: "failed", reason: "A check failed." });
  return id;
}

test("a chat is announced once for each turn, and not for the user's own commands", async () => {
  const project = await newProject(gateway, () => ({ content: "Greetings." }));
  const webhook = await addWebhook({ events: ["run.finished"] });
  const chat = await openChat(project);
  await chat.send("!echo $((100 + 11))", "111");
  await chat.send("Hello", "Greetings.");
  await chat.send("!echo $((200 + 22))", "222");
  await chat.send("/cost", "Tokens in");
  await finishRun(project.agent);

  const outcomes = async () => (await webhook.untilRunEnds()).map(({ data }) => data.outcome);
  await eventually(async () => expect(await outcomes()).toEqual(["unverified", "failed"]));
});

test("approvals and finished runs are posted, signed, with no secret of the call's", async () => {
  const agent = await gateway.token();
  const webhook = await addWebhook({});
  const run = await agent.ok("POST /v1/runs", WORKSPACE);
  const key = `ghp_${"a1".repeat(18)}`;
  const action = {
    run_id: run.id,
    tool: "bash",
    arguments: { command: `git push origin ${key}` },
    source: "hook",
  };
  const { approval_id } = await agent.ok("POST /v1/actions", action);
  await gateway.admin.ok(`POST /v1/approvals/${approval_id}/decision`, { decision: "approve" });
  await agent.ok(`POST /v1/approvals/${approval_id}/redeem`, { key: "k" });
  await finishRun(agent, { parent_id: run.id });
  await agent.ok(`PATCH /v1/runs/${run.id}`, { outcome: "success", reason: "It passed." });

  expect(await webhook.untilRunEnds()).toMatchObject([
    {
      type: "approval.pending",
      data: { id: approval_id, arguments: { command: "git push origin [masked]" } },
    },
    { type: "approval.decided", data: { status: "approved", decided_by_name: "admin" } },
    {
      type: "run.finished",
      data: { id: run.id, token_id: agent.id, outcome: "success", reason: "It passed." },
    },
  ]);
  for (const { url, headers, body } of webhook.requests) {
    const { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signature } = headers;
    const mac = createHmac("sha256", Buffer.from(webhook.secret.replace("whsec_", ""), "base64"));
    expect(signature).toBe(`v1,${mac.update(`${id}.${timestamp}.${body}`).digest("base64")}`);
    expect(Math.abs(timestamp - Date.now() / 1000)).toBeLessThan(300);
    expect([url, id, body.includes(key)]).toEqual(["/hook?key=in-the-url", JSON.parse(body).id, false]);
  }
});

test("a budget is warned of once at each threshold and once when it refuses, and anew once raised", async () => {
  const agent = await gateway.token({ budget_usd: 1, budget_period: "monthly" });
  const webhook = await addWebhook({ token_id: agent.id });
  const model = await gateway.model(
    ({ body }) => ({ content: "Hi.", usage: { prompt_tokens: 1, completion_tokens: body.max_tokens } }),
    { price: { input: 0, output: 10_000 } },
  );
  const spendCents = async (max_tokens) => (await agent.send(CHAT, hello(model.id, { max_tokens }))).status;
  await clearOfMidnight();
  const statuses = [];
  for (const cents of [79, 1, 5, 11, 1, 10, 10]) statuses.push(await spendCents(cents));
  await gateway.admin.ok(`PATCH /v1/tokens/${agent.id}`, { budget_usd: 2 });
  await spendCents(70);
  await finishRun(agent);

  expect(statuses).toEqual([200, 200, 200, 200, 200, 402, 402]);
  expect((await webhook.untilRunEnds()).slice(0, -1)).toMatchObject([
    { type: "budget.low", data: { threshold_percent: 80, spent_usd: 0.8, budget_period: "monthly" } },
    { type: "budget.low", data: { threshold_percent: 95, spent_usd: 0.96 } },
    { type: "budget.exhausted", data: { spent_usd: 0.97 } },
    { type: "budget.low", data: { threshold_percent: 80, budget_usd: 2 } },
  ]);
});

test("a redirect is not followed, and the same event is tried again, even after a crash", async () => {
  const [agent, elsewhere] = [await gateway.token(), await startService()];
  let isUp = false;
  const webhook = await addWebhook({}, (_, response) =>
    response.writeHead(isUp ? 204 : 307, { location: elsewhere.url }).end(),
  );
  await finishRun(agent);
  await eventually(async () =>
    expect(await webhook.status()).toMatchObject({ waiting: 1, last_error: "It answered HTTP 307." }),
  );
  // The receiver is up from the moment of the kill. Each try that failed during a slow start would put the next further off.
  const restarted = gateway.crash();
  const tries = webhook.requests.length;
  isUp = true;
  await restarted;

  await eventually(() => expect(webhook.requests.length).toBeGreaterThan(tries));
  await eventually(async () =>
    expect(await webhook.status()).toMatchObject({ waiting: 0, last_error: null }),
  );
  expect(new Set(webhook.requests.map(({ body }) => body)).size).toBe(1);
  expect(elsewhere.requests).toEqual([]);
});

test("a receiver that hangs holds up neither the ledger nor another, which gets only what it asked for", async () => {
  const [agent, other] = [await gateway.token({ budget_usd: 0 }), await gateway.token()];
  const hung = await addWebhook({}, () => undefined);
  const choosy = await addWebhook({ token_id: agent.id, events: ["run.finished"] });
  await finishRun(other);
  await eventually(() => expect(hung.requests).toHaveLength(1));
  await agent.send(CHAT, hello((await gateway.model(() => ({ content: "Hi." }))).id));
  const id = await finishRun(agent);

  expect(await choosy.untilRunEnds()).toMatchObject([{ data: { id } }]);
  expect(await agent.ledger({ kind: "run" })).toHaveLength(2);
  expect(await hung.status()).toMatchObject({ waiting: 3, last_error: null });
});

test("only an admin sees webhooks, and nothing gives back a secret or the rest of a URL", async () => {
  const { secret } = await addWebhook({});
  const { admin, worker } = gateway;
  const kept = [
    await admin.ok("GET /v1/webhooks"),
    await admin.ledger(),
    await worker.database.prepare("SELECT * FROM webhooks").all(),
  ];
  const add = async (body) => (await admin.send("POST /v1/webhooks", body)).body.error.param;

  expect([secret, "in-the-url"].filter((text) => JSON.stringify(kept).includes(text))).toEqual([]);
  expect((await (await gateway.token({ role: "approver" })).send("GET /v1/webhooks")).status).toBe(403);
  expect([await add({ url: "not a url" }), await add({ url: "http://a:b@127.0.0.1/" })]).toEqual([
    "url",
    "url",
  ]);
});
