import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { inOrder, sendJson } from "../../runner/workflows/demo/scripted-model.ts";
import { needs } from "../../runner/workspace/needs.fixture.ts";
import { writeFiles } from "../../runner/workspace/scratch.fixture.ts";
import { sumUsd } from "../../shared/money.ts";
import { calling } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject } from "../support/project.ts";

const gateway = useGateway();
const DONE = { content: "Done." };
const writing = (content) => inOrder(calling("write_file", { path: "sum.txt", content }), DONE);

/** The visible check takes any sum. Only the probe knows the right one. */
const task = (name) => ({
  [`tasks/${name}/task.toml`]: `prompt = "Add up"\nchecks = ["test -s sum.txt"]\n[probe]\ncommand = "cmp sum.txt right.txt"`,
  [`tasks/${name}/repo/numbers.txt`]: "40 2",
  [`tasks/${name}/probe/right.txt`]: "hidden 42",
});
const evalIn = (script, options) => newProject(gateway, script, { files: task("one"), ...options });

// An eval refuses to start with no sandbox to hide its probes.
describe("with bubblewrap", needs("bubblewrap"), () => {
  test("scripted models are scored by the probe, at the ledger's cost, and compared", async () => {
    const project = await evalIn(writing("hidden 42"), { files: { ...task("one"), ...task("two") } });
    const careless = await gateway.model(writing("41"));
    const models = `${project.model.id},${careless.id}`;
    const result = await project.result(["eval", "tasks", "-m", models, "-k", "2", "-o", "out"]);

    expect(result).toMatchObject({
      exitCode: 0,
      summary: [
        { scripted: true, passed: 4, pass_all_k: { estimate: { value: 1 } }, false_success: { runs: 0 } },
        { passed: 0, mean_steps: 2, false_success: { runs: 4, successes: 4 }, cost_per_pass_usd: null },
      ],
    });
    const calls = await project.agent.ledger({ kind: "model_call" });
    const billed = (model) =>
      sumUsd(calls.filter((call) => call.model === model).map((call) => call.cost_usd));
    expect(result.summary.map(({ cost_usd }) => cost_usd)).toEqual(models.split(",").map(billed));
    expect(result.spent_usd).toBe(sumUsd(calls.map(({ cost_usd }) => cost_usd)));

    const kept = (path) => readFileSync(join(project.folder, "out", path), "utf8");
    expect(kept(`runs/${result.trials[0].run_id}/changes.diff`)).toContain("sum.txt");
    expect(kept("report.html")).toContain("no model&#39;s score");
    expect((await project.gatehouse(["eval", "report", "out"])).stdout).toContain("no model's score");
    expect(await project.result(["eval", "compare", "out"])).toMatchObject({
      difference: { value: -1 },
      p_value: 0.5,
    });
    expect(result.stderr).not.toContain("Warning");
    expect(careless.requests[0].body.tools.map((tool) => tool.function.name)).not.toContain("ask_user");

    writeFiles(project.folder, { "out/copy.json": kept("results.json") });
    const refusal = async (...args) => (await project.gatehouse(["eval", ...args])).stderr;
    expect(await refusal("tasks", "-o", "out")).toContain("has an eval already");
    expect(await refusal("tasks", "-o", "out/copy.json")).toContain("is a file");
    expect(await refusal("tasks", "-o", "tasks/one/repo/out")).toContain("would change the task one");
    expect(await refusal("resume", "out/copy.json")).toContain("give the eval's folder");
  });

  test("the agent cannot read a probe, by any tool, even under a policy that allows everything", async () => {
    const script = (request) => {
      const { folder } = project;
      const probe = `${folder}/tasks/one/probe/right.txt`;
      const command = `echo looked; cat ${probe} ${folder}/.git/objects/old ${folder}/beside.txt ${folder}/out/*`;
      const calls = [
        calling("read_file", { path: probe }),
        calling("search", { pattern: "42", path: folder }),
        calling("bash", { command, unsandboxed: true }),
        calling("write_file", { path: "look.sh", content: command }),
        calling("bash", { command: "sh look.sh" }),
      ];
      return inOrder(...calls, DONE)(request);
    };
    const files = { ...task("one"), ".git/objects/old": "hidden 42", "beside.txt": "in plain sight" };
    const project = await evalIn(script, { files, token: { policy: "observe" } });
    // The sandbox shows the home folder, and would not show a scratch folder anyway.
    await project.result(["eval", "run", "tasks", "--no-verifier", "-o", "out"], {
      env: { HOME: project.folder },
    });
    const told = JSON.stringify(project.model.requests.at(-1).body.messages);
    expect(told).toContain("in plain sight");
    expect(told).not.toMatch(/hidden 42|fingerprint/);
  });

  test("the cap holds for the whole eval, and a resume does only what is left", async () => {
    const project = await evalIn(writing("hidden 42"), { model: { max_output_tokens: 100 } });
    const capped = await project.result([
      "eval",
      "run",
      "tasks",
      "-k",
      "4",
      "-j",
      "1",
      "--max-cost",
      "0.009",
    ]);
    expect(capped).toMatchObject({
      exitCode: 4,
      stderr: expect.stringMatching(/eval resume \S+ --max-cost/),
    });
    expect([capped.spent_usd <= 0.009, capped.trials.length > 0, capped.summary[0].failures]).toEqual([
      true,
      true,
      {},
    ]);

    const resumed = await project.result(["eval", "resume", "--max-cost", "1", "-j", "3"]);
    expect(resumed).toMatchObject({ exitCode: 0, summary: [{ scored: 4, passed: 4 }] });
    expect(resumed.trials.slice(0, capped.trials.length)).toEqual(capped.trials);

    writeFiles(project.folder, { "tasks/one/probe/right.txt": "43" });
    expect((await project.gatehouse(["eval", "resume", "-k", "5"])).stderr).toContain("one has changed");
  });

  test("a provider's failure is not the model's, and is given up on", async () => {
    const project = await evalIn((_, response) => sendJson(response, { error: "No." }, 401));
    const result = await project.result(["eval", "run", "tasks", "-k", "9", "-j", "1"]);
    expect(result).toMatchObject({ exitCode: 4, summary: [{ scored: 0, pass_at_1: null }] });
    expect(project.model.requests).toHaveLength(3);
  });

  test("runs go on at once, and Ctrl-C scores none that it cut short", async () => {
    const project = await evalIn(() => {
      if (project.model.requests.length === 2) running.kill("SIGINT");
    });
    const running = project.gatehouse(["eval", "run", "tasks", "-k", "3", "-j", "2", "--json"]);
    const { exitCode, stdout } = await running;
    expect([exitCode, JSON.parse(stdout).trials]).toEqual([130, []]);
  });
});
