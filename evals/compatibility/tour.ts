import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { writeFiles } from "../../runner/workspace/scratch.fixture.ts";
import { startCloudflare } from "../support/cloudflare.ts";
import { commandsOf } from "./interface/commands.ts";
import { schemaOfOutput } from "./interface/observed.ts";
import { snapshotOf } from "./interface/snapshot.ts";
import { MEMBER, openDesk, URLS } from "./sample/desk.ts";
import { commitAll, useGatewayOnce, useWorkflowsOnce } from "./sample/first-day.ts";
import { postponed, takeSample } from "./sample/keep.ts";

/** Runs every command that has `--json`, with a scripted model. Gives what they printed, and what they stored. */
export async function tour() {
  const commands = (await commandsOf()).takes;
  const { desk, outputs } = watching(
    await openDesk((_request, response) => response.writeHead(503).end()),
    commands,
  );

  const facts = await useGatewayOnce(desk);
  await desk.gatehouse("gateway stop");
  const state = takeSample(desk.root, [
    "home",
    "teammate",
    "work",
    "export.jsonl",
    "policy.toml",
    "capability.toml",
  ]);
  await useWorkflowsOnce(desk);
  const deployment = await deploy(desk);
  const files = takeSample(desk.root, ["shop", "tasks", "eval", "operator/deployments"]);
  await useTheRest(desk, facts);

  const missed = Object.keys(commands).filter(
    (name) => "$.--json" in commands[name] && !(`${name} --json` in outputs),
  );
  expect(missed, "Add these to the tour").toEqual([]);
  return {
    outputs: snapshotOf({ gives: outputs }),
    sample: { ...postponed(state, facts.approval.expires_at), ...files },
    facts: { ...facts, deployment },
  };
}

/** The same desk, noting the schema of whatever each command prints, and how it exits. */
function watching(desk, commands: object) {
  const outputs = {};
  const add = (subject: string, schema: object) => {
    outputs[subject] = { anyOf: [...(outputs[subject]?.anyOf ?? []), schema] };
  };
  const saw = (name: string, output: unknown, flag = "--json") =>
    add(`gatehouse ${name} ${flag}`, schemaOfOutput(output));
  async function json(words: string | string[], options = {}) {
    const [first, second] = typeof words === "string" ? words.split(" ") : words;
    const name = `gatehouse ${first} ${second}` in commands ? `${first} ${second}` : first;
    const output = await desk.json(words, options);
    saw(name, output);
    add(`gatehouse ${name} exit code`, { const: options.exitCode ?? 0 });
    return output;
  }
  return { desk: { ...desk, json, saw }, outputs };
}

async function deploy({ root, json }) {
  const cloudflare = await startCloudflare(() => new Response(null, { status: 502 }));
  onTestFinished(cloudflare.close);
  const { url } = await json("deploy --no-copy", {
    env: { ...cloudflare.env, GATEHOUSE_HOME: join(root, "operator") },
  });
  return { url, secret_key: cloudflare.state.secrets.GATEHOUSE_SECRET_KEY };
}

async function useTheRest({ root, json, gatehouse, saw }, facts) {
  const each = async (lines: string, options = {}) => {
    for (const line of lines.trim().split(/\s*[;\n]\s*/)) await json(line, options);
  };
  await each(`
    runs; config; gateway status; usage; ledger list; ledger verify ../export.jsonl; demo --scripted
    providers list; models list; models sync; tokens list; tokens show local-agent; tokens invite teammate; connect pi --policy standard
    approvals list; approvals grants; policies list; policies show careful; policies check ls
    capabilities list; capabilities search order; capabilities show lookup; capabilities import ../openapi.json
    channels list; channels people; webhooks list
    eval list ../tasks; eval validate ../tasks --no-sandbox; eval report ../eval; eval compare ../eval; eval resume ../eval`);
  await each("scribe scan; scribe status; scribe check; risk", { cwd: "shop" });
  await json("models test", { exitCode: 1 });
  saw("doctor", withoutFixes(JSON.parse((await gatehouse("doctor --json")).stdout)));

  const watcher = gatehouse("approvals watch --json");
  for await (const line of watcher) {
    saw("approvals watch", JSON.parse(line));
    watcher.kill();
  }
  await json(`approvals deny ${facts.approval.id} --note No`);
  const events = await gatehouse(`resume ${facts.blocked_run} --events`);
  for (const line of events.stdout.split("\n")) saw("resume", JSON.parse(line), "--events");
  await json(`undo ${facts.blocked_run}`);
  commitAll(join(root, "work"));
  writeFiles(root, { "work/greeting.txt": "Hi\n" });
  await json("review --model faultfinder", { exitCode: 1 });

  const [[grant], [webhook], [channel]] = await Promise.all(
    ["approvals grants", "webhooks list", "channels list"].map(async (line) => (await json(line)).data),
  );
  await each(`
    approvals revoke ${grant.id}; webhooks remove ${webhook.id}; channels unpair ${MEMBER.id}; channels remove ${channel.id}
    tokens update local-agent --policy standard; policies remove careful; ledger prune ../export.jsonl
    capabilities describe lookup Orders; capabilities disable lookup; capabilities enable lookup; capabilities remove lookup
    providers add spare --base-url ${URLS.model}/spare; providers remove spare; models remove critic`);
}

/** Whether a check has one depends on the machine. */
function withoutFixes({ checks, ...rest }) {
  return { ...rest, checks: checks.map(({ fix: _fix, ...check }) => check) };
}
