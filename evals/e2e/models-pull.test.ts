import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import OpenAI from "openai";
import { describe, expect, onTestFinished, test } from "vitest";
import { findHost } from "../../runner/embedded/host-record.ts";
import { markOf } from "../../runner/machine/processes.ts";
import { fakeGguf, startHub } from "../support/hub.ts";
import { newUser } from "../support/user.ts";

const WEIGHTS = fakeGguf(131_072);
const STAND_IN = fileURLToPath(new URL("../support/llama-server.js", import.meta.url));

const untilGone = (pid) => expect.poll(() => markOf(pid), { timeout: 30_000 }).toBeUndefined();

/** A user whose PATH has only Node and the stand-in llama-server, and whose hub is a stand-in too. */
async function setUp(files = { "tiny-Q8_0.gguf": fakeGguf(512), "tiny-Q4_K_M.gguf": WEIGHTS }) {
  const user = newUser();
  onTestFinished(user.close);
  const hub = await startHub(files);
  const bin = join(user.home, "bin");
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, "node"));
  symlinkSync(STAND_IN, join(bin, "llama-server"));
  const run = (args, env = {}) => user.run(args, { env: { PATH: bin, HF_ENDPOINT: hub.url, ...env } });
  const repoFolder = join(user.home, "models/acme/tiny");
  return {
    hub,
    run,
    home: user.home,
    pull: (args, env?) => run(["models", "pull", ...args], env),
    downloaded: (name) => readFileSync(join(repoFolder, name)),
    weightsKept: () => readdirSync(repoFolder).filter((name) => name.endsWith(".gguf")),
    file(name, content = WEIGHTS) {
      writeFileSync(join(user.home, name), content);
      return join(user.home, name);
    },
    /** Asks through the gateway, and gives what the stand-in says of itself. */
    async chat(model, stream = false) {
      const env = JSON.parse((await run(["env", "--json"])).stdout);
      const { completions } = new OpenAI({
        baseURL: env.OPENAI_BASE_URL,
        apiKey: env.OPENAI_API_KEY,
        maxRetries: 0,
      }).chat;
      const request = { model, messages: [{ role: "user", content: "hi" }] };
      const reply = await (stream
        ? completions.stream(request).finalChatCompletion()
        : completions.create(request));
      return JSON.parse(reply.choices[0].message.content);
    },
  };
}

function expectRefusal({ exitCode, stderr }, problem) {
  const lines = stderr.split("\n").filter((line) => !line.startsWith("Downloading"));
  expect([exitCode, ...lines]).toEqual([2, expect.stringMatching(problem)]);
}

describe("downloading", () => {
  test("a repository's usual quantisation is fetched once, and registered as free", async () => {
    const { hub, pull, downloaded } = await setUp();
    const { stdout, stderr } = await pull(["acme/tiny", "--json"]);

    expect(JSON.parse(stdout)).toMatchObject({
      id: "tiny-q4_k_m",
      context_window: 32_768,
      routes: [{ price: { input: 0, output: 0 } }],
    });
    expect(stderr).toContain("Downloading tiny-Q4_K_M.gguf: 100% of 0.3 MB");
    expect(downloaded("tiny-Q4_K_M.gguf").equals(WEIGHTS)).toBe(true);

    expect((await pull(["acme/tiny"])).stdout).toContain("tiny-q4_k_m is ready");
    expect(hub.downloads).toHaveLength(1);
    expect(JSON.parse((await pull(["acme/tiny:q8_0", "--json"])).stdout).context_window).toBe(512);
  });

  test.each([undefined, "ignore range"])("a broken download goes on, with the fault %s", async (fault) => {
    const { hub, pull, downloaded, weightsKept } = await setUp();
    hub.fault = "break off";
    expectRefusal(await pull(["acme/tiny"]), /broke off.*same command/);
    expect(weightsKept()).toEqual([]);

    hub.fault = fault;
    expect((await pull(["acme/tiny"])).exitCode).toBe(0);
    expect(hub.downloads.map(({ range }) => range)).toEqual([undefined, "bytes=1000-"]);
    expect(downloaded("tiny-Q4_K_M.gguf").equals(WEIGHTS)).toBe(true);
  });

  test("a file with the wrong hash is discarded, and the next try starts afresh", async () => {
    const { hub, pull, weightsKept } = await setUp();
    hub.fault = "corrupt";
    expectRefusal(await pull(["acme/tiny"]), /SHA-256/);
    expect(weightsKept()).toEqual([]);
    expect((await pull(["acme/tiny"])).exitCode).toBe(0);
  });

  test("every part of a split model is fetched", async () => {
    const parts = ["big-00001-of-00002.gguf", "big-00002-of-00002.gguf"];
    const { pull, weightsKept } = await setUp({ [parts[0]]: WEIGHTS, [parts[1]]: Buffer.from("more") });
    expect((await pull(["acme/tiny"])).stdout).toMatch(/^big is ready/);
    expect(weightsKept()).toEqual(parts);
  });

  test("a gated repository needs HF_TOKEN, which goes to the hub alone", async () => {
    const { hub, pull } = await setUp();
    hub.token = "hf_made_for_this_test";
    expectRefusal(await pull(["acme/tiny"]), /is gated.*HF_TOKEN/);
    expect((await pull(["acme/tiny"], { HF_TOKEN: hub.token })).exitCode).toBe(0);
    expect(hub.downloads).toEqual([{ range: undefined, authorization: undefined }]);
  });

  test("bad input gets one line, and starts no gateway", async () => {
    const { pull, file, home } = await setUp({ "model.safetensors": WEIGHTS });
    const weights = file("good.gguf");

    expectRefusal(await pull(["acme/missing"]), /acme\/missing was not found/);
    expectRefusal(await pull([]), /Qwen\S+-GGUF was not found/);
    expectRefusal(await pull(["acme/tiny"]), /has no GGUF/);
    expectRefusal(await pull(["models/missing.gguf"]), /no file models\/missing\.gguf/);
    expectRefusal(await pull([file("page.gguf", "<html>")]), /not a GGUF/);
    expectRefusal(await pull([file("empty.gguf", "")]), /not a GGUF/);
    expectRefusal(await pull([file("short.gguf", WEIGHTS.subarray(0, 5000))]), /cut short/);
    expectRefusal(await pull([weights, "--context", "131073"]), /trained for 131072/);
    expectRefusal(await pull([weights, "--id", "two words"]), /no spaces/);
    expectRefusal(await pull([weights, "--chat-template", "missing.jinja"]), /missing\.jinja/);
    expectRefusal(await pull([weights], { PATH: home }), /llama-server.*install llama\.cpp/);
    expectRefusal(await pull([weights], { GATEHOUSE_URL: "https://gate.example" }), /Unset GATEHOUSE_URL/);
    expect(findHost(home)).toBeUndefined();
  });
});

describe("serving", () => {
  test("llama-server starts at the first request, as pulled, and stops with the gateway", async () => {
    const { run, pull, file, chat, home } = await setUp();
    const template = file("tools.jinja", "{{ tools }}");
    const flags = ["--id", "mine/tiny", "--context", "2048", "--chat-template", template];
    await pull([file("tiny.gguf"), ...flags], { GROQ_API_KEY: "made-for-this-test" });
    rmSync(template);
    expect(readdirSync(join(home, "gateway"))).not.toContain("llama-server.log");

    const [server, streamed] = await Promise.all([chat("mine/tiny"), chat("mine/tiny", true)]);
    expect(streamed.pid).toBe(server.pid);
    expect(server.args.join(" ")).toMatch(/--host 127\.0\.0\.1 .*--ctx-size 2048 .*--jinja/);
    expect(server.template).toBe("{{ tools }}");
    expect(server.args.join(" ")).not.toContain(server.env.LLAMA_API_KEY);
    expect(server.env).not.toHaveProperty("GROQ_API_KEY");
    expect((await fetch(`${findHost(home).front.url}/v1/chat/completions`, { method: "POST" })).status).toBe(
      401,
    );

    await run(["gateway", "stop"]);
    expect(markOf(server.pid)).toBeUndefined();
    expect(await chat("mine/tiny")).toMatchObject({ template: "{{ tools }}" });
    expect((await run(["models", "sync"])).exitCode).toBe(0);
  });

  test("one model is loaded at a time, and a changed or crashed one is loaded again", async () => {
    const { pull, file, chat } = await setUp();
    await pull([file("a.gguf")]);
    await pull([file("b.gguf")]);
    const a = await chat("a");
    const b = await chat("b");
    expect(markOf(a.pid)).toBeUndefined();

    process.kill(b.pid, "SIGKILL");
    await untilGone(b.pid);
    expect((await chat("b")).args).toContain("32768");
    await pull([file("b.gguf"), "--context", "1024"]);
    expect((await chat("b")).args).toContain("1024");
  });

  test("an idle model is unloaded while the gateway stays", async () => {
    const { run, pull, file, chat, home } = await setUp();
    await run(["env"], { GATEHOUSE_IDLE_S: "0.2" });
    await pull([file("a.gguf")]);
    await untilGone((await chat("a")).pid);
    expect(findHost(home)).toBeDefined();
  });

  test("llama-server does not outlive a killed host", async () => {
    const { run, pull, file, chat } = await setUp();
    await pull([file("a.gguf")]);
    const { pid } = await chat("a");
    process.kill(JSON.parse((await run(["gateway", "status", "--json"])).stdout).pid, "SIGKILL");
    await untilGone(pid);
  });

  test("the client is told why a model did not load", async () => {
    const { pull, file, chat } = await setUp();
    await pull([file("unloadable.gguf")]);
    await expect(chat("unloadable")).rejects.toThrow(/could not load unloadable.*unknown model architecture/);
    await pull([file("moved.gguf")]);
    rmSync(file("moved.gguf"));
    await expect(chat("moved")).rejects.toThrow(/moved\.gguf has gone/);
  });
});
