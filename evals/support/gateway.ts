import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import OpenAI from "openai";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { startWorker } from "../../runner/embedded/workerd.ts";
import { startScriptedModel } from "../../runner/workflows/demo/scripted-model.ts";
import { randomText } from "../../shared/ids.ts";

export const ADMIN_TOKEN = "test-admin-token-0123456789-0123456789";
const PRICE = { input: 1, output: 2 };

/** The built Worker on workerd, shared by the tests of one file. Each test makes its own tokens and models. */
export function useGateway() {
  const folder = mkdtempSync(join(tmpdir(), "gatehouse-test-"));
  const start = (port) => startWorker({ folder, port, adminToken: ADMIN_TOKEN, secretKey: "s".repeat(32) });
  const gateway = {
    url: "",
    worker: undefined,
    admin: undefined,

    /** A client with this secret. */
    as: (secret) => clientOf(gateway, secret),

    /** A new token, an agent unless `settings` say otherwise, with a client for it. */
    async token(settings = {}) {
      const made = await gateway.admin.ok("POST /v1/tokens", { name: "test", role: "agent", ...settings });
      return { id: made.id, ...gateway.as(made.token) };
    },

    /** A scripted provider, closed when the test ends, with the route that leads to it. */
    async provider(script, settings = {}) {
      const server = await startScriptedModel(script);
      onTestFinished(server.close);
      const id = `provider-${randomText(6)}`;
      await gateway.admin.ok("POST /v1/providers", { id, base_url: server.baseUrl, ...settings });
      return { ...server, id, route: { provider: id, model: "scripted", price: PRICE } };
    },

    /** A new model with these routes. Gives its id. */
    async modelOn(routes, settings = {}) {
      const id = `model-${randomText(6)}`;
      await gateway.admin.ok("POST /v1/models", { id, context_window: 32_768, routes, ...settings });
      return id;
    },

    /** A new model with one scripted provider. */
    async model(script, { provider: providerSettings, price = PRICE, ...settings } = {}) {
      const provider = await gateway.provider(script, providerSettings);
      const id = await gateway.modelOn([{ ...provider.route, price: price ?? undefined }], settings);
      return { id, provider, requests: provider.requests };
    },

    /** Kills workerd with no warning, and starts it again on the same data and port. */
    async crash() {
      process.kill(gateway.worker.pid, "SIGKILL");
      await gateway.worker.exited;
      await gateway.worker.stop();
      gateway.worker = await start(Number(new URL(gateway.url).port));
    },
  };

  beforeAll(async () => {
    gateway.worker = await start(0);
    gateway.url = gateway.worker.url;
    gateway.admin = gateway.as(ADMIN_TOKEN);
  });
  afterAll(async () => {
    await gateway.worker?.stop();
    rmSync(folder, { recursive: true, force: true });
  });
  return gateway;
}

export function clientOf({ url }, secret) {
  const client = {
    secret,
    openai: new OpenAI({ baseURL: `${url}/v1`, apiKey: secret, maxRetries: 0 }),

    /** `route` is such as "GET /v1/me". A body that is a string is sent as it is. */
    fetch(route, body, { headers, ...init } = {}) {
      const [method, path] = route.split(" ");
      return fetch(url + path, {
        method,
        headers: { authorization: `Bearer ${secret}`, ...headers },
        body: typeof body === "object" ? JSON.stringify(body) : body,
        ...init,
      });
    },

    async send(route, body, init) {
      const response = await client.fetch(route, body, init);
      return { status: response.status, headers: response.headers, body: await response.json() };
    },

    /** The body of an answer that must be a success. */
    async ok(route, body, init) {
      const answer = await client.send(route, body, init);
      expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
      return answer.body;
    },

    /** Ledger entries, oldest first. */
    async ledger(filters = {}) {
      const page = await client.ok(`GET /v1/ledger?${new URLSearchParams({ limit: "1000", ...filters })}`);
      return page.data.toReversed();
    },
  };
  return client;
}
