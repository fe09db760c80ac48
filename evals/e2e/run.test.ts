import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { SAMPLE_CHECK, SAMPLE_SOLUTION } from "../../runner/workflows/demo/sample.ts";
import { inOrder, sendJson } from "../../runner/workflows/demo/scripted-model.ts";
import { calling, chunk, latch, totalCost } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject } from "../support/project.ts";

const gateway = useGateway();
const DONE = { content: "Done." };

test("a scripted model takes a test from red to green, and the ledger adds up to the receipt", async () => {
  const project = await newProject(gateway, SAMPLE_SOLUTION, { sample: true });
  const check = async () =>
    (await execa(SAMPLE_CHECK, { shell: true, cwd: project.folder, reject: false })).exitCode;
  expect(await check()).toBe(1);

  const result = await project.result(
    ["run", "Fix it", "--check", SAMPLE_CHECK, "--yes"],
    project.asApprover,
  );

  expect(await check()).toBe(0);
  expect(result).toMatchObject({
    exitCode: 0,
    outcome: "success",
    answer: expect.stringContaining("hands them out"),
    steps: 4,
    compactions: 0,
    changed_files: ["src/split.js"],
    checks: [{ command: SAMPLE_CHECK, passed: true }],
  });
  const entries = await project.agent.ledger({ run_id: result.run_id });
  const calls = entries.filter(({ kind }) => kind === "model_call");
  const actions = entries.filter(({ kind }) => kind === "action");
  expect(calls).toHaveLength(4);
  expect(result.cost_usd).toBeGreaterThan(0);
  expect(totalCost(calls)).toBe(totalCost([result]));
  expect(calls.reduce((sum, call) => sum + call.prompt_tokens, 0)).toBe(result.usage.prompt_tokens);
  expect(actions.map(({ tool, source }) => `${source} ${tool}`)).toEqual([
    "model bash",
    "model search",
    "model read_file",
    "model edit_file",
    "check bash",
  ]);
  const { kind, outcome, results } = entries.at(-1);
  expect([kind, outcome]).toEqual(["run", "success"]);
  // The two reads run together, and either may finish first.
  expect(results.map(({ action_id, ok }) => [action_id, ok]).sort()).toEqual(
    actions.map(({ action_id }, index) => [action_id, index > 0]).sort(),
  );
});

test("each request extends the one before, with the same tools, and gives the model its reasoning back", async () => {
  const look = calling("search", {}, { reasoning: "Look first." });
  const project = await newProject(gateway, inOrder(look, look, DONE));

  await project.result(["run", "Look"]);

  const [first, second, third] = project.model.requests.map(({ body }) => body);
  expect(third.messages.slice(0, second.messages.length)).toEqual(second.messages);
  expect(second.messages.slice(0, 2)).toEqual(first.messages);
  expect(third.tools).toEqual(first.tools);
  expect(second.messages[2]).toMatchObject({ role: "assistant", reasoning_content: "Look first." });
});

describe("outcomes", () => {
  test("a failing check goes back to the model, which can repair it", async () => {
    const script = inOrder(DONE, calling("write_file", { path: "flag", content: "" }), DONE);
    const project = await newProject(gateway, script);

    const result = await project.result(["run", "Go", "--check", "echo no flag yet && test -f flag"]);

    expect(result).toMatchObject({ exitCode: 0, outcome: "success", steps: 3 });
    expect(project.model.requests[1].body.messages.at(-1).content).toMatch(/check failed.*\nno flag yet\n/s);
  });

  test("a model that keeps saying that it is done fails after three repairs", async () => {
    const project = await newProject(gateway, () => ({ content: "All tests pass." }));

    expect(await project.result(["run", "Go", "--check", "true", "--check", "false"])).toMatchObject({
      exitCode: 1,
      outcome: "failed",
      steps: 4,
      checks: [
        { command: "true", passed: true },
        { command: "false", passed: false },
      ],
    });
  });

  test.each([
    [[], 5],
    [["--no-check"], 0],
  ])("with no evidence a run is unverified (%j exits %i)", async (flags, exitCode) => {
    const project = await newProject(gateway, () => DONE);
    expect(await project.result(["run", "Go", ...flags])).toMatchObject({ exitCode, outcome: "unverified" });
  });

  test.each([
    ["an empty reply", { content: "" }],
    ["a reply that was cut off", { content: "I have", finishReason: "length" }],
    ["a tool call left in the text", { content: '<tool_call>{"name": "bash"}</tool_call>' }],
  ])("%s is no final answer", async (_, reply) => {
    const project = await newProject(gateway, () => reply);
    const result = await project.result(["run", "Go", "--check", "true"]);
    expect(result).toMatchObject({ exitCode: 4, outcome: "incomplete", cause: "no_answer", checks: [] });
  });

  test.each([
    ["max_steps", ["--max-steps", "2"], () => calling("search", {})],
    [
      "max_cost",
      ["--max-cost", "0.02"],
      () => calling("search", {}, { usage: { prompt_tokens: 2000, completion_tokens: 1000 } }),
    ],
    ["max_time", ["--max-time", "0.5"], () => latch().opened],
    ["tool_failures", [], () => calling("read_file", { path: "missing" })],
    ["provider_error", [], (_, response) => sendJson(response, { error: { message: "down" } }, 500)],
  ])("%s leaves a run incomplete, and says how to go on", async (cause, flags, script) => {
    const project = await newProject(gateway, script);

    const result = await project.result(["run", "Go", ...flags]);

    expect(result).toMatchObject({ exitCode: 4, outcome: "incomplete", cause });
    expect(result.stderr).toContain(`resume ${result.run_id}`);
  });

  test("a spent budget says when it resets and how to raise it", async () => {
    const token = { budget_usd: 0.000001, budget_period: "daily" };
    const project = await newProject(gateway, () => DONE, { token });

    const result = await project.result(["run", "Go"]);

    expect(result).toMatchObject({
      exitCode: 4,
      reason: expect.stringMatching(/resets at \d{4}-\d\d-\d\d 00:00 UTC/),
    });
    expect(result.stderr).toContain(`tokens update ${project.agent.id} --budget 1\n`);
    expect(project.model.requests).toEqual([]);
  });

  test("a reply that breaks off is asked for again, and the receipt counts both", async () => {
    const project = await newProject(gateway, (_, response) => {
      if (project.model.requests.length > 1) return DONE;
      response.end(chunk({ content: "Half a" }));
    });

    const result = await project.result(["run", "Go"]);

    const calls = await project.agent.ledger({ kind: "model_call" });
    expect(result).toMatchObject({ answer: "Done.", steps: 1 });
    expect(calls.map(({ status }) => status)).toEqual(["failed", "ok"]);
    expect(totalCost([result])).toBe(totalCost(calls));
  });

  test("a model with no price has an unknown cost, not a cost of nothing", async () => {
    const project = await newProject(gateway, () => DONE, { model: { price: null } });
    expect((await project.gatehouse(["run", "Go"])).stdout).toMatch(/Cost +unknown/);
  });
});

describe("calls that cannot run are explained to the model", () => {
  test.each([
    ["a tool that does not exist", calling("teleport", {}), /no tool "teleport".*read_file/],
    ["a missing argument", calling("read_file", { file: "a" }), /"path" is required/],
    ["arguments that are not JSON", calling("read_file", "path=a"), /not a JSON object/],
    [
      "a call that was cut off",
      calling("write_file", '{"path": "made", "content": "x"}', { finishReason: "length" }),
      /cut off/,
    ],
  ])("%s", async (_, reply, explanation) => {
    const project = await newProject(gateway, inOrder(reply, DONE));

    expect(await project.result(["run", "Go"])).toMatchObject({ outcome: "unverified", changed_files: [] });
    expect(project.lastMessage()).toMatchObject({
      role: "tool",
      content: expect.stringMatching(explanation),
    });
  });
});

test("the receipt has what commands changed, and an ignored file that a tool edited", async () => {
  const files = { ".gitignore": "local.txt\n", "local.txt": "one\ntwo\n", "old.txt": "x\n" };
  const script = inOrder(
    calling("bash", { command: "mv old.txt new.txt" }),
    calling("edit_file", { path: "local.txt", old_string: "two", new_string: "2" }),
    DONE,
  );
  const project = await newProject(gateway, script, { files });

  const { stdout } = await project.gatehouse(["run", "Go", "--yes"], project.asApprover);

  expect(stdout).toMatch(/^Done\.\n\nunverified: /);
  for (const change of ["new.txt (added)", "old.txt (deleted)", "local.txt (+1 -1)"])
    expect(stdout).toContain(change);
});

test("-C names the folder, and piped input joins the task", async () => {
  const script = inOrder(calling("write_file", { path: "made", content: "x" }), DONE);
  const project = await newProject(gateway, script, { files: { "sub/keep": "" } });

  await project.result(["run", "Explain", "this", "-C", "sub"], { input: "a stack trace\n" });

  expect(project.model.requests[0].body.messages[1].content).toBe("Explain this\n\na stack trace");
  expect(readFileSync(join(project.folder, "sub/made"), "utf8")).toBe("x");
});

test("a command finds no token in its environment", async () => {
  const project = await newProject(gateway, inOrder(calling("bash", { command: "env" }), DONE));

  await project.result(["run", "Go", "--yes"], project.asApprover);

  expect(project.lastMessage().content).toContain("PATH=");
  expect(project.lastMessage().content).not.toMatch(/GATEHOUSE_\w*TOKEN/);
});

test("nothing that the model writes can steer the terminal", async () => {
  const hostile = "\u001b]0;title\u0007\u001b[2J\u009b2J\u202e";
  const project = await newProject(
    gateway,
    inOrder(calling("read_file", { path: hostile }, { content: hostile }), { content: hostile }),
  );

  for (const flags of [[], ["--json"], ["--events"]]) {
    const { stdout, stderr } = await project.gatehouse(["run", "Go", ...flags]);
    expect(stdout).toContain("title");
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  }
});

test("a run ends properly when nobody reads its output any more", async () => {
  const project = await newProject(gateway, inOrder(calling("search", {}), DONE));
  const running = project.gatehouse(["run", "Go", "--check", "true"]);

  for (const stream of [running.stdout, running.stderr]) stream.destroy();

  expect((await running).exitCode).toBe(0);
});

test("--events prints a line of JSON for each event, and the receipt last", async () => {
  const project = await newProject(gateway, inOrder(calling("search", {}), DONE));

  const { stdout } = await project.gatehouse(["run", "Go", "--events"]);

  const types = stdout.split("\n").map((line) => JSON.parse(line).type);
  // A machine with no sandbox says so first.
  expect(types.filter((type) => type !== "notice").slice(0, 5)).toEqual([
    "run_started",
    "snapshot_taken",
    "model_replied",
    "action_started",
    "action_finished",
  ]);
  expect(types.at(-1)).toBe("receipt");
});

describe("bad input gets one line and exit code 2, and starts nothing", () => {
  test.each([
    [
      "a wrong token",
      ["run", "Go"],
      { GATEHOUSE_TOKEN: "wrong" },
      /does not know that token.*GATEHOUSE_TOKEN/,
    ],
    ["no token", ["run", "Go"], { GATEHOUSE_TOKEN: "" }, /Set GATEHOUSE_TOKEN/],
    ["an unknown model", ["run", "Go", "-m", "nonesuch"], {}, /no model "nonesuch"/],
    ["a missing folder", ["run", "Go", "-C", "nowhere"], {}, /no folder .*nowhere/],
    ["an unknown flag", ["run", "Go", "--chek", "true"], {}, /unknown option '--chek'.*--check/],
    ["an unknown command", ["rnu"], {}, /unknown command 'rnu'.*run/],
    ["a subcommand alone", ["approve", "apr_1"], {}, /Did you mean approvals approve\?/],
    ["flags before the command", ["-C", ".", "run", "Go"], {}, /If run is the command, put it before/],
    ["a task with flags and no command", ["-C", ".", "Go"], {}, /start with run/],
    ["a limit that is no number", ["run", "Go", "--max-steps", "many"], {}, /--max-steps.*whole number/],
    ["an empty check", ["run", "Go", "--check", " "], {}, /Give a command/],
    ["--check with --no-check", ["run", "Go", "--check", "true", "--no-check"], {}, /not both/],
    ["no task", ["run"], {}, /Say what to do/],
    ["--yes with no approver token", ["run", "Go", "--yes"], {}, /GATEHOUSE_APPROVER_TOKEN/],
    ["nothing to resume", ["resume"], {}, /no run in/],
    ["an unknown run", ["resume", "../run_a_b"], {}, /no run "..\/run_a_b"/],
  ])("%s", async (_, args, env, message) => {
    const project = await newProject(gateway, () => DONE);

    const { exitCode, stdout, stderr } = await project.gatehouse(args, { env });

    expect({ exitCode, stdout, lines: stderr.split("\n") }).toEqual({
      exitCode: 2,
      stdout: "",
      lines: [expect.stringMatching(message)],
    });
    expect(existsSync(join(project.home, "runs"))).toBe(false);
  });

  test("a gateway that is not there, or is something else", async () => {
    const project = await newProject(gateway, () => DONE);
    const other = await gateway.provider(() => DONE);
    const run = () => project.gatehouse(["run", "Go"], { env: { GATEHOUSE_URL: other.baseUrl } });

    expect(await run()).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/^.*as a Gatehouse gateway does.*$/),
    });
    await other.close();
    expect(await run()).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/^.*Cannot reach.*GATEHOUSE_URL.*$/),
    });
  });
});
