import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { beforeAll, expect, test } from "vitest";
import { startBotApi } from "../support/bot-api.ts";
import { CHAT, calling, eventsOf, hello, inRun } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { readReference } from "../support/reference.ts";
import { modelList, startStandIn } from "../support/stand-in.ts";
import { personOn } from "../support/telegram.ts";

const gateway = useGateway();

/** The things that a schema describes in an answer of each media type. */
const READERS = {
  "application/json": async (response) => [await response.json()],
  "application/x-ndjson": async (response) =>
    (await response.text())
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  "text/csv": async (response) => [await response.text()],
  "text/event-stream": eventsOf,
};

let reference = {};
let schemas = {};
const seen = new Set();

beforeAll(async () => {
  reference = await readReference(gateway);
  const closed = JSON.parse(JSON.stringify(reference.document), (_, value) => close(value));
  schemas = addFormats(new Ajv({ strict: false })).addSchema(closed, "reference");
});

test("it is valid OpenAPI 3.1, needs no token, and names each operation and schema", async () => {
  const validator = new Validator();
  const ids = [...reference.operations.values()].map(({ operationId }) => operationId);

  expect(await validator.validate(structuredClone(reference.document))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(new Set(ids).size).toBe(ids.length);
  expect(
    Object.keys(reference.document.components.schemas).filter((name) => !/^[A-Z][A-Za-z]+$/.test(name)),
  ).toEqual([]);
});

test("real requests and answers of every route, in every media type, are as it says", async () => {
  const { admin } = gateway;
  await ask(admin, "GET /health");
  await ask(admin, "GET /openapi.json");
  const settings = {
    name: "a",
    role: "agent",
    budget_usd: 5,
    budget_period: "daily",
    expires_at: "2999-01-01",
    store_content: true,
  };
  const { id, token } = await ask(admin, "POST /v1/tokens", settings);
  const agent = gateway.as(token);
  await ask(agent, "GET /v1/me");

  const service = await startStandIn({ "/v1/models": modelList(["listed"]), "/status": { up: true } });
  await ask(admin, "POST /v1/providers", { id: "p", base_url: service.url, api_key: "made-up" });
  await ask(admin, "POST /v1/providers/p/sync");
  const { route } = await gateway.provider(() => calling("bash", { command: "ls" }, { content: "Looking." }));
  await ask(admin, "POST /v1/models", { id: "m", context_window: 32_768, routes: [route] });
  await ask(admin, "POST /v1/models", { id: "alias", alias_of: "m" });
  await ask(admin, "POST /v1/capabilities", {
    name: "status",
    description: "Status",
    request: { url: `${service.url}/status` },
  });
  await ask(admin, "PATCH /v1/capabilities/status", { enabled: true });
  await ask(admin, "POST /v1/policies", {
    id: "own",
    rules: [{ capability: "status", verdict: "ask", reason: "Careful." }],
  });
  await ask(admin, `PATCH /v1/tokens/${id}`, { policy: "own", rpm: null });
  await ask(agent, "POST /v1/gate/check", { tool: "bash", arguments: { command: "ls" } });

  const run = await ask(agent, "POST /v1/runs", { workspace: "/srv/shop", sandboxed: true });
  await ask(agent, CHAT, hello("m"), inRun(run));
  await ask(agent, CHAT, hello("m", { stream: true, stream_options: { include_usage: true } }), inRun(run));
  const { action_id, approval_id } = await ask(agent, "POST /v1/actions", {
    run_id: run.id,
    tool: "status",
    arguments: {},
    source: "user",
  });
  await ask(agent, `POST /v1/approvals/${approval_id}/redeem`, { key: "k" });
  await ask(admin, `POST /v1/approvals/${approval_id}/decision`, { decision: "approve", scope: "always" });
  await ask(agent, `POST /v1/approvals/${approval_id}/redeem?wait=1`, { key: "k" });
  await ask(agent, `POST /v1/actions/${action_id}/execute`);
  await ask(agent, `PATCH /v1/runs/${run.id}`, { results: [{ action_id, ok: true }], outcome: "success" });
  await ask(admin, "POST /v1/ledger/flush");
  await ask(admin, "POST /v1/console/tickets");

  const webhook = await ask(admin, "POST /v1/webhooks", { url: service.url, events: ["run.finished"] });
  await ask(admin, "GET /v1/webhooks");
  await ask(admin, `DELETE /v1/webhooks/${webhook.id}`);
  await askOfChannel(agent, id);

  const lists = [
    "tokens",
    "providers",
    "models",
    "capabilities",
    "policies",
    "runs",
    "approvals",
    "grants",
    "ledger",
    "usage?group_by=token",
    `runs/${run.id}/timeline`,
  ];
  for (const list of lists) expect((await ask(admin, `GET /v1/${list}`)).data, list).not.toEqual([]);
  for (const path of [
    `runs/${run.id}`,
    `approvals/${approval_id}`,
    "ledger/key",
    "ledger/contents",
    "ledger/export?format=csv",
  ])
    await ask(agent, `GET /v1/${path}`);
  await ask(admin, "POST /v1/ledger/prune", await ask(agent, "GET /v1/ledger/export"));
  await ask(admin, `DELETE /v1/grants/${(await ask(agent, "GET /v1/grants")).data[0].id}`);
  for (const path of [`tokens/${id}`, "policies/own", "capabilities/status", "models/alias", "providers/p"]) {
    await ask(admin, `GET /v1/${path}`);
    await ask(admin, `DELETE /v1/${path}`);
  }

  const documented = [...reference.operations].flatMap(([route, { responses }]) =>
    Object.keys((responses[200] ?? responses[201]).content).map((type) => `${route} ${type}`),
  );
  // That one succeeds only while a key is being rotated. There, in deploy.test.ts, the command parses its answer.
  expect(documented.filter((answer) => !seen.has(answer))).toEqual([
    "POST /v1/secrets/reseal application/json",
  ]);
});

test("every route's refusals of a wrong token, id, query or body are among its errors", async () => {
  const clients = [gateway.admin, await gateway.token(), gateway.as("unknown")];
  for (const [route, { responses }] of reference.operations) {
    const request = route.replace(/\{\w+\}/g, "x");
    const body = route.startsWith("GET") ? undefined : {};
    const answers = await Promise.all(
      clients.flatMap((client) => [client.fetch(request, body), client.fetch(`${request}?limit=0`, body)]),
    );
    for (const refusal of answers.filter(({ ok }) => !ok)) {
      const said = await refusal.json();
      expect(responses[refusal.status]?.description, route).toContain(`\`${said.error.code}\``);
      expectToFit(route, ["responses", refusal.status, "content", "application/json"], said);
    }
  }
});

async function askOfChannel(agent, token_id) {
  const { admin } = gateway;
  const bot = await startBotApi();
  const settings = { token_id, bot_token: bot.token, base_url: bot.url, mode: "webhook" };
  const { id } = await ask(admin, "POST /v1/channels", settings);
  const path = `/v1/channels/${id}`;
  const pairing = await ask(admin, `POST ${path}/pairings`, { role: "member" });
  const person = personOn(bot, { id: 1, is_bot: false, first_name: "Member" });
  await person.say(pairing.code);
  const headers = { "x-telegram-bot-api-secret-token": bot.webhook.secret_token };
  await ask(agent, `POST /hooks/channels/${id}`, await person.say("hello"), { headers });
  await ask(agent, "GET /v1/channels");
  await ask(admin, `GET ${path}/pairings/${pairing.id}`);
  await ask(admin, `GET ${path}/people`);
  const [{ seq, chat_id }] = (await ask(agent, `GET ${path}/messages?after=0&wait=1`)).data;
  await ask(agent, `POST ${path}/replies`, { chat_id, key: "k", text: "hi" });
  await ask(agent, `DELETE ${path}/messages/${seq}`);
  await ask(admin, `DELETE ${path}/people/${chat_id}`);
  await ask(admin, `DELETE ${path}`);
}

/** Sends a request that must succeed, holds both it and its answer to the reference, and gives the answer. */
async function ask(client, request, body, init) {
  const route = [...reference.operations.keys()].find((known) =>
    new RegExp(`^${known.replace(/\{\w+\}/g, "[^/?]+")}(\\?|$)`).test(request),
  );
  const response = await client.fetch(request, body, init);
  const type = response.headers.get("content-type").split(";")[0];
  const parts = await READERS[type](response);
  expect(response.ok, `${request}: ${JSON.stringify(parts)}`).toBe(true);

  for (const sent of body ? [body] : [])
    expectToFit(route, ["requestBody", "content", "application/json"], sent);
  for (const part of parts) expectToFit(route, ["responses", response.status, "content", type], part);
  const { headers = {} } = reference.operations.get(route).responses[response.status];
  expect(
    Object.keys(headers).filter((name) => headers[name].required && !response.headers.has(name)),
  ).toEqual([]);
  seen.add(`${route} ${type}`);
  return parts[0];
}

function expectToFit(route, place, value) {
  const [method, path] = route.split(" ");
  const steps = ["paths", path, method.toLowerCase(), ...place, "schema"];
  const pointer = steps.map((step) => encodeURIComponent(String(step).replaceAll("/", "~1"))).join("/");
  const fits = schemas.getSchema(`reference#/${pointer}`);
  expect(fits, `${route} lacks ${place.join(" ")}`).toBeDefined();
  fits(value);
  expect(fits.errors, `${route}: ${JSON.stringify(value)}`).toBeNull();
}

/** Makes a schema refuse any field that it does not list. Parts that are joined list theirs between them. */
function close(schema) {
  const open = ({ unevaluatedProperties: _, ...part }) =>
    part.oneOf ? { oneOf: part.oneOf.map(open) } : part;
  if (schema?.allOf) return { allOf: schema.allOf.map(open), unevaluatedProperties: false };
  if (schema?.type !== "object" || !schema.properties) return schema;
  return { ...schema, additionalProperties: undefined, unevaluatedProperties: false };
}
