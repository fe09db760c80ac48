import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { Miniflare } from "miniflare";

// An import would first scan all of wrangler for its exports.
const { unstable_splitSqlQuery } = createRequire(import.meta.url)("wrangler");

const API_TOKEN = "made-up-cloudflare-token";
const ACCOUNT = "0123456789abcdef0123456789abcdef";
const SCRIPT = "workers/scripts/gatehouse";
/** CommonJS, since with `--import` Node would scan all of wrangler for its exports at each start. */
const PRELOADS = ["workers-dev.cjs", "compiled-wrangler.cjs"];
const NO_WORKER = { errors: [{ code: 10007, message: "This Worker does not exist on your account." }] };

/**
 * Stands in for the part of Cloudflare's API that wrangler calls to deploy one Worker named gatehouse, as read from
 * wrangler's source. It serves what was uploaded on workerd, where `outbound` answers every request that goes out.
 */
export async function startCloudflare(outbound) {
  const folder = mkdtempSync(join(tmpdir(), "gatehouse-cloudflare-"));
  const common = {
    name: "gatehouse",
    cf: false,
    host: "127.0.0.1",
    defaultPersistRoot: folder,
    outboundService: outbound,
  };
  const uuid = randomUUID();
  const miniflare = new Miniflare({
    ...common,
    modules: true,
    script: "export default {}",
    d1Databases: { DB: uuid },
  });
  const local = await miniflare.ready;
  const state = { databases: [], worker: undefined, secrets: {}, migrationTag: undefined };

  const serve = () => {
    const { metadata, modules } = state.worker;
    const bound = (type, toValue) =>
      Object.fromEntries(
        metadata.bindings.filter((one) => one.type === type).map((one) => [one.name, toValue(one)]),
      );
    return miniflare.setOptions({
      ...common,
      port: Number(local.port),
      modulesRoot: "/",
      modules,
      compatibilityDate: metadata.compatibility_date,
      compatibilityFlags: metadata.compatibility_flags,
      bindings: state.secrets,
      d1Databases: bound("d1", ({ id }) => id),
      durableObjects: bound("durable_object_namespace", ({ class_name }) => ({
        className: class_name,
        useSQLite: true,
      })),
    });
  };
  const upload = async (request) => {
    const form = await request.formData();
    const metadata = JSON.parse(form.get("metadata"));
    if (!metadata.keep_bindings?.includes("secret_text")) state.secrets = {};
    state.migrationTag = metadata.migrations?.new_tag ?? state.migrationTag;
    const parts = [...form].filter(([name]) => name !== "metadata");
    const modules = parts.map(async ([name, file]) => ({
      type: name === metadata.main_module ? "ESModule" : "Text",
      path: join("/", name),
      contents: await file.text(),
    }));
    state.worker = { metadata, modules: await Promise.all(modules) };
    await serve();
    return { id: randomUUID(), deployment_id: randomUUID(), resources: { script: { etag: "etag" } } };
  };
  const secretList = () => Object.keys(state.secrets).map((name) => ({ name, type: "secret_text" }));

  const always = {
    "GET d1/database": () => state.databases,
    "POST d1/database": async (request) => {
      state.databases.push({ uuid, name: (await request.json()).name });
      return state.databases.at(-1);
    },
    [`POST d1/database/${uuid}/query`]: async (request) => {
      const db = await miniflare.getD1Database("DB");
      return db.batch(unstable_splitSqlQuery((await request.json()).sql).map((sql) => db.prepare(sql)));
    },
    "GET workers/scripts": () =>
      state.worker ? [{ id: "gatehouse", migration_tag: state.migrationTag }] : [],
    "GET workers/subdomain": () => ({ subdomain: "example" }),
    [`PUT ${SCRIPT}`]: upload,
  };
  const ofWorker = {
    "GET workers/services/gatehouse": () => ({
      default_environment: { script: { last_deployed_from: "wrangler" } },
    }),
    [`POST ${SCRIPT}/versions`]: upload,
    [`GET ${SCRIPT}/deployments`]: () => ({ deployments: [] }),
    [`POST ${SCRIPT}/deployments`]: () => ({ id: randomUUID() }),
    [`PATCH ${SCRIPT}/script-settings`]: () => ({}),
    [`GET ${SCRIPT}/subdomain`]: () => ({ enabled: true, previews_enabled: false }),
    [`POST ${SCRIPT}/subdomain`]: (request) => request.json(),
    [`GET ${SCRIPT}/secrets`]: secretList,
    [`GET ${SCRIPT}/settings`]: () => ({ bindings: [...state.worker.metadata.bindings, ...secretList()] }),
    [`PATCH ${SCRIPT}/settings`]: async (request) => {
      const { bindings } = JSON.parse((await request.formData()).get("settings"));
      const secrets = bindings.filter(({ type }) => type === "secret_text");
      state.secrets = Object.fromEntries(
        secrets.map(({ name, text }) => [name, text ?? state.secrets[name]]),
      );
      return serve().then(() => ({}));
    },
    [`DELETE ${SCRIPT}/secrets/GATEHOUSE_NEXT_SECRET_KEY`]: () => {
      delete state.secrets.GATEHOUSE_NEXT_SECRET_KEY;
      return serve().then(() => ({}));
    },
  };

  const answer = async (route, request) => {
    if (request.headers.get("authorization") !== `Bearer ${API_TOKEN}`) return refusal("Unknown token.");
    if (ofWorker[route] && !state.worker) return NO_WORKER;
    const handle = always[route] ?? ofWorker[route];
    if (!handle) return refusal(`The stand-in has no ${route}.`);
    const { before, after } = cloudflare.faults[route] ?? {};
    if (before?.()) return refusal("Refused by the test.");
    const result = await handle(request);
    return after?.() ? refusal("Done, but the answer was lost.") : { success: true, errors: [], result };
  };
  const server = createServer({ keepAliveTimeout: 0 }, async (incoming, response) => {
    const { method, headers } = incoming;
    const url = new URL(incoming.url, "http://127.0.0.1");
    const body = await buffer(incoming);
    const route = `${method} ${url.pathname.replace(`/accounts/${ACCOUNT}/`, "")}`;
    cloudflare.requests.push(route);
    const json = await answer(
      route,
      new Request(url, { method, headers, body: body.length > 0 ? body : undefined }),
    );
    response
      .writeHead(json.success ? 200 : 400, { "content-type": "application/json" })
      .end(JSON.stringify(json));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const cloudflare = {
    state,
    requests: [],
    /** By route: `before` or `after`, a function that says whether to fail before or after doing the work. */
    faults: {},
    /** The Worker's public URL, which `env` leads to `localUrl`. */
    url: "https://gatehouse.example.workers.dev",
    localUrl: local.origin,
    get env() {
      return {
        CLOUDFLARE_API_BASE_URL: `http://127.0.0.1:${server.address().port}`,
        CLOUDFLARE_API_TOKEN: API_TOKEN,
        CLOUDFLARE_ACCOUNT_ID: ACCOUNT,
        NODE_OPTIONS: PRELOADS.map((name) => `--require="${join(import.meta.dirname, name)}"`).join(" "),
        COMPILED_WRANGLER: folder,
        WORKERS_DEV_STAND_IN: cloudflare.localUrl,
      };
    },
    async close() {
      server.close().closeAllConnections();
      await miniflare.dispose();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  return cloudflare;
}

function refusal(message) {
  return { errors: [{ code: 1, message }] };
}
