import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { findSources } from "../../runner/embedded/discovery/sources.ts";
import { modelList, ollamaAnswers, startStandIn } from "../support/stand-in.ts";
import { newUser } from "../support/user.ts";

describe("looking", () => {
  test("servers are known by their answers, whatever their ports", async () => {
    const servers = await Promise.all(
      [
        ollamaAnswers(["qwen3:8b"]),
        { "/v1/models": modelList(["a.gguf"], { owned_by: "llamacpp" }) },
        { "/v1/models": modelList(["b"], { owned_by: "organization_owner" }) },
        { "/v1/models": modelList(["c"], { owned_by: "vllm" }) },
        { "/v1/models": modelList(["d"]) },
        { "/v1/models": { data: null } },
        { "/v1/models": (_, response) => response.end("<html>a dev server</html>") },
      ].map(startStandIn),
    );
    const sources = await findSources({ GATEHOUSE_DISCOVER: servers.map(({ url }) => url).join(", ") }, []);
    expect(sources.map(({ provider }) => provider.id)).toEqual([
      "ollama",
      "llama.cpp",
      "lmstudio",
      "vllm",
      "local",
    ]);
  });

  test("a server whose answer is over 8 MB is passed over", async () => {
    const padded = (bytes) =>
      startStandIn({ "/v1/models": modelList(["m"], { padding: "x".repeat(bytes) }) });
    const look = async ({ url }) => findSources({ GATEHOUSE_DISCOVER: url }, []);
    expect(await look(await padded(7_900_000))).toHaveLength(1);
    expect(await look(await padded(8_100_000))).toEqual([]);
  });

  test("named servers replace the usual ones, and off looks for nothing", async () => {
    const usual = await startStandIn({ "/v1/models": modelList(["usual"]) });
    const named = await startStandIn({ "/v1/models": modelList(["named"]) });
    const look = (env) => findSources(env, [`${usual.url}/v1`]);
    expect(await look({ GATEHOUSE_DISCOVER: "off", GROQ_API_KEY: "made-up" })).toEqual([]);
    expect(await look({ GATEHOUSE_DISCOVER: named.url })).toMatchObject([{ models: ["named"] }]);
    expect(usual.requests).toEqual([]);
    expect(await look({})).toMatchObject([{ models: ["usual"] }]);
    await expect(look({ GATEHOUSE_DISCOVER: "no" })).rejects.toThrow('must be "off", or URLs');
  });

  test("a key counts if it is not blank, and Cloudflare's only with an account", async () => {
    expect(await findSources({ GROQ_API_KEY: " ", CLOUDFLARE_API_KEY: "made-up" }, [])).toEqual([]);
    const [source] = await findSources({ CLOUDFLARE_API_TOKEN: "made-up", CLOUDFLARE_ACCOUNT_ID: "abc" }, []);
    expect(source.provider.base_url).toBe("https://api.cloudflare.com/client/v4/accounts/abc/ai/v1");
  });
});

describe("the command", { timeout: 180_000 }, () => {
  let user: ReturnType<typeof newUser>;
  beforeEach(() => {
    user = newUser();
  });
  afterEach(() => user.close());

  async function listModels(env) {
    const { stdout, stderr, exitCode } = await user.run(["models", "--json"], { env });
    expect(exitCode, stderr).toBe(0);
    const models = JSON.parse(stdout).data;
    return { models, ids: models.map(({ id }) => id), stderr };
  }

  /** Groq's key, with a stand-in at its URL and no local server. */
  async function groqAt(answers) {
    const [groq, nothing] = await Promise.all([startStandIn(answers), startStandIn({})]);
    const env = (key) => ({
      GATEHOUSE_DISCOVER: nothing.url,
      GATEHOUSE_GROQ_URL: groq.url,
      GROQ_API_KEY: key,
    });
    return { groq, env };
  }

  test("with no model and no terminal, it prints the choices and exits 2", async () => {
    const { stdout, stderr, exitCode } = await user.run(["models", "test"]);
    expect({ stdout, exitCode }).toEqual({ stdout: "", exitCode: 2 });
    for (const choice of ["providers add openrouter", "models pull", " demo"])
      expect(stderr).toContain(choice);
  });

  test("a provider that did not answer when it was added is named as the way to a model", async () => {
    const { url } = await startStandIn({});
    await user.run(["providers", "add", "box", "--base-url", url]);
    for (const command of [["models"], ["models", "test"], ["models", "test", "coder"]])
      expect((await user.run(command)).stderr).toMatch(new RegExp(`box, at ${url}/v1, .*models sync box$`));
  });

  test("a key is announced once, followed when it changes, and never stored in the clear", async () => {
    const { groq, env } = await groqAt({
      "/v1/models": modelList(["openai/gpt-oss-20b", "openai/gpt-oss-120b"]),
    });
    const raced = await Promise.all([listModels(env("made-up-first")), listModels(env("made-up-first"))]);
    expect(raced.map(({ ids }) => ids)).toEqual(Array(2).fill(["gpt-oss-120b", "gpt-oss-20b"]));
    expect(
      raced.filter(({ stderr }) => stderr.includes("Found Groq (GROQ_API_KEY), with 2 models.")),
    ).toHaveLength(1);

    expect((await listModels(env("made-up-first"))).stderr).toBe("");
    expect((await listModels(env("made up"))).stderr).toContain("Ignoring Groq (GROQ_API_KEY)");
    expect((await listModels(env("made-up-second"))).stderr).toContain("Updated Groq");
    expect((await listModels(env(""))).ids).toHaveLength(2);
    expect(groq.requests.map(({ authorization }) => authorization)).toEqual([
      "Bearer made-up-first",
      "Bearer made-up-second",
    ]);

    await user.run(["gateway", "stop"]);
    const files = readdirSync(user.home, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    expect(files.map(({ name }) => name)).toContain("discovery.json");
    expect(
      files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes("made-up-")),
    ).toEqual([]);
  });

  test("the catalog serves when a provider will not list its models", async () => {
    const { env } = await groqAt({ "/v1/models": (_, response) => response.writeHead(503).end() });
    const { models, stderr } = await listModels(env("made-up"));
    expect(models[0]).toMatchObject({ id: "gpt-oss-120b", source: "catalog" });
    expect(stderr).toMatch(/HTTP 503.*catalog's models.*models sync groq/);
  });

  test("a provider that the user added is not overwritten, and one that they removed stays away", async () => {
    const { groq, env } = await groqAt({ "/v1/models": modelList(["openai/gpt-oss-20b"]) });
    await listModels(env("made-up-found"));
    await user.run(["providers", "add", "groq", "--key-stdin"], {
      env: env("made-up-found"),
      input: Buffer.from("\ufeffmade-up-mine\r\n", "utf16le"),
    });
    await user.run(["models", "sync"], { env: env("made-up-changed") });
    expect(groq.requests.at(-1).authorization).toBe("Bearer made-up-mine");

    await user.run(["providers", "remove", "groq"]);
    expect((await listModels(env("made-up-changed-again"))).ids).toEqual([]);
  });

  test("a local server is followed as it appears, changes, goes and comes back", async () => {
    const ollama = await startStandIn({});
    const env = { GATEHOUSE_DISCOVER: ollama.url };
    const serve = (...args) => Object.assign(ollama.answers, ollamaAnswers(...args));
    expect((await listModels(env)).ids).toEqual([]);

    serve(["qwen3:8b"]);
    const found = await listModels(env);
    expect(found.stderr).toBe(`Found Ollama at ${ollama.url}, with 1 model.`);
    expect(found.models).toMatchObject([
      { context_window: 4096, routes: [{ price: { input: 0, output: 0 } }] },
    ]);

    serve(["qwen3:8b"], { "qwen3:8b": 32_768 });
    expect((await listModels(env)).models[0].context_window).toBe(32_768);
    serve(["qwen3:8b"]);
    expect(await listModels(env)).toMatchObject({ stderr: "", models: [{ context_window: 32_768 }] });

    delete ollama.answers["/v1/models"];
    const gone = await user.run(["models", "test"], { env });
    expect(gone.stderr).toMatch(/ollama was not found[\s\S]*no model to use/);
    expect((await listModels(env)).stderr).toBe("");

    serve(["qwen3:8b", "qwen3:14b"]);
    expect((await user.run(["models", "test"], { env })).stderr).toContain(
      "Using qwen3:14b at ollama (free).",
    );
  });

  test("a second server of a kind gets its own id, and one that moves keeps its old one", async () => {
    const [a, b, c] = await Promise.all(["a", "b", "c"].map((name) => startStandIn(ollamaAnswers([name]))));
    const routes = async (...servers) => {
      const { models } = await listModels({ GATEHOUSE_DISCOVER: servers.map(({ url }) => url).join(" ") });
      return Object.fromEntries(models.map(({ id, routes }) => [id, routes[0].provider]));
    };
    expect(await routes(a, b)).toEqual({ a: "ollama", b: "ollama-2" });
    expect(await routes(c, b)).toEqual({ c: "ollama", b: "ollama-2" });
  });

  test("a model that is asked for must exist", async () => {
    const ollama = await startStandIn(ollamaAnswers(["qwen3:8b"]));
    const env = { GATEHOUSE_DISCOVER: ollama.url, GATEHOUSE_MODEL: "qwen3-8b" };
    const { stderr, exitCode } = await user.run(["models", "test"], { env });
    expect(exitCode).toBe(2);
    expect(stderr).toContain('no model "qwen3-8b" (from GATEHOUSE_MODEL). Did you mean "qwen3:8b"?');
  });
});
