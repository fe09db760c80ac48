import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { Api } from "../../runner/client/api.ts";
import { readCredentials } from "../../runner/embedded/credentials.ts";
import { findHost } from "../../runner/embedded/host-record.ts";
import { startScriptedModel } from "../../runner/workflows/demo/scripted-model.ts";
import { scratchFolder } from "../../runner/workspace/scratch.fixture.ts";
import { Action } from "../../shared/wire/actions.ts";
import { Policy } from "../../shared/wire/policies.ts";
import { Run } from "../../shared/wire/runs.ts";
import { calling } from "../support/chat.ts";
import { refusingUrl } from "../support/refusing-url.ts";
import { modelList, ollamaAnswers, startStandIn } from "../support/stand-in.ts";
import { newUser } from "../support/user.ts";

const user = newUser();
afterAll(() => user.close());

/** The output of a command that must succeed. No argument here has a space in it. */
async function output(line, options) {
  const { stdout, stderr, exitCode } = await user.run(line.split(" "), options);
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

const json = async (line, options) => JSON.parse(await output(`${line} --json`, options));

/** A scripted model that says hello, and calls the first tool if it is given any and `callsTools` is set. */
async function addScriptedModel(id, { callsTools }) {
  const usage = { prompt_tokens: 1000, completion_tokens: 100 };
  const { baseUrl: url, close } = await startScriptedModel(({ body }) =>
    body.tools && callsTools
      ? calling("read_file", { path: "notes.txt" }, { usage })
      : { content: "A scripted hello.", usage },
  );
  onTestFinished(close);
  await output(`providers add ${id} --base-url ${url}`);
  await output(`models add ${id} --route ${id} --window 32000 --input-price 1 --output-price 10`);
}

describe("providers and models", () => {
  test("a known provider needs only its key, which is never shown", async () => {
    const groq = await startStandIn({ "/v1/models": modelList(["openai/gpt-oss-120b"]) });
    const env = { GROQ_API_KEY: "made-up-key", GATEHOUSE_GROQ_URL: groq.url };
    expect(await output("providers add groq", { env })).toBe("Added groq, with 1 model.");
    expect(groq.requests).toEqual([{ path: "/v1/models", authorization: "Bearer made-up-key" }]);
    expect(await output("providers")).toMatch(/^groq +groq +stored /m);
    expect(await output("providers --json")).not.toContain("made-up-key");
    expect(await output("models")).toMatch(/^gpt-oss-120b +131,072 +\$0.15 in, \$0.60 out +provider +groq$/m);

    delete groq.answers["/v1/models"];
    expect(await user.run(["models", "sync", "groq"])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("HTTP 404"),
    });
    expect(await json("providers remove groq")).toEqual({ id: "groq", deleted: true });
  });

  test("a server's dialect is detected, and its models can be overridden and aliased", async () => {
    const { url } = await startStandIn(ollamaAnswers(["team/qwen3:8b"]));
    expect(await json(`providers add box --base-url ${url} --free`)).toMatchObject({ dialect: "ollama" });
    await output("models add team/qwen3:8b --route box/team/qwen3:8b --window 20000 --free");
    expect(await json("models alias cheap team/qwen3:8b")).toMatchObject({
      context_window: 20_000,
      routes: [{ model: "team/qwen3:8b" }],
    });
    await output("models remove team/qwen3:8b");
    expect((await json("models")).data.find(({ id }) => id === "cheap").context_window).toBe(4096);
  });

  test("models test passes a model that does all three, and the ledger has its calls", async () => {
    await addScriptedModel("able", { callsTools: true });
    const report = await json("models test able");
    expect(report).toMatchObject({
      passed: true,
      cost_usd: 0.006,
      checks: [{ name: "chat" }, { name: "stream" }, { name: "tool call" }],
    });

    expect((await json("ledger --model able")).data).toHaveLength(3);
    const table = await output(`ledger --token ${(await json("tokens show")).id} --limit 3`);
    expect(table.split("\n").slice(1)).toEqual([
      expect.stringMatching(/model_call +ok +\$0.002 +able at able: 1,000 in, 100 out$/),
      expect.stringMatching(/action +allow +read_file notes.txt$/),
      expect.stringMatching(/run +ended .*success/),
    ]);
  });

  test("a filter on an alias says which id its calls are under", async () => {
    await output("models alias handy able");
    expect((await user.run(["usage", "--model", "handy"])).stderr).toContain("recorded under able");
    expect((await user.run(["usage", "--model", "able"])).stderr).toBe("");
  });

  test("models test reports each part, and exits 1 if one fails", async () => {
    await addScriptedModel("chatty", { callsTools: false });
    const { stdout, exitCode } = await user.run(["models", "test", "chatty"]);
    expect(stdout).toMatch(/^chat +ok.*\nstream +ok.*\ntool call +FAILED/);
    expect(exitCode).toBe(1);
  });

  test("where a provider that is down was looked for is told to an admin alone", async () => {
    const baseUrl = `${await refusingUrl()}/v1`;
    await output(`providers add down --base-url ${baseUrl}`);
    await output("models add stranded --route down --window 32000 --free");
    const { GATEHOUSE_URL, GATEHOUSE_TOKEN } = await json("env");
    const teammate = newUser();
    onTestFinished(teammate.close);
    const run = ["run", "Go", "-m", "stranded", "-C", scratchFolder()];

    const [own, trial, agents] = await Promise.all([
      user.run(run),
      user.run(["models", "test", "stranded"]),
      teammate.run(run, { env: { GATEHOUSE_URL, GATEHOUSE_TOKEN } }),
    ]);

    for (const { stderr } of [own, trial]) expect(stderr).toContain(`The provider down is at ${baseUrl}`);
    expect(agents).toMatchObject({ exitCode: 4, stdout: expect.stringContaining("An admin can check") });
    expect(agents.stdout + agents.stderr).not.toContain(new URL(baseUrl).host);
  });
});

describe("tokens", () => {
  test("a token's models are checked for slips, and one without an admin is not sent to an admin's command", async () => {
    const { stdout, stderr } = await user.run(["tokens", "create", "slip", "--models", "able,ablle"]);
    expect(stderr).toMatch(/^There is no model "ablle" yet. Did you mean "able"\?\nId/);

    const teammate = newUser();
    onTestFinished(teammate.close);
    const env = { GATEHOUSE_URL: findHost(user.home).url, GATEHOUSE_TOKEN: stdout };
    expect((await teammate.run(["models", "test"], { env })).stderr).toMatch(
      /^Using .*set GATEHOUSE_MODEL.$/,
    );
  });

  test("a token is made, changed by name and revoked", async () => {
    const env = {
      GATEHOUSE_TOKEN: await output("tokens create ci --budget 2.5 --period monthly --models a,b --rpm 5"),
    };
    expect(await json("tokens show", { env })).toMatchObject({
      name: "ci",
      role: "agent",
      budget_usd: 2.5,
      models: ["a", "b"],
    });
    expect(await json("tokens update ci --budget 4 --no-models")).toMatchObject({
      budget_usd: 4,
      models: null,
      rpm: 5,
    });
    expect(await output("tokens")).toMatch(/ ci +agent +standard +\$0.00 +\$4.00 a month +active$/m);
    await output("tokens revoke ci");
    expect((await user.run(["tokens", "show"], { env })).exitCode).toBe(2);
  });

  test("a token's machine is called a sandbox, and that is taken back", async () => {
    expect(await json("tokens create job --sandbox external")).toMatchObject({ sandbox: "external" });
    expect(await json("tokens update job --no-sandbox")).toMatchObject({ sandbox: null });
  });

  test("an application's token only observes, and a shared name picks no token", async () => {
    expect(await json("tokens create twin --for app")).toMatchObject({
      policy: "observe",
      token: expect.any(String),
    });
    expect((await user.run(["tokens", "create", "twin"])).stderr).toMatch(/tok_\w+ is named "twin" too/);
    expect((await user.run(["tokens", "create", "single"])).stderr).not.toContain("too");
    expect((await user.run(["tokens", "revoke", "twin"])).stderr).toContain(
      'Several tokens are named "twin"',
    );
  });
});

test("an approver sees the whole call, and decides it once", async () => {
  await output("env");
  const agent = new Api({ url: findHost(user.home).url, token: readCredentials(user.home).tokens.agent });
  const run = await agent.send("POST /v1/runs", Run, { body: { workspace: "/project", sandboxed: false } });
  const propose = async (command) => {
    const body = { run_id: run.id, tool: "bash", arguments: { command }, source: "hook" };
    return (await agent.send("POST /v1/actions", Action, { body })).approval_id;
  };
  const long = `make ${"target ".repeat(500)}`;
  const [first, second] = [await propose(`${long}\u001b[2Kend`), await propose("make other")];

  const listed = await output("approvals");
  expect(listed).toContain(`$ ${long}\\x1b[2Kend`);
  expect(listed).toMatch(/^Token +local-agent \(tok_\w+\)$/m);
  expect(await output("ledger --token local-agent --kind action")).toContain("make other");
  expect(await output(`approvals approve ${first}`)).toMatch(/^Approved, once:\n {2}\$ make target/);
  expect(await json(`approvals deny ${second} --note later`)).toMatchObject({
    status: "denied",
    note: "later",
  });
  expect((await user.run(["approvals", "approve", second])).exitCode).toBe(2);
  expect(await json("approvals")).toEqual({ data: [], next_cursor: null });
});

test("an approval that grants nothing is not said to last", async () => {
  const { url } = findHost(user.home);
  const { tokens } = readCredentials(user.home);
  const rules = [{ capability: "bash", verdict: "ask", separate_approver: true, reason: "Two eyes." }];
  await new Api({ url, token: tokens.admin }).send("POST /v1/policies", Policy, {
    body: { id: "two", rules },
  });
  const agent = new Api({ url, token: await output("tokens create watched --policy two") });
  const run = await agent.send("POST /v1/runs", Run, { body: { workspace: "/project", sandboxed: true } });
  const body = { run_id: run.id, tool: "bash", arguments: { command: "make" }, source: "hook" };
  const { approval_id } = await agent.send("POST /v1/actions", Action, { body });

  expect((await user.run(["approvals"])).stderr).toMatch(/^To approve/);
  expect(await output(`approvals approve ${approval_id} --scope always`)).toMatch(
    /^Approved, once:.*approved each time\.$/s,
  );
});

test("a policy whose file's name makes no id is told so", async () => {
  const file = join(scratchFolder({ "our team.toml": 'description = "Ours"' }), "our team.toml");
  expect((await user.run(["policies", "add", file])).stderr).toContain(
    "With no id in the file, its name is used.",
  );
});

test("capabilities are listed", async () => {
  expect(await output("capabilities")).toMatch(/^bash +execute +runner /m);
});

test.each([
  ["providers add grok", 'Did you mean "groq"?'],
  ["providers add groq", "Export GROQ_API_KEY"],
  ["providers add workers-ai", "Set CLOUDFLARE_ACCOUNT_ID"],
  ["providers add box --base-url box:8000", "http:// or https://"],
  ["providers remove nobody", "nobody"],
  ["models snyc", 'Did you mean "sync"?'],
  ["models add a --route nobody --window 100", 'no provider "nobody"'],
  ["models add a --route b --window 100 --input-price 1", "both --input-price and --output-price"],
  ["models alias able gpt-4o-mini", "Give the new name first"],
  ["tokens create a --budget -1", "US dollars"],
  ["tokens create a --expires 2020-01-01", "has passed"],
  ["tokens invite a --expires 2020-01-01", "has passed"],
  ["tokens update a", "Say what to change"],
  ["tokens show nobody", 'No token has the id or name "nobody"'],
  ["usage --token nobody", 'No token has the id or name "nobody"'],
  ["approvals approve nothing", "nothing"],
  ["ledger --since yesterday", "real ISO date"],
])("%s gets one clear line", async (line, advice) => {
  await output("capabilities");
  const { stdout, stderr, exitCode } = await user.run(line.split(" "));
  expect({ stdout, exitCode }).toEqual({ stdout: "", exitCode: 2 });
  expect(stderr.split("\n")).toEqual([expect.stringContaining(advice)]);
});
