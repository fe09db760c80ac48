import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { COMMANDS } from "../../runner/cli/commands/table.ts";
import { writeFiles } from "../../runner/workspace/scratch.fixture.ts";
import { calling } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject } from "../support/project.ts";

const gateway = useGateway();
const PROJECT = ".gatehouse/config.toml";
const done = () => ({ content: "Done." });
const byName = (rows, name) => Object.fromEntries(rows.map((row) => [row[name], row]));

test("the files' model and limits hold in run and resume, and a flag wins", async () => {
  const project = await newProject(gateway, () => calling("search", {}), {
    files: { [PROJECT]: "max_steps = 2" },
  });
  writeFiles(project.home, { "config.toml": `model = "${project.model.id}"\nmax_steps = 9` });
  const env = { GATEHOUSE_MODEL: undefined };
  expect(await project.result(["run", "Go"], { env })).toMatchObject({ outcome: "incomplete", steps: 2 });
  expect(await project.result(["resume"], { env })).toMatchObject({ steps: 4 });
  expect(await project.result(["resume", "--max-steps", "1"], { env })).toMatchObject({ steps: 5 });
});

test("a repository's gateway is ignored aloud, and so is its broken package.json", async () => {
  const files = {
    [PROJECT]: `url = "${gateway.url}/elsewhere"`,
    "package.json": '{"scripts": {"test": "x",}}',
  };
  // With the test runner's options, Node itself would read that package.json.
  const { stderr, answer } = await (await newProject(gateway, done, { files })).result(["run", "Go"], {
    nodeOptions: [],
  });
  expect(answer).toBe("Done.");
  expect(stderr).toContain('"url" in .gatehouse/config.toml is ignored');
  expect(stderr).toContain("package.json is not valid JSON");
});

test("config shows each source, a login among them, and no token", async () => {
  const project = await newProject(gateway, done, { files: { [PROJECT]: "max_time = 60" } });
  expect((await project.gatehouse(["login", gateway.url])).exitCode).toBe(0);
  const env = { GATEHOUSE_URL: undefined, GATEHOUSE_TOKEN: undefined, ...project.asApprover.env };
  const { data } = await project.result(["config", "--max-cost", "2"], { env });
  expect(byName(data, "key")).toMatchObject({
    gateway: { value: gateway.url, source: "login" },
    agent_token: { value: "[masked]", source: "login" },
    approver_token: { value: "[masked]", where: "GATEHOUSE_APPROVER_TOKEN" },
    admin_token: { value: null },
    model: { source: "environment" },
    max_cost: { value: 2, source: "flag" },
    max_time: { value: 60, source: "project" },
    max_steps: { value: 200, source: "default" },
  });
  expect((await project.gatehouse(["config"])).stdout).not.toContain(project.agent.secret);
});

test("doctor passes a working setup, and fails a broken one at the cause, with a fix", async () => {
  const project = await newProject(gateway, done);
  expect(await project.result(["doctor"])).toMatchObject({ ok: true, exitCode: 0 });
  const env = { GATEHOUSE_TOKEN: "made-up", GATEHOUSE_BROWSER: "/no/such/browser" };
  const { checks, exitCode } = await project.result(["doctor"], { env });
  expect(exitCode).toBe(1);
  expect(byName(checks, "name")).toMatchObject({
    browser: { status: "warning" },
    gateway: { status: "ok" },
    token: { status: "failed", fix: expect.stringContaining("GATEHOUSE_TOKEN") },
    model: { status: "skipped" },
  });
  expect(project.model.requests).toEqual([]);
});

test("doctor blames a broken config, state folder or temporary folder, and nothing else", async () => {
  const project = await newProject(gateway, done);
  const checksWith = async (env) => byName((await project.result(["doctor"], { env })).checks, "name");
  writeFiles(project.home, { "unusable/gateway": "A file, where a folder should be." });
  const broken = await checksWith({
    GATEHOUSE_URL: undefined,
    GATEHOUSE_HOME: `${project.home}/unusable`,
    TMPDIR: `${project.home}/missing`,
  });
  expect([broken.gateway, broken.sandbox]).toEqual([
    { name: "gateway", status: "failed", detail: expect.stringContaining("GATEHOUSE_HOME") },
    { name: "sandbox", status: "warning", detail: expect.stringContaining("set TMPDIR") },
  ]);

  writeFiles(project.home, { "config.toml": "model = [" });
  const skipped = { status: "skipped", detail: "It needs the config." };
  expect(await checksWith({})).toMatchObject({
    config: { status: "failed" },
    sandbox: skipped,
    browser: skipped,
    token: { status: "ok" },
    model: skipped,
  });
});

test("bash completes commands, subcommands, flags and their values", async () => {
  const { stdout: script } = await (await newProject(gateway, done)).gatehouse(["completion", "bash"]);
  const ask = `COMP_WORDS=(gatehouse "$@"); COMP_CWORD=$#; _gatehouse; echo "\${COMPREPLY[*]}"`;
  const complete = (...words) =>
    execFileSync("bash", ["-c", `${script}\n${ask}`, "bash", ...words])
      .toString()
      .trim()
      .split(" ");
  expect(complete("")).toEqual(expect.arrayContaining(Object.keys(COMMANDS)));
  expect(complete("gateway", "st")).toEqual(["status", "stop"]);
  expect(complete("run", "Fix it", "--max-s")).toEqual(["--max-steps"]);
  expect(complete("run", "--kind", "")).toEqual(["edit", "investigate", "test-only"]);
});
