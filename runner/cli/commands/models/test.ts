import type { Command } from "commander";
import { OpenAI } from "openai";
import { readFile } from "../../../../shared/capabilities.ts";
import { countOf } from "../../../../shared/figures.ts";
import { tryParseJson } from "../../../../shared/json.ts";
import { formatUsd } from "../../../../shared/money.ts";
import { RUN_HEADER } from "../../../../shared/wire/chat.ts";
import { OpenedRun, Run, type RunPatch } from "../../../../shared/wire/runs.ts";
import { apiAs } from "../../../client/connection.ts";
import { addressesIn } from "../../../client/providers.ts";
import { print, printJson, tell } from "../../../terminal/output.ts";
import { safeLine } from "../../../terminal/safe-text.ts";
import type { JsonFlag } from "../../listing.ts";
import { chooseModel } from "../../model-choice/choose-model.ts";
import { openSession } from "../../session.ts";

interface Finding {
  passed: boolean;
  detail: string;
}

type Trial = (subject: { client: OpenAI; model: string; run: OpenedRun }) => Promise<Finding>;

/** Enough for a reasoning model to think before it answers. */
const REQUEST = {
  max_tokens: 2048,
  messages: [{ role: "user" as const, content: "Say hello in five words." }],
};

const TRIALS: Record<string, Trial> = {
  async chat({ client, model }) {
    const [choice] = (await client.chat.completions.create({ ...REQUEST, model })).choices;
    const text = choice?.message.content?.trim();
    return text ? { passed: true, detail: safeLine(text, 60) } : noText(choice?.finish_reason);
  },

  async stream({ client, model }) {
    let chunks = 0;
    let finish: string | undefined;
    for await (const {
      choices: [choice],
    } of await client.chat.completions.create({ ...REQUEST, model, stream: true })) {
      if (choice?.delta.content) chunks++;
      finish = choice?.finish_reason ?? finish;
    }
    if (!finish) return { passed: false, detail: "The stream stopped before it finished." };
    return chunks > 0 ? { passed: true, detail: `${countOf(chunks, "chunk")} of text` } : noText(finish);
  },

  async "tool call"({ client, model, run }) {
    const { choices } = await client.chat.completions.create({
      ...REQUEST,
      model,
      messages: [{ role: "user", content: "Use the read_file tool to read notes.txt." }],
      tools: run.tools.map(({ function: { name, description, parameters } }) => ({
        type: "function",
        function: { name, description: description ?? undefined, parameters: parameters ?? undefined },
      })),
    });
    const [call] = choices[0]?.message.tool_calls ?? [];
    if (call?.type !== "function") {
      return {
        passed: false,
        detail: `No call was released. The reply: ${safeLine(choices[0]?.message.content || "empty", 80)}`,
      };
    }
    const { name, arguments: text } = call.function;
    const passed = name === readFile.name && readFile.arguments.safeParse(tryParseJson(text)).success;
    return { passed, detail: safeLine(`${name} ${text}`, 80) };
  },
};

export function define(command: Command): void {
  command.argument("[id]", "the model; without it, the default").option("--json", "print JSON").action(test);
}

async function test(id: string | undefined, { json }: JsonFlag): Promise<void> {
  const connection = await openSession();
  const { id: model } = await chooseModel(connection, id);
  const api = apiAs(connection, "agent");
  // In a run, no reply is held open for an approver. The call that comes back is never executed.
  const run = await api.send("POST /v1/runs", OpenedRun, {
    body: { workspace: process.cwd(), sandboxed: false, read_only: true, tools: [readFile.name] },
  });
  const client = new OpenAI({
    baseURL: `${connection.url}/v1`,
    apiKey: api.credential.token,
    organization: null,
    project: null,
    maxRetries: 0,
    defaultHeaders: { [RUN_HEADER]: run.id },
  });
  const checks = [];
  for (const [name, trial] of Object.entries(TRIALS)) {
    const started = performance.now();
    const { passed, detail } = await trial({ client, model, run }).catch(asFinding);
    const duration_ms = Math.round(performance.now() - started);
    checks.push({ name, passed, detail, duration_ms });
    const took = `${(duration_ms / 1000).toFixed(1)} s`;
    if (!json)
      print(`${name.padEnd(9)}  ${passed ? "ok    " : "FAILED"}  ${took.padStart(6)}  ${safeLine(detail)}`);
  }
  const passed = checks.every((check) => check.passed);
  const body: RunPatch = { outcome: passed ? "success" : "failed", reason: `models test ${model}` };
  const { cost_usd } = await api.send(`PATCH /v1/runs/${run.id}`, Run, { body });
  if (json) printJson({ model, passed, checks, cost_usd });
  else print(`Cost: ${formatUsd(cost_usd)}`);
  if (!passed)
    for (const line of await addressesIn(checks.map(({ detail }) => detail).join(), connection)) tell(line);
  process.exitCode = passed ? 0 : 1;
}

function noText(finish: string | undefined): Finding {
  return { passed: false, detail: `The reply had no text, and finished with "${finish}".` };
}

function asFinding(error: unknown): Finding {
  if (error instanceof OpenAI.APIError) return { passed: false, detail: error.message };
  throw error;
}
