import { execSync } from "node:child_process";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { addToHistory } from "../../../runner/workflows/chat/history.ts";
import { writeFiles } from "../../../runner/workspace/scratch.fixture.ts";
import { clientOf } from "../../support/gateway.ts";
import { personOn } from "../../support/telegram.ts";
import { KEYS, MEMBER, URLS } from "./desk.ts";
import { FILES } from "./files.ts";
import { ROLES } from "./script.ts";

const PRICED = "--window 32768 --input-price 1 --output-price 2";

/** Sets a gateway up and uses it, leaving work of each kind unfinished. Gives what a later release must find. */
export async function useGatewayOnce(desk) {
  const { root, home, json, gatehouse, bot, service } = desk;
  writeFiles(root, FILES);
  await json(`providers add sample --base-url ${URLS.model}/v1 --key-env KEY`, {
    env: { KEY: KEYS.provider },
  });
  await json(`models add coder --route sample/scripted ${PRICED}`);
  await json("models alias everyday coder");
  await json("models pull ../tiny.gguf --id pulled");
  await json("capabilities add ../capability.toml --secret-stdin", { input: KEYS.service });
  await json("policies add ../policy.toml");
  await json("tokens update local-agent --policy careful --budget 5 --period total");
  const revoked = await json("tokens create former --role agent");
  await json("tokens revoke former");
  const env = await json("env --admin");
  const [agent, admin] = [env.GATEHOUSE_TOKEN, env.GATEHOUSE_ADMIN_TOKEN].map((token) =>
    clientOf({ url: env.GATEHOUSE_URL }, token),
  );
  await json(`login ${env.GATEHOUSE_URL} --secret-stdin`, {
    input: agent.secret,
    env: { GATEHOUSE_HOME: join(root, "teammate") },
  });

  const finished = await json("run Greet");
  const first = await json("run Tidy", { exitCode: 3 });
  await json(`approvals approve ${first.approval_id} --scope always`);
  const blocked = await json("resume", { exitCode: 3 });
  addToHistory({ home, workspace: join(root, "work") }, "Greet");

  const channel = await json(`channels add --polling --base-url ${URLS.bot} --secret-stdin`, {
    input: KEYS.bot,
  });
  const member = personOn(bot, MEMBER);
  await member.say(`/start ${(await json("channels pair")).code}`);
  await member.waitFor("You are paired");
  const listener = gatehouse("listen --no-check --json");
  await member.say("Good morning");
  await member.waitFor("You said");
  const unread = async (wait = 0) =>
    (await agent.ok(`GET /v1/channels/${channel.id}/messages?wait=${wait}`)).data;
  await vi.waitUntil(async () => (await unread()).length === 0, { timeout: 30_000 });
  listener.kill();
  desk.saw("listen", JSON.parse((await listener).stdout));
  await member.say("Good evening");
  expect(await unread(30)).toHaveLength(1);

  const webhook = await json(`webhooks add ${URLS.service}/hook --events run.finished`);
  const { id } = await agent.ok("POST /v1/runs", { workspace: "/srv/shop", sandboxed: true });
  await agent.ok(`PATCH /v1/runs/${id}`, { outcome: "failed" });
  await vi.waitUntil(() => service.requests.length > 0, { timeout: 30_000 });

  expect((await gatehouse("ledger export --output ../export.jsonl")).exitCode).toBe(0);
  return {
    root,
    url: env.GATEHOUSE_URL,
    agent_token: agent.secret,
    revoked_token: revoked.token,
    spent_usd: (await agent.ok("GET /v1/me")).spent_usd,
    entries: (await json("ledger verify")).entries,
    finished_run: finished.run_id,
    blocked_run: blocked.run_id,
    approval: await admin
      .ok(`GET /v1/approvals/${blocked.approval_id}`)
      .then(({ id, expires_at }) => ({ id, expires_at })),
    webhook: { secret: webhook.secret, waits_with_run: id },
  };
}

/** The workflows that keep files of their own. */
export async function useWorkflowsOnce({ root, json }) {
  for (const role of Object.keys(ROLES)) await json(`models add ${role} --route sample/${role} ${PRICED}`);
  commitAll(join(root, "shop"));
  await json("scribe write --explorer explorer --writer writer --critic critic --arbiter critic", {
    cwd: "shop",
  });
  await json(["improve", "--reviewer", "reviewer", "--check", "sh check.sh"], { cwd: "shop" });
  await json("eval run ../tasks --model coder,everyday --repeats 1 --no-sandbox --out ../eval");
}

export function commitAll(cwd: string): void {
  const author = "git config user.name Test && git config user.email test@example.invalid";
  execSync(`git init -qb main && ${author} && git add -A && git commit -qm First`, {
    cwd,
    env: { PATH: process.env.PATH },
  });
}
