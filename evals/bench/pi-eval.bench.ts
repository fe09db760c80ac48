import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { STOCK_CLIENTS } from "../../runner/cli/commands/connect/clients.ts";
import { Api } from "../../runner/client/api.ts";
import { shellQuote } from "../../runner/config/hints.ts";
import { installation } from "../../runner/config/installation.ts";
import { startWorker } from "../../runner/embedded/workerd.ts";
import { type Attempted, evaluate, type Occasion } from "../../runner/workflows/eval/evaluate.ts";
import { newResults } from "../../runner/workflows/eval/plan.ts";
import { holdRecord } from "../../runner/workflows/eval/record.ts";
import { renderResults } from "../../runner/workflows/eval/report/text.ts";
import { loadTasks } from "../../runner/workflows/eval/task.ts";
import { openSandbox } from "../../runner/workspace/sandbox/sandbox.ts";
import { openSnapshots } from "../../runner/workspace/snapshots.ts";
import { randomText } from "../../shared/ids.ts";
import { field, tryParseJson } from "../../shared/json.ts";
import { addUsage, FREE, NO_USAGE } from "../../shared/money.ts";
import { Model } from "../../shared/wire/models.ts";
import { Provider } from "../../shared/wire/providers.ts";
import { CreatedToken } from "../../shared/wire/tokens.ts";
import { UsageRow } from "../../shared/wire/usage.ts";
import { findPeer } from "./peers.ts";
import { Servers } from "./servers.ts";

/** llama-server's own default. The benchmark's network is its own, so the port is free. */
const MODEL_SERVER = "http://127.0.0.1:8080";

const OPTIONS = {
  serve: { type: "string" },
  out: { type: "string" },
  task: { type: "string", multiple: true },
  model: { type: "string", default: "local" },
  window: { type: "string", default: "8192" },
  "max-output": { type: "string", default: "400" },
  "max-steps": { type: "string" },
} as const;

interface Setting {
  pi: string;
  admin: Api;
  model: Model;
  /** Left out, each task's own. */
  maxSteps: number | undefined;
  /** For what pi prints. */
  folder: string;
}

/** pi on the tasks of `gatehouse eval`, with a local model. `gatehouse eval compare` reads what it writes. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: OPTIONS });
  const pi = findPeer("pi", "node_modules/.bin/pi");
  if ("skipped" in pi) return console.log(`pi was skipped: ${pi.skipped}.`);
  if (!values.serve || !values.out) throw new Error("Give --serve 'llama-server …' and --out FOLDER.");

  const [servers, record, adminToken] = [new Servers(), holdRecord(values.out), randomText(48)];
  const folder = mkdtempSync(join(tmpdir(), "gateway-"));
  const worker = await startWorker({ folder, port: 0, adminToken, secretKey: adminToken });
  try {
    await servers.start(["sh", "-c", `exec ${values.serve}`]).answersAt(`${MODEL_SERVER}/health`);
    const admin = new Api({ url: worker.url, token: adminToken });
    const provider = { id: "local", base_url: `${MODEL_SERVER}/v1`, dialect: "llama.cpp" };
    await admin.send("POST /v1/providers", Provider, { body: provider });
    const model = await admin.send("POST /v1/models", Model, {
      body: {
        id: values.model,
        context_window: Number(values.window),
        max_output_tokens: Number(values["max-output"]),
        recover_tool_calls: true,
        routes: [{ provider: provider.id, model: values.model, price: FREE }],
      },
    });
    const setting = {
      pi: pi.path,
      admin,
      model,
      maxSteps: Number(values["max-steps"]) || undefined,
      folder: record.folder,
    };
    const tasks = loadTasks(installation.evalTasks, values.task);
    const results = newResults(tasks, [model], {
      ...{ agent: "pi", tasks_folder: installation.evalTasks, max_steps: setting.maxSteps },
      ...{ verifier: false, sandbox: true, force_tool: false, repeats: 1, jobs: 1 },
    });
    await evaluate({
      results,
      tasks,
      signal: new AbortController().signal,
      attempt: (occasion) => attemptByPi(setting, occasion),
      onScored(trial) {
        results.trials.push(trial);
        return record.save(results);
      },
      onUnscored: ({ task }, { reason }) => console.error(`Not scored: ${task}. ${reason}`),
    });
    console.log(renderResults(results));
  } finally {
    record.release();
    await worker.stop().finally(() => servers.stop());
  }
}

/** Its calls go through the gateway, which gates none of them. The whole of pi is in Gatehouse's sandbox. */
async function attemptByPi(setting: Setting, occasion: Occasion): Promise<Attempted> {
  const { admin } = setting;
  const body = { name: "pi", role: "agent", policy: "observe" };
  const { id, token } = await admin.send("POST /v1/tokens", CreatedToken, { body });
  const snapshots = await openSnapshots(occasion);
  const before = await snapshots.take();
  const ended = await drivePi(setting, occasion, token);
  const changes = await snapshots.changes(before.id, (await snapshots.take()).id);
  const usage = (await admin.list("/v1/usage", UsageRow, { token_id: id })).reduce(addUsage, NO_USAGE);
  return { ...ended, run_id: null, changed_files: changes.map(({ path }) => path), cost_usd: 0, usage };
}

async function drivePi(
  { pi, admin, model: whole, maxSteps: given, folder }: Setting,
  { task, workspace, home, hidden }: Occasion,
  secret: string,
): Promise<Pick<Attempted, "outcome" | "cause" | "reason" | "answer" | "steps" | "compactions">> {
  const maxSteps = given ?? task.max_steps;
  const model = { ...whole, context_window: Math.min(whole.context_window, task.context_window ?? Infinity) };
  const [scratch, own] = [join(workspace, "../scratch"), join(workspace, "../own")];
  for (const path of [scratch, own]) mkdirSync(path);
  const endpoint = { baseUrl: `${admin.credential.url}/v1`, secret, models: [model], defaultModel: model.id };
  writeFileSync(join(scratch, "models.json"), JSON.stringify(STOCK_CLIENTS.pi.config(endpoint)));
  // pi's default reserve is more than a small window has.
  const compaction = { reserveTokens: model.context_window / 4, keepRecentTokens: model.context_window / 4 };
  writeFileSync(join(scratch, "settings.json"), JSON.stringify({ compaction }));
  const command = [
    ...["env", `PI_CODING_AGENT_DIR=${scratch}`, "PI_OFFLINE=1", "PI_SKIP_VERSION_CHECK=1", "PI_TELEMETRY=0"],
    ...[process.execPath, pi, "--provider", "gatehouse", "--model", model.id, "--mode", "json", "-p"],
    [task.prompt, ...task.checks.map((check) => `This must pass: ${check}`)].join("\n\n"),
  ];

  const outOfSteps = new AbortController();
  let printed = "";
  const eventsOf = (type: string): unknown[] =>
    printed.split("\n").flatMap((line) => (line.startsWith(`{"type":"${type}"`) ? [tryParseJson(line)] : []));
  const shell = await openSandbox({
    wanted: true,
    workspace,
    home,
    hidden,
    scratch,
    own,
    notify: console.error,
  });
  await shell
    .run(command.map(shellQuote).join(" "), {
      lifts: "network",
      signal: outOfSteps.signal,
      onOutput(chunk) {
        printed += chunk;
        if (eventsOf("turn_start").length > maxSteps) outOfSteps.abort();
      },
    })
    .finally(shell.close);
  writeFileSync(join(folder, `${task.name}.jsonl`), printed);

  const turns = eventsOf("turn_end").slice(0, maxSteps);
  const last = field(turns.at(-1), "message");
  const counts = { steps: turns.length, compactions: eventsOf("compaction_end").length };
  if (outOfSteps.signal.aborted)
    return { ...counts, outcome: "incomplete", cause: "max_steps", reason: "Out of steps.", answer: null };
  if (last === undefined || field(last, "stopReason") === "error") {
    const reason = printed.slice(-500);
    const cause = /context_length_exceeded/.exec(reason)?.[0];
    return { ...counts, outcome: "incomplete", cause, reason, answer: null };
  }
  const answer = [field(last, "content")].flat().map((part) => field(part, "text") ?? "");
  return { ...counts, outcome: "unverified", reason: "pi finished.", answer: answer.join("") };
}
