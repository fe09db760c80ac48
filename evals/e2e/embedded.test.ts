import { once } from "node:events";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { installation } from "../../runner/config/installation.ts";
import { findHost } from "../../runner/embedded/host-record.ts";
import { gatewayPath, makeGatewayFolder } from "../../runner/embedded/layout.ts";
import { takeLease } from "../../runner/embedded/leases.ts";
import { markOf } from "../../runner/machine/processes.ts";
import { newUser } from "../support/user.ts";

const PATIENTLY = { timeout: 30_000 };

function setUp() {
  const user = newUser();
  onTestFinished(user.close);
  const json = async (args, options?) => JSON.parse((await user.run([...args, "--json"], options)).stdout);
  return { ...user, json, status: () => json(["gateway", "status"]) };
}

async function serve(user, args = [], env = {}) {
  const server = user.run(["serve", ...args], { env });
  onTestFinished(() => void server.kill());
  return { server, url: String((await once(server.stdout, "data"))[0]).trim() };
}

/** Some other program, which notes its requests and never answers. */
async function stranger(port = 0) {
  const requests = [];
  const server = createServer((request) => requests.push(request));
  await once(server.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { port: server.address().port, requests };
}

function call(url, token, { body, signal } = {}) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return fetch(url, { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body), signal });
}

function editFile(path, changes) {
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...changes }));
}

const untilGone = (pid) => expect.poll(() => markOf(pid), PATIENTLY).toBeUndefined();

describe("starting", () => {
  test("twenty racing commands share one gateway, and one of them announces the budget", async () => {
    const user = setUp();
    const results = await Promise.all(Array.from({ length: 20 }, () => user.run(["env", "--json"])));

    expect(results.map(({ exitCode }) => exitCode)).toEqual(Array(20).fill(0));
    expect(new Set(results.map(({ stdout }) => stdout)).size).toBe(1);
    const notices = results.map(({ stderr }) => stderr).filter(Boolean);
    expect(notices).toEqual([expect.stringMatching(/\$10\.00 a day.* tokens update tok_\w+ --budget 25$/)]);
    expect(readFileSync(gatewayPath(user.home, "log"), "utf8").match(/Listening/g)).toHaveLength(1);

    const { OPENAI_BASE_URL, OPENAI_API_KEY } = JSON.parse(results[0].stdout);
    const me = await (await call(`${OPENAI_BASE_URL}/me`, OPENAI_API_KEY)).json();
    expect(me).toMatchObject({ role: "agent", budget_usd: 10, budget_period: "daily" });
    expect(statSync(join(user.home, "gateway")).mode & 0o777).toBe(0o700);
    expect(statSync(gatewayPath(user.home, "credentials")).mode & 0o777).toBe(0o600);
  });

  test("status and stop start nothing, and nor does a command that names another gateway", async () => {
    const user = setUp();
    const env = { GATEHOUSE_URL: "https://gate.example/v1/", GATEHOUSE_TOKEN: "it's mine" };

    expect((await user.run(["gateway", "stop"])).exitCode).toBe(0);
    expect((await user.run(["env"], { env })).stdout).toContain(
      `export GATEHOUSE_URL=https://gate.example\nexport GATEHOUSE_TOKEN='it'\\''s mine'\n`,
    );
    expect(await user.run(["env", "--admin"], { env })).toMatchObject({ exitCode: 2, stdout: "" });
    expect(await user.status()).toEqual({ running: false, home: user.home });
    expect(() => statSync(join(user.home, "gateway"))).toThrow("ENOENT");
  });

  test("a shell that evaluated env still has the embedded gateway after it stops", async () => {
    const user = setUp();
    const script = `eval "$("$0" env)"; echo "$GATEHOUSE_URL"; "$0" gateway stop >&2; "$0" env --admin --json`;
    const env = { GATEHOUSE_HOME: user.home, GATEHOUSE_DISCOVER: "off", PATH: process.env.PATH };
    const { stdout } = await execa("sh", ["-ec", script, installation.command], { env, extendEnv: false });

    const [url, ...rest] = stdout.split("\n");
    const me = await call(`${url}/v1/me`, JSON.parse(rest.join("")).GATEHOUSE_ADMIN_TOKEN);
    expect(await me.json()).toMatchObject({ role: "admin" });
  });

  test("it moves if its port was taken, sends no token there, and is still known by its old URL", async () => {
    const user = setUp();
    const before = await user.json(["env"]);
    await user.run(["gateway", "stop"]);
    const { port, requests } = await stranger(Number(new URL(before.GATEHOUSE_URL).port));

    const { stdout, stderr } = await user.run(["env", "--json"], { env: before });
    const after = JSON.parse(stdout);
    expect(stderr).toBe(
      `Something else has taken port ${port}, so the gateway has moved to ${after.GATEHOUSE_URL}.`,
    );
    expect(after.GATEHOUSE_TOKEN).toBe(before.GATEHOUSE_TOKEN);
    expect(requests).toEqual([]);

    const someoneElses = { env: { ...before, GATEHOUSE_TOKEN: "another" } };
    expect((await user.run(["env", "--admin"], someoneElses)).exitCode).toBe(2);
  });

  test("a revoked agent token is replaced at the next start", async () => {
    const user = setUp();
    const before = await user.json(["env"]);
    const { id } = await (await call(`${before.OPENAI_BASE_URL}/me`, before.GATEHOUSE_TOKEN)).json();
    await user.run(["tokens", "revoke", id]);
    await user.run(["gateway", "stop"]);

    const { stdout, stderr } = await user.run(["env", "--json"]);
    expect(stderr).toContain("agent token no longer works");
    expect((await call(`${before.OPENAI_BASE_URL}/me`, JSON.parse(stdout).GATEHOUSE_TOKEN)).status).toBe(200);
  });

  test.each([
    ["{", "is damaged"],
    ['{"format":2}', "newer Gatehouse"],
  ])("credentials that read %s are reported in one line and kept", async (content, problem) => {
    const user = setUp();
    const path = gatewayPath(user.home, "credentials");
    makeGatewayFolder(user.home);
    writeFileSync(path, content);

    const { exitCode, stderr } = await user.run(["env"]);
    expect([exitCode, ...stderr.split("\n")]).toEqual([2, expect.stringContaining(problem)]);
    expect(readFileSync(path, "utf8")).toBe(content);
  });
});

describe("crashes", () => {
  test("workerd does not outlive a killed host, and the next command carries on", async () => {
    const user = setUp();
    const before = await user.json(["env"]);
    const { pid, workerd_pid } = await user.status();
    process.kill(pid, "SIGKILL");

    await untilGone(workerd_pid);
    expect(await user.json(["env"])).toEqual(before);
  });

  test("a workerd that escaped its watchdog is ended by the next start", async () => {
    const user = setUp();
    const before = await user.json(["env"]);
    const { pid, workerd_pid } = await user.status();
    const { stdout: watchdog } = await execa("pgrep", ["-P", pid, "-x", "sh"]);
    process.kill(Number(watchdog), "SIGKILL");
    process.kill(pid, "SIGKILL");
    await untilGone(pid);
    expect(markOf(workerd_pid)).toBeDefined();

    expect(await user.json(["env"])).toEqual(before);
    expect(markOf(workerd_pid)).toBeUndefined();
  });

  test("the host exits when workerd dies", async () => {
    const user = setUp();
    await user.run(["env"]);
    const { pid, workerd_pid } = await user.status();
    process.kill(workerd_pid, "SIGKILL");

    expect(await user.status()).toMatchObject({ running: false });
    await untilGone(pid);
  });

  test("the host exits when its state folder is deleted", async () => {
    const user = setUp();
    await user.run(["env"]);
    const { pid } = await user.status();
    rmSync(join(user.home, "gateway"), { recursive: true });
    await untilGone(pid);
  });
});

describe("stopping by itself", () => {
  test("an idle host exits, while a leased one and a pinned one stay", async () => {
    const [leased, pinned, idle] = [setUp(), setUp(), setUp()];
    const env = { GATEHOUSE_IDLE_S: "0.2" };
    takeLease(leased.home);
    await leased.run(["tokens", "list"], { env });
    await pinned.run(["env"], { env });
    expect((await idle.run(["tokens", "list"], { env })).exitCode).toBe(0);

    await expect.poll(() => findHost(idle.home), PATIENTLY).toBeUndefined();
    expect(await idle.status()).toMatchObject({ running: false });
    expect(await leased.status()).toMatchObject({ running: true, commands: 1, pinned: false });
    expect(await pinned.status()).toMatchObject({ running: true, commands: 0, pinned: true });
  });

  test("a host of another build is replaced, but not under a live command or an open request", async () => {
    const user = setUp();
    const provider = await stranger();
    const {
      OPENAI_BASE_URL: api,
      GATEHOUSE_TOKEN: agent,
      GATEHOUSE_ADMIN_TOKEN: admin,
    } = await user.json(["env", "--admin"]);
    await call(`${api}/providers`, admin, {
      body: { id: "silent", base_url: `http://127.0.0.1:${provider.port}` },
    });
    const routes = [{ provider: "silent", model: "m", price: { input: 0, output: 0 } }];
    await call(`${api}/models`, admin, { body: { id: "m", context_window: 4096, routes } });
    const { pid, url } = await user.status();
    editFile(gatewayPath(user.home, "record"), { fingerprint: "another build" });
    const hostAfterCommand = () => user.run(["env"]).then(user.status);

    takeLease(user.home);
    expect(await hostAfterCommand()).toMatchObject({ pid });
    rmSync(gatewayPath(user.home, "leases"), { recursive: true });

    const client = new AbortController();
    const body = { model: "m", messages: [{ role: "user", content: "hi" }] };
    const chat = call(`${api}/chat/completions`, agent, { body, signal: client.signal });
    await expect.poll(() => provider.requests, PATIENTLY).toHaveLength(1);
    expect(await hostAfterCommand()).toMatchObject({ pid });

    // The client's leaving has to reach the Worker, which hangs up on the provider.
    client.abort();
    await expect(chat).rejects.toThrow("aborted");
    await expect.poll(() => provider.requests[0].socket.destroyed, PATIENTLY).toBe(true);
    await expect.poll(hostAfterCommand, PATIENTLY).not.toMatchObject({ pid });
    expect(await user.status()).toMatchObject({ running: true, url, pinned: true });
  });
});

describe("serve", () => {
  test.each(["SIGINT", "SIGTERM"])("other commands use it, and %s stops it cleanly", async (signal) => {
    const user = setUp();
    const GATEHOUSE_ADMIN_TOKEN = "an admin token made for this test";
    const { server, url } = await serve(user, ["--port", "0"], { GATEHOUSE_ADMIN_TOKEN });
    expect(await user.json(["env", "--admin"])).toMatchObject({ GATEHOUSE_URL: url, GATEHOUSE_ADMIN_TOKEN });
    expect((await call(`${url}/v1/tokens`, GATEHOUSE_ADMIN_TOKEN)).status).toBe(200);
    const { workerd_pid } = await user.status();

    server.kill(signal);
    expect(await server).toMatchObject({ exitCode: 0, stdout: url });
    expect(markOf(workerd_pid)).toBeUndefined();
  });

  test("it takes over from an unused background host, but not from another serve", async () => {
    const user = setUp();
    await user.run(["tokens", "list"]);
    const background = await user.status();
    const { url } = await serve(user);
    expect(url).toBe(background.url);

    const second = await user.run(["serve", "--port", "0"]);
    expect(second).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`already running at ${url}`),
    });
  });

  test("miniflare's own routes are not on the gateway's port", async () => {
    const { url } = await serve(setUp());
    for (const path of ["platform-proxy", "handler/scheduled", "explorer"]) {
      const response = await fetch(`${url}/cdn-cgi/${path}`);
      expect(await response.json()).toMatchObject({ error: { code: "not_found" } });
    }
  });

  test("a taken port, a bad port and a short admin token each get one line", async () => {
    const user = setUp();
    const { port } = await stranger();
    const results = [
      await user.run(["serve", "--port", String(port)]),
      await user.run(["serve", "--port", "65536"]),
      await user.run(["serve"], { env: { GATEHOUSE_ADMIN_TOKEN: "x".repeat(31) } }),
    ];
    expect(results.map(({ exitCode, stderr }) => [exitCode, ...stderr.split("\n")])).toEqual([
      [2, expect.stringContaining(`Port ${port} is in use`)],
      [2, expect.stringContaining("0 to 65535")],
      [2, expect.stringContaining("at least 32 characters")],
    ]);
  });
});
