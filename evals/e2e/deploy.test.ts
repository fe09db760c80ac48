import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { startBotApi } from "../support/bot-api.ts";
import { startCloudflare } from "../support/cloudflare.ts";
import { newUser } from "../support/user.ts";

const SET_SECRETS = "PATCH workers/scripts/gatehouse/settings";
const PROVIDER_KEY = "made-up-provider-key";
const SERVICE_SECRET = "made-up-service-secret";

const user = newUser();
const printed = [];
const authorizations = [];
let bot = {};
const cloudflare = await startCloudflare(async (request) => {
  if (new URL(request.url).origin === bot.url)
    return fetch(request.url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: await request.text(),
    });
  authorizations.push(request.headers.get("authorization"));
  return Response.json({ object: "list", data: [{ id: "listed", object: "model" }] });
});

beforeEach(() => {
  cloudflare.faults = {};
  cloudflare.requests.length = 0;
});
afterAll(() => Promise.all([user.close(), cloudflare.close()]));

async function gatehouse(args, env = {}, who = user) {
  const result = await who.run(args, { env: { ...cloudflare.env, ...env } });
  printed.push(result.stdout, result.stderr);
  return result;
}

async function succeeds(args, env, who) {
  const result = await gatehouse(args, env, who);
  expect(result.exitCode, result.stderr).toBe(0);
  return result;
}

async function call(
  route,
  body,
  { url = cloudflare.localUrl, token = cloudflare.state.secrets.GATEHOUSE_ADMIN_TOKEN } = {},
) {
  const [method, path] = route.split(" ");
  const headers = { authorization: `Bearer ${token}` };
  return (await fetch(url + path, { method, headers, body: body && JSON.stringify(body) })).json();
}

const recordPath = join(user.home, "deployments/gatehouse.example.workers.dev/credentials.json");
const saved = () => JSON.parse(readFileSync(recordPath, "utf8"));
const ids = async (path) => (await call(`GET ${path}`)).data.map(({ id }) => id);

// The real wrangler, against a stand-in. The tests follow one deployment through its life, in order.
describe("gatehouse deploy", { timeout: 240_000 }, () => {
  test("a dry run needs no account, and touches nothing", async () => {
    const { stdout } = await succeeds(["deploy", "--dry-run"], { CLOUDFLARE_API_TOKEN: undefined });

    expect(stdout).toContain("2. Upload the Worker gatehouse");
    expect(cloudflare.requests).toEqual([]);
    expect(readdirSync(user.home)).not.toContain("deployments");
  });

  test("with no login to Cloudflare and no terminal, it says what to set", async () => {
    expect(await gatehouse(["deploy"], { CLOUDFLARE_API_TOKEN: undefined })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("Set CLOUDFLARE_API_TOKEN"),
    });
  });

  test("someone else's Worker of that name is left alone", async () => {
    cloudflare.state.worker = {};
    const { stderr } = await gatehouse(["deploy"]);
    cloudflare.state.worker = undefined;

    expect(stderr).toContain("Choose another --name");
    expect(cloudflare.requests.filter((route) => !route.startsWith("GET"))).toEqual([]);
  });

  test("secrets are on disk before Cloudflare has them", async () => {
    const peek = vi.fn(saved);
    cloudflare.faults[SET_SECRETS] = { before: () => void peek(), after: () => true };

    expect(await gatehouse(["deploy"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("answer was lost"),
    });
    const onDisk = peek.mock.results[0].value;
    expect(cloudflare.state.secrets).toEqual({
      GATEHOUSE_ADMIN_TOKEN: onDisk.next_admin_token,
      GATEHOUSE_SECRET_KEY: onDisk.secret_key,
    });
    expect(statSync(recordPath).mode & 0o777).toBe(0o600);
  });

  test("run again, it keeps them, logs in, and copies what can be copied", async () => {
    const local = JSON.parse((await user.run(["env", "--admin", "--json"])).stdout);
    const add = async (path, body) =>
      expect(
        await call(`POST /v1/${path}`, body, {
          url: local.GATEHOUSE_URL,
          token: local.GATEHOUSE_ADMIN_TOKEN,
        }),
      ).not.toHaveProperty("error");
    const routeTo = (provider) => ({ provider, model: "m", price: { input: 1, output: 2 } });
    await add("providers", { id: "hosted", base_url: "https://hosted.example/v1", api_key: PROVIDER_KEY });
    await add("providers", { id: "typed", base_url: "https://typed.example/v1", api_key: "made-up-too" });
    await add("providers", { id: "laptop", base_url: "http://127.0.0.1:9/v1" });
    await add("models", { id: "both", context_window: 8192, routes: [routeTo("laptop"), routeTo("hosted")] });
    await add("models", { id: "small", context_window: 8192, routes: [routeTo("laptop")] });
    await add("models", { id: "alias", alias_of: "both" });
    await add("policies", { id: "careful", extends: "read-only" });
    const secrets = { ...cloudflare.state.secrets };

    const { stdout, stderr } = await succeeds(["deploy", "--copy"], {
      GATEHOUSE_DISCOVER: cloudflare.localUrl,
      GATEHOUSE_GROQ_URL: "https://hosted.example/v1",
      GROQ_API_KEY: PROVIDER_KEY,
    });

    expect(stdout).toBe(`Deployed ${cloudflare.url}`);
    expect(cloudflare.state).toMatchObject({ secrets, databases: [{ name: "gatehouse" }] });
    expect(cloudflare.requests).not.toContain(SET_SECRETS);
    expect(await ids("/v1/providers")).toEqual(["hosted"]);
    expect(await ids("/v1/models")).toEqual(expect.arrayContaining(["alias", "both", "listed"]));
    expect(await ids("/v1/policies")).toContain("careful");
    expect(new Set(authorizations)).toEqual(new Set([`Bearer ${PROVIDER_KEY}`]));
    expect(stderr).toContain("Not copied: provider typed. A gateway never gives a key back");
    expect(stderr).toContain("Not copied: provider laptop. Cloudflare cannot reach");
    expect(stderr).toContain("Not copied: model small.");
    expect(stderr).toContain("Copied model both, without its route to laptop.");
    const me = JSON.parse((await succeeds(["tokens", "show", "--json"])).stdout);
    expect(await ids("/v1/tokens")).toContain(me.id);
  });

  test("another machine can upgrade it, and replaces no secret", async () => {
    const other = newUser();
    onTestFinished(other.close);
    const secrets = { ...cloudflare.state.secrets };

    const { stdout } = await succeeds(["deploy", "--json"], {}, other);

    expect(JSON.parse(stdout)).toMatchObject({ url: cloudflare.url, logged_in: false });
    expect(cloudflare.state.secrets).toEqual(secrets);
  });

  test("a list of secrets that fails is not taken for an empty one", async () => {
    cloudflare.faults["GET workers/scripts/gatehouse/secrets"] = { before: () => true };

    expect((await gatehouse(["deploy"])).exitCode).toBe(2);
    expect(cloudflare.requests).not.toContain(SET_SECRETS);
  });

  test("--reset-admin replaces the admin token alone, and keeps the old one until the new one works", async () => {
    const before = { ...cloudflare.state.secrets };
    const tokens = await ids("/v1/tokens");
    const peek = vi.fn(saved);
    cloudflare.faults[SET_SECRETS] = { before: () => void peek() };

    await succeeds(["deploy", "--reset-admin"]);

    const meanwhile = peek.mock.results[0].value;
    expect(meanwhile.tokens.admin).toBe(before.GATEHOUSE_ADMIN_TOKEN);
    expect(cloudflare.state.secrets).toEqual({
      ...before,
      GATEHOUSE_ADMIN_TOKEN: meanwhile.next_admin_token,
    });
    expect(await call("GET /v1/me", undefined, { token: before.GATEHOUSE_ADMIN_TOKEN })).toMatchObject({
      error: { code: "invalid_token" },
    });
    expect(JSON.parse((await succeeds(["tokens", "--json"])).stdout).data.map(({ id }) => id)).toEqual(
      tokens,
    );
  });

  test("rotate-key can stop half way, and leaves every secret readable and the ledger verified", async () => {
    const request = {
      method: "GET",
      url: "https://service.example/",
      headers: { Authorization: "{{secret}}" },
    };
    const capability = { name: "ping", description: "Ping", parameters: { type: "object" }, request };
    await call("POST /v1/capabilities", { ...capability, secret: SERVICE_SECRET });
    const agent = { token: saved().tokens.agent };
    bot = await startBotApi();
    const { id: token_id } = await call("GET /v1/me", undefined, agent);
    const channel = await call("POST /v1/channels", {
      token_id,
      bot_token: bot.token,
      base_url: bot.url,
      mode: "webhook",
    });
    await call("POST /v1/webhooks", { url: bot.url, events: ["budget.low"] });
    const secretsSent = async () => {
      authorizations.length = 0;
      await call("POST /v1/providers/hosted/sync");
      const run = await call("POST /v1/runs", { workspace: "/w", sandboxed: false }, agent);
      const action = await call(
        "POST /v1/actions",
        { run_id: run.id, tool: "ping", arguments: {}, source: "user" },
        agent,
      );
      await call(`POST /v1/actions/${action.action_id}/execute`, undefined, agent);
      return [...new Set(authorizations)];
    };
    const old = { ...cloudflare.state.secrets, ...(await call("GET /v1/ledger/key")) };
    await succeeds(["ledger", "export", "-o", "before.jsonl"]);

    cloudflare.faults[SET_SECRETS] = {
      before: () => "GATEHOUSE_NEXT_SECRET_KEY" in cloudflare.state.secrets,
    };
    expect((await gatehouse(["deploy", "rotate-key"])).exitCode).toBe(2);
    expect(await secretsSent()).toEqual([`Bearer ${PROVIDER_KEY}`, SERVICE_SECRET]);
    expect(await call("POST /v1/secrets/reseal", { key_hash: "0".repeat(64) })).toMatchObject({
      error: { code: "conflict" },
    });

    cloudflare.faults = {};
    const { stdout } = await succeeds(["deploy", "rotate-key"]);

    expect(stdout).toMatch(new RegExp(`Resealed 4 secrets.*--key ${old.public_key}`, "s"));
    expect(saved().secret_key).not.toBe(old.GATEHOUSE_SECRET_KEY);
    expect(cloudflare.state.secrets).toEqual({
      GATEHOUSE_ADMIN_TOKEN: old.GATEHOUSE_ADMIN_TOKEN,
      GATEHOUSE_SECRET_KEY: saved().secret_key,
    });
    expect(await secretsSent()).toEqual([`Bearer ${PROVIDER_KEY}`, SERVICE_SECRET]);
    expect(await call(`POST /v1/channels/${channel.id}/pairings`, {})).toHaveProperty("link");
    await succeeds(["ledger", "verify"]);
    await succeeds(["ledger", "verify", "before.jsonl", "--key", old.public_key]);
    expect((await gatehouse(["ledger", "verify", "before.jsonl"])).exitCode).toBe(1);
  });

  test("a new Worker is not put on the ledger of one that was deleted", async () => {
    cloudflare.state.worker = undefined;

    expect((await gatehouse(["deploy"])).stderr).toContain("has a ledger, but its Worker is gone");
    expect(cloudflare.state.worker).toBeUndefined();
  });

  test("no secret was printed or logged", () => {
    const logs = readdirSync(user.home, { recursive: true })
      .filter((path) => /wrangler.*\.log$/.test(path))
      .map((path) => readFileSync(join(user.home, path), "utf8"));
    const secrets = [...Object.values(saved().tokens), saved().secret_key, PROVIDER_KEY];

    expect(logs).not.toEqual([]);
    expect(secrets.filter((secret) => [...printed, ...logs].some((text) => text.includes(secret)))).toEqual(
      [],
    );
  });
});
