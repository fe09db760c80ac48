import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Miniflare } from "miniflare";
import { installation } from "../../runner/config/installation.ts";
import { migrate } from "../../runner/embedded/migrations.ts";
import { COMPATIBILITY } from "../../runner/embedded/workerd.ts";
import { startScriptedModel } from "../../runner/workflows/demo/scripted-model.ts";
import { readOptions } from "./options.ts";

const ADMIN = "bench-admin-token-0123456789-0123456789";

/** Longer than an Account waits to deliver. A real agent's calls are seconds apart, so none shares a batch. */
const PAUSE_MS = 400;
const PATIENCE_MS = 30_000;

const CALL = { name: "bash", arguments: { command: "npm test -- src/split.test.js" } };

/** What Cloudflare would bill for a plain call, and for one step of a run. The model is scripted. */
export async function run(args: string[]): Promise<void> {
  const calls = readOptions(args, { calls: [100, 1] }).count("calls");
  const model = await startScriptedModel(({ body }) =>
    body.tools ? { calls: [CALL] } : { content: "Hello." },
  );
  const miniflare = meteredWorker();
  try {
    await migrate(await miniflare.getD1Database("DB"), installation.migrations);
    const url = await miniflare.ready;
    const send = async (route: string, token: string, body?: object, headers = {}) => {
      const [method, path] = route.split(" ");
      const init = {
        method,
        headers: { authorization: `Bearer ${token}`, ...headers },
        body: JSON.stringify(body),
      };
      const response = await fetch(new URL(path, url), init);
      if (!response.ok) throw new Error(await response.text());
      await sleep(PAUSE_MS);
      return response.json();
    };
    const routes = [{ provider: "p", model: "scripted", price: { input: 1, output: 2 } }];
    await send("POST /v1/providers", ADMIN, { id: "p", base_url: model.baseUrl });
    await send("POST /v1/models", ADMIN, { id: "m", context_window: 32_768, routes });
    const { token } = await send("POST /v1/tokens", ADMIN, { name: "agent", role: "agent", budget_usd: 100 });
    const { id } = await send("POST /v1/runs", token, { workspace: "/srv/project", sandboxed: true });

    const chat = { model: "m", messages: [{ role: "user", content: "Go" }] };
    const tools = [{ type: "function", function: { name: "bash", parameters: { type: "object" } } }];
    const loads = {
      "plain call": () => send("POST /v1/chat/completions", token, chat),
      "step of a run": () =>
        send("POST /v1/chat/completions", token, { ...chat, tools }, { "x-gatehouse-run": id }),
    };
    const table: Record<string, object> = {};
    for (const [name, load] of Object.entries(loads)) {
      await untilDelivered(url, load);
      const before = await readMeter(url);
      for (let call = 0; call < calls; call++) await untilDelivered(url, load);
      const after = Object.entries(await readMeter(url));
      table[name] = Object.fromEntries(
        after.map(([key, n]) => [key, Number(((n - before[key]) / calls).toFixed(1))]),
      );
    }
    console.table(table);
  } finally {
    await Promise.all([miniflare.dispose(), model.close()]);
  }
}

/** On a busy machine a call's entries reach D1 later than the pause allows, and would be counted with another's. */
async function untilDelivered(url: URL, load: () => Promise<unknown>): Promise<void> {
  const { d1_rows } = await readMeter(url);
  await load();
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(PAUSE_MS))
    if ((await readMeter(url)).d1_rows > d1_rows) return;
  throw new Error(`A call's entries did not reach D1 within ${PATIENCE_MS / 1000} s.`);
}

async function readMeter(url: URL): Promise<Record<string, number>> {
  return (await fetch(new URL("/meter", url))).json();
}

function meteredWorker(): Miniflare {
  const files = {
    "/metered.js": join(installation.migrations, "../evals/bench/metered-worker.js"),
    "/worker.js": installation.workerBundle,
  };
  return new Miniflare({
    cf: false,
    modulesRoot: "/",
    modules: Object.entries(files).map(([path, file]) => ({
      type: "ESModule",
      path,
      contents: readFileSync(file, "utf8"),
    })),
    compatibilityDate: COMPATIBILITY.date,
    compatibilityFlags: COMPATIBILITY.flags,
    bindings: { GATEHOUSE_ADMIN_TOKEN: ADMIN, GATEHOUSE_SECRET_KEY: ADMIN },
    d1Databases: ["DB"],
    durableObjects: { ACCOUNTS: { className: "Account", useSQLite: true } },
  });
}
