import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { saveLogin } from "../../runner/client/logins.ts";
import { ADMIN_TOKEN, useGateway } from "../support/gateway.ts";
import { startStandIn } from "../support/stand-in.ts";
import { newUser } from "../support/user.ts";

const gateway = useGateway();

function someone() {
  const user = newUser();
  onTestFinished(user.close);
  return {
    ...user,
    file: join(user.home, "logins/credentials.json"),
    logIn: (input, url = gateway.url) => user.run(["login", url], { input }),
    json: async (args, env) => JSON.parse((await user.run([...args, "--json"], { env })).stdout),
    invite: (...args) =>
      user.run(["tokens", "invite", ...args], {
        env: { GATEHOUSE_URL: gateway.url, GATEHOUSE_ADMIN_TOKEN: ADMIN_TOKEN },
      }),
  };
}

test("one invitation installs an agent with a budget, and an approver for that agent alone", async () => {
  const ana = someone();
  const { stdout: invitation } = await someone().invite("ana", "--budget", "50", "--period", "monthly");

  expect(await ana.logIn(`\ufeff${invitation}\r\n`)).toMatchObject({
    stdout: `Logged in to ${gateway.url} as ana-agent (agent) and ana-approver (approver).`,
  });
  expect(statSync(ana.file).mode & 0o777).toBe(0o600);
  expect(await ana.json(["tokens", "show"])).toMatchObject({
    owner: "ana",
    budget_usd: 50,
    budget_period: "monthly",
  });

  const { GATEHOUSE_TOKEN, GATEHOUSE_APPROVER_TOKEN } = await ana.json(["env", "--approver"]);
  const decideFor = async (agent) => {
    const run = await agent.ok("POST /v1/runs", { workspace: "/w", sandboxed: false });
    const action = { run_id: run.id, tool: "bash", arguments: { command: "git push" }, source: "hook" };
    const { approval_id } = await agent.ok("POST /v1/actions", action);
    const approver = gateway.as(GATEHOUSE_APPROVER_TOKEN);
    return (await approver.fetch(`POST /v1/approvals/${approval_id}/decision`, { decision: "deny" })).status;
  };
  expect(await decideFor(gateway.as(GATEHOUSE_TOKEN))).toBe(200);
  expect(await decideFor(await gateway.token({ owner: "ben" }))).toBe(404);
});

test("a name cannot be invited twice until its tokens are revoked", async () => {
  const admin = someone();
  const { agent, approver } = JSON.parse((await admin.invite("cy", "--json")).stdout);

  expect(await admin.invite("cy")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(`revoke ${agent.id}`),
  });
  for (const { id } of [agent, approver]) await gateway.admin.ok(`DELETE /v1/tokens/${id}`);
  expect((await admin.invite("cy")).exitCode).toBe(0);
});

test("the environment wins, and saved tokens go to no other URL", async () => {
  const user = someone();
  const [mine, exported] = [await gateway.token(), await gateway.token()];
  const other = await startStandIn({});
  await user.logIn(`${mine.secret}\n${ADMIN_TOKEN}`);

  expect(await user.json(["tokens", "show"], { GATEHOUSE_TOKEN: exported.secret })).toMatchObject({
    id: exported.id,
  });
  expect(await user.json(["tokens", "show"], { GATEHOUSE_URL: `${gateway.url}/v1` })).toMatchObject({
    id: mine.id,
  });
  const atHome = { env: { GATEHOUSE_URL: gateway.url, GATEHOUSE_TOKEN: exported.secret } };
  expect((await user.run(["tokens"], { env: { GATEHOUSE_URL: other.url } })).exitCode).toBe(2);
  expect((await user.run(["login", other.url], atHome)).exitCode).toBe(2);
  expect(other.requests).toEqual([]);
});

test("a token that the gateway refuses changes nothing", async () => {
  const user = someone();
  await user.logIn((await gateway.token()).secret);
  const before = readFileSync(user.file, "utf8");

  expect(await user.logIn("gth_unknown")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("does not know that token. Nothing was saved."),
  });
  expect(readFileSync(user.file, "utf8")).toBe(before);
});

test("coming back to a gateway uses the tokens that it still accepts, and else asks for new ones", async () => {
  const user = someone();
  const [agent, approver] = [await gateway.token(), await gateway.token({ role: "approver" })];
  await user.logIn(`${agent.secret}\n${approver.secret}`);
  const comeBackWithout = async ({ id }) => {
    await saveLogin(user.home, "https://another.example", {});
    await gateway.admin.ok(`DELETE /v1/tokens/${id}`);
    return user.logIn("");
  };

  expect((await comeBackWithout(approver)).stdout).toBe(`Logged in to ${gateway.url} as test (agent).`);
  expect((await comeBackWithout(agent)).stderr).toMatch(/no longer accepts.*Pipe one in/s);
});

test("a file from a newer release is neither used nor replaced", async () => {
  const user = someone();
  await user.logIn(ADMIN_TOKEN);
  writeFileSync(user.file, '{"format": 2}');

  expect((await user.logIn(ADMIN_TOKEN)).stderr).toContain("written by a newer Gatehouse");
  expect(readFileSync(user.file, "utf8")).toBe('{"format": 2}');
});

test("logging out forgets the tokens, and goes back to the embedded gateway", async () => {
  const user = someone();
  await user.logIn(ADMIN_TOKEN);

  expect((await user.run(["logout"])).stdout).toContain("Commands now use the embedded gateway.");
  expect(readFileSync(user.file, "utf8")).not.toContain(ADMIN_TOKEN);
  expect(await user.json(["tokens", "show"])).toMatchObject({ name: "local-agent" });
});
