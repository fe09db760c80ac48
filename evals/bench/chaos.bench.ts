import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { Api } from "../../runner/client/api.ts";
import { gatewayPath } from "../../runner/embedded/layout.ts";
import { hashText } from "../../shared/hash.ts";
import { auditCommands, auditLedger, auditLeftovers } from "./chaos/audit.ts";
import { Site, VICTIMS } from "./chaos/site.ts";
import { readOptions } from "./options.ts";

const FLAGS = ["-m", "scripted", "--check", "test -s ran.txt", "--yes", "--json"];

/** Once the killing is over, a run that fails this often is stuck. */
const MOST_FAILURES_IN_PEACE = 3;

/**
 * Kills runners, the host, workerd and the provider while runs are at work, and then checks that nothing was lost. The
 * seed decides the victims and the gaps, but not what each is doing just then. It takes two minutes more than
 * `--seconds`, while holds expire.
 */
export async function run(args: string[]): Promise<void> {
  const { count } = readOptions(args, {
    seed: [1, 1],
    seconds: [120, 5],
    runs: [4, 1],
    "gap-ms": [1500, 1500],
  });
  const site = new Site(mkdtempSync(join(tmpdir(), "chaos-")));
  try {
    await addModel(site, await site.startProvider());
    const deadline = Date.now() + count("seconds") * 1000;
    const tally = { runs: 0, resumes: 0 };
    const keepWorking = async (): Promise<void> => {
      while (Date.now() < deadline) await seeThrough(site, { task: `task-${++tally.runs}`, deadline, tally });
    };
    const [kills] = await Promise.all([
      keepKilling(site, { seed: count("seed"), gapMs: count("gap-ms"), deadline }),
      ...Array.from({ length: count("runs") }, keepWorking),
    ]);
    console.log(`Seed ${count("seed")}. Killed: ${kills}.`);
    console.log(`All ${tally.runs} runs ended in success, after ${tally.resumes} resumes.`);
    console.log(auditCommands(site));
    console.log(await auditLedger(site));
  } catch (error) {
    // The folder is about to be removed.
    console.error(
      `The end of the host's log:\n${readFileSync(gatewayPath(site.home, "log"), "utf8").slice(-3000)}`,
    );
    throw error;
  } finally {
    await Promise.all([site.gatehouse(["gateway", "stop"]), site.stopProvider()]);
  }
  console.log(await auditLeftovers(site));
}

async function addModel(site: Site, base_url: string): Promise<void> {
  const { GATEHOUSE_URL, GATEHOUSE_ADMIN_TOKEN } = JSON.parse(
    (await site.gatehouse(["env", "--admin", "--json"])).stdout,
  );
  const admin = new Api({ url: GATEHOUSE_URL, token: GATEHOUSE_ADMIN_TOKEN });
  const routes = [{ provider: "scripted", model: "scripted", price: { input: 0.01, output: 0.02 } }];
  await admin.send("POST /v1/providers", z.unknown(), { body: { id: "scripted", base_url } });
  await admin.send("POST /v1/models", z.unknown(), {
    body: { id: "scripted", context_window: 1_000_000, routes },
  });
}

/** The seed decides the victims and the gaps. What each is doing just then is up to the system. */
async function keepKilling(
  site: Site,
  { seed, gapMs, deadline }: Record<"seed" | "gapMs" | "deadline", number>,
): Promise<string> {
  let draws = 0;
  const draw = (): number => Number.parseInt(hashText(`${seed} ${draws++}`).slice(0, 8), 16) / 2 ** 32;
  // There are several runners, and the gateway takes long to come back.
  const odds = [...VICTIMS, "runner", "runner", "runner", "provider"] as const;
  const killed: string[] = [];
  for (;;) {
    await sleep(2 * gapMs * draw());
    if (Date.now() >= deadline) break;
    const victim = odds[Math.floor(draw() * odds.length)];
    if (await site.kill(victim, draw())) killed.push(victim);
  }
  return VICTIMS.map((victim) => `${victim} ${killed.filter((name) => name === victim).length}`).join(", ");
}

/** As a user would: resume until it succeeds, or run again if it never began. */
async function seeThrough(
  site: Site,
  { task, deadline, tally }: { task: string; deadline: number; tally: { resumes: number } },
): Promise<void> {
  const workspace = join(site.root, task);
  mkdirSync(workspace);
  for (let command = ["run", `Do ${task}`], failures = 0; ; ) {
    const { exitCode, signal, stdout, stderr } = await site.gatehouse([...command, ...FLAGS], workspace);
    if (exitCode === 0 || stderr.includes("has already ended in success")) return;
    const said = `${task} ended with ${signal ?? exitCode}.\n${stdout}\n${stderr}`;
    assert(signal === "SIGKILL" || exitCode === 2 || exitCode === 4, said);
    assert(!/^\s+at |runner_error/m.test(stdout + stderr), said);
    assert(Date.now() < deadline || ++failures <= MOST_FAILURES_IN_PEACE, said);
    command = stderr.includes("There has been no run") ? ["run", `Do ${task}`] : ["resume"];
    if (command[0] === "resume") tally.resumes++;
  }
}
