import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Api } from "../../../runner/client/api.ts";
import { journalPath, listRuns } from "../../../runner/journal/stored-runs.ts";
import { Entry } from "../../../shared/wire/ledger.ts";
import { TokenStatus } from "../../../shared/wire/tokens.ts";
import type { Site } from "./site.ts";

/** A hold that died with the gateway is charged after two minutes. */
const SETTLING_MS = 240_000;
const LEAVING_MS = 20_000;

/** Each of these throws unless all is well, and gives a sentence that says what it found. */
export function auditCommands({ home }: Site): string {
  const counts = { ran: 0, unknown: 0 };
  for (const [start, ...events] of journalsIn(home)) {
    const ran = readFileSync(join(start.workspace, "ran.txt"), "utf8").trim().split("\n");
    assert.deepEqual(ran, [...new Set(ran)], `A command ran twice in ${start.run_id}.`);
    const results = new Map(
      events.filter(({ result }) => result).map(({ action_id, result }) => [action_id, result]),
    );
    for (const { action_id, tool_call } of events.flatMap(({ reply }) => reply?.actions ?? [])) {
      const step = /echo (\d+)/.exec(tool_call.function.arguments)?.[1];
      if (!results.get(action_id).ok) counts.unknown++;
      else if (step) assert(ran.includes(step), `${action_id} is journalled as done, and left no trace.`);
    }
    const strays = readdirSync(start.workspace).filter((name) => !name.endsWith(".txt"));
    assert.deepEqual(strays, [], `Something is left in ${start.workspace}.`);
    counts.ran += ran.length;
  }
  return `${counts.ran} commands ran, none twice. ${counts.unknown} calls were cut short, and the model was told.`;
}

export async function auditLedger(site: Site): Promise<string> {
  const { GATEHOUSE_URL: url, GATEHOUSE_TOKEN: token } = JSON.parse(
    (await site.gatehouse(["env", "--json"])).stdout,
  );
  const agent = new Api({ url, token });
  const balance = (): Promise<TokenStatus> => agent.send("GET /v1/me", TokenStatus);
  await until(async () => (await balance()).held_usd === 0, SETTLING_MS);
  const entries = await agent.list("/v1/ledger", Entry);
  const calls = entries.filter((entry) => entry.kind === "model_call");
  const arrivals = site.arrivals();

  for (const [start, ...events] of journalsIn(site.home)) {
    const own = calls.filter(({ run_id }) => run_id === start.run_id);
    const serials = arrivals.flatMap((task, index) => (task === basename(start.workspace) ? index + 1 : []));
    const whole = own.filter(({ status }) => status === "ok");
    // A provider that dies after the reply's last word never gives the number.
    const counted = whole.filter(({ estimated }) => !estimated).map(({ prompt_tokens }) => prompt_tokens);
    const heard = events.flatMap(({ reply }) => reply?.usage.prompt_tokens ?? []);
    assert.deepEqual(counted, [...new Set(counted)], `An attempt of ${start.run_id} has two entries.`);
    assert(
      counted.every((serial) => serials.includes(serial)),
      `${start.run_id} was charged for another's attempt.`,
    );
    assert(
      heard.every((tokens) => whole.some(({ prompt_tokens }) => prompt_tokens === tokens)),
      `A reply to ${start.run_id} has no entry.`,
    );
    const answered = own.filter(({ first_token_ms }) => first_token_ms !== null);
    assert(answered.length <= serials.length, `${start.run_id} has more entries with a reply than attempts.`);
    // An attempt that was cut has no number in its entry, and may have been cut before it arrived.
    assert(
      own.length >= serials.length,
      `${start.run_id} made ${serials.length} attempts, and has ${own.length} entries.`,
    );
  }
  const { spent_usd, held_usd } = await balance();
  const total = calls.reduce((sum, { cost_usd }) => sum + Math.round((cost_usd ?? 0) * 1e9), 0);
  assert.deepEqual(
    [Math.round(spent_usd * 1e9), held_usd],
    [total, 0],
    "The balance is not the ledger's total.",
  );
  const verified = await site.gatehouse(["ledger", "verify"]);
  assert.equal(verified.exitCode, 0, verified.stdout + verified.stderr);

  const statuses = [...new Set(calls.map(({ status }) => status))].sort();
  const tally = statuses.map((name) => `${calls.filter(({ status }) => status === name).length} ${name}`);
  return `${arrivals.length} attempts reached the provider, and the ledger has ${calls.length}: ${tally.join(", ")}. The balance is their total, and the ledger verifies.`;
}

export async function auditLeftovers({ temporary }: Site): Promise<string> {
  // In a process namespace of its own, all that can be seen is ours.
  const seesOnlyOurs = process.ppid === 1 && process.env.GATEHOUSE_BENCH_ISOLATED === "1";
  const isOther = (name: string): boolean => Number(name) > 1 && Number(name) !== process.pid;
  const left = (): string[] => [
    ...readdirSync(temporary),
    ...(seesOnlyOurs ? readdirSync("/proc").filter(isOther) : []),
  ];
  await until(async () => left().length === 0, LEAVING_MS);
  assert.deepEqual(left(), [], "These folders or processes are left.");
  return seesOnlyOurs
    ? "No process or temporary folder is left."
    : "No temporary folder is left. Processes were NOT looked for, which needs bubblewrap.";
}

/** A runner that was killed as it made its journal leaves an empty one. */
function journalsIn(home: string) {
  return listRuns(home)
    .map(({ id }) => readFileSync(journalPath(home, id), "utf8").split("\n").slice(0, -1))
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => JSON.parse(line)));
}

async function until(isSo: () => Promise<boolean>, limitMs: number): Promise<void> {
  for (const deadline = Date.now() + limitMs; !(await isSo()) && Date.now() < deadline; ) await sleep(1000);
}
