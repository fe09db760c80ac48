import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Api } from "../../runner/client/api.ts";
import { inOrder } from "../../runner/workflows/demo/scripted-model.ts";
import { VERSION } from "../../shared/version.ts";
import { Entry } from "../../shared/wire/ledger.ts";
import { Model } from "../../shared/wire/models.ts";
import { Policy } from "../../shared/wire/policies.ts";
import { Run } from "../../shared/wire/runs.ts";
import { calling } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject } from "../support/project.ts";
import { startService } from "../support/service.ts";
import { newUser } from "../support/user.ts";

const gateway = useGateway();
const WRITES = inOrder(calling("write_file", { path: "made.txt", content: "x" }), { content: "Done." });

/** The real gateway, posing as another release. `change` is given each key and value of each reply. */
async function gatewayOf(version, change = (_key, value) => value) {
  const rewrite = (json) => JSON.stringify(JSON.parse(json, change));
  return startService(async ({ method, url, headers, body }, response) => {
    if (url === "/health") return response.end(JSON.stringify({ status: "ok", name: "gatehouse", version }));
    const answer = await fetch(gateway.url + url, { method, headers, body: body || undefined });
    response.writeHead(answer.status).end((await answer.text()).replace(/\{.*/g, rewrite));
  });
}

function withNewField(key, value) {
  const isOurs = value?.constructor === Object && !["properties", "arguments"].includes(key);
  return isOurs ? { ...value, added_later: true } : value;
}

test("a newer gateway's new fields are passed over, wherever they are, and doctor says which side is behind", async () => {
  const project = await newProject(gateway, WRITES);
  const newer = await gatewayOf("99.0.0", withNewField);
  const env = { GATEHOUSE_URL: newer.url };

  const run = await project.result(["run", "Write it", "--check", "test -f made.txt", "--yes"], {
    env: { ...env, ...project.asApprover.env },
  });
  expect(run).toMatchObject({ exitCode: 0, outcome: "success" });
  expect(newer.requests[0].headers["user-agent"]).toBe(`gatehouse/${VERSION}`);
  const api = new Api({ url: newer.url, token: project.agent.secret });
  expect(await api.list("/v1/ledger", Entry)).toHaveLength((await project.agent.ledger()).length);

  const { checks } = await project.result(["doctor"], { env: { ...env, GATEHOUSE_BROWSER: "/no/browser" } });
  expect(checks.find(({ name }) => name === "gateway")).toMatchObject({
    status: "warning",
    detail: expect.stringContaining(`Gatehouse 99.0.0, and this command is ${VERSION}`),
    fix: "Upgrade Gatehouse on this machine.",
  });
});

test.for(["state", "lifts"])(
  "a call with a %s that is not understood is neither run nor paid for twice",
  async (name) => {
    const project = await newProject(gateway, WRITES);
    const { url } = await gatewayOf("99.0.0", (key, value) => (key === name ? "of_a_later_kind" : value));

    expect(
      await project.result(["run", "Write it", "--no-check"], { env: { GATEHOUSE_URL: url } }),
    ).toMatchObject({
      exitCode: 4,
      cause: "version_mismatch",
      reason: expect.stringMatching(
        new RegExp(`actions.0.${name} .*99.0.0.*Upgrade Gatehouse on this machine`),
      ),
    });
    expect([existsSync(join(project.folder, "made.txt")), project.model.requests.length]).toEqual([false, 1]);
  },
);

test("a rule with a condition that is not understood is not shown without it", async () => {
  await gateway.admin.ok("POST /v1/policies", {
    id: "later",
    rules: [{ capability: "bash", argv: ["make"], verdict: "allow", reason: "It builds." }],
  });
  const { url } = await gatewayOf("99.0.0", withNewField);

  await expect(new Api({ url, token: gateway.admin.secret }).list("/v1/policies", Policy)).rejects.toThrow(
    /rules\.0 is not understood.*Upgrade Gatehouse on this machine/,
  );
});

test("an older gateway is named as the cause of a route or a field that it lacks, and of nothing else", async () => {
  const { secret: token } = await gateway.token();
  const api = new Api({ url: (await gatewayOf("0.0.1")).url, token });
  const upgrade = /Gatehouse 0\.0\.1.*Upgrade the gateway/;
  const body = { workspace: "/srv/shop", sandboxed: true, added_later: true };

  await expect(api.send("GET /v1/later", Run)).rejects.toMatchObject({
    code: "version_mismatch",
    message: expect.stringMatching(upgrade),
  });
  await expect(api.send("POST /v1/runs", Run, { body })).rejects.toThrow(upgrade);
  await expect(api.send("GET /v1/models/none", Model)).rejects.not.toThrow("Upgrade");
  const sameAge = new Api({ url: gateway.url, token });
  await expect(sameAge.send("POST /v1/runs", Run, { body })).rejects.toThrow(
    /^Unknown field "added_later"\.$/,
  );
});

test("an idle embedded gateway of a later release is used, not replaced", async () => {
  const user = newUser();
  onTestFinished(user.close);
  await user.run(["tokens"]);
  const path = join(user.home, "gateway/host.json");
  const later = { ...JSON.parse(readFileSync(path, "utf8")), version: "99.0.0", fingerprint: "another" };
  writeFileSync(path, JSON.stringify(later));

  expect((await user.run(["tokens"])).exitCode).toBe(0);
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual(later);
});
