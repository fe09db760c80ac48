import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { inOrder } from "../../runner/workflows/demo/scripted-model.ts";
import { calling } from "../support/chat.ts";
import { ADMIN_TOKEN, useGateway } from "../support/gateway.ts";
import { newProject } from "../support/project.ts";
import { atTerminal } from "../support/terminal.ts";

const gateway = useGateway();
const DONE = { content: "Done." };
const AS_ADMIN = { env: { GATEHOUSE_ADMIN_TOKEN: ADMIN_TOKEN } };
const DOCUMENTED = /```toml\n(.*?)```/s.exec(
  readFileSync(new URL("../../docs/policies.md", import.meta.url), "utf8"),
)[1];
const touch = (name) => calling("bash", { command: `touch ${name}` });

describe("a policy file", () => {
  test("as in the manual, saved on Windows, is saved and explains its verdicts", async () => {
    const files = { "team.toml": Buffer.from(`\ufeff${DOCUMENTED.replaceAll("\n", "\r\n")}`, "utf16le") };
    const { gatehouse } = await newProject(gateway, () => DONE, { files });
    const check = async (...args) =>
      (await gatehouse(["policies", "check", "--policy", "team", ...args])).stdout;

    expect((await gatehouse(["policies", "add", "team.toml"], AS_ADMIN)).stdout).toContain(
      "Saved team, version 1",
    );
    expect(await check("cd infra && terraform apply")).toMatch(
      /Verdict +deny\n.*Rule +team\.no-apply\nPolicy +team, version 1/s,
    );
    expect(await check("make")).toMatch(/In the sandbox:\nVerdict +allow.*Without one:\nVerdict +ask/s);
    expect(JSON.parse(await check("--json", "--tool", "read_file", '{"path": ".env"}'))).toMatchObject({
      verdict: "ask",
      rule: "path.secret",
    });
    expect((await gatehouse(["policies", "show", "team"])).stdout).toMatch(/deny +bash +terraform apply/);
  });

  test("with a path that starts as in .gitignore is saved with a warning", async () => {
    const rules = ["/migrations/**", "migrations/**", "/etc/**", "/**/*.pem", "/*.lock"].map((path) => ({
      capability: "write_file",
      path,
      verdict: "deny",
      reason: "Ours.",
    }));
    const files = { "rooted.json": JSON.stringify({ rules }) };
    const { gatehouse } = await newProject(gateway, () => DONE, { files });

    const { exitCode, stderr } = await gatehouse(["policies", "add", "rooted.json"], AS_ADMIN);

    expect([exitCode, ...stderr.split("\n")]).toEqual([
      0,
      expect.stringMatching(/^Rule 1: .*write migrations\/\*\*$/),
      expect.stringMatching(/^Rule 5: .*write \*\.lock$/),
    ]);
  });

  const rule = { capability: "bash", argv: ["git", "push"], verdict: "ask", reason: "Ours." };
  const noArgv = { ...rule, argv: undefined };
  test.each([
    ["an example that it does not match", { ...rule, examples: ["git pull"] }, /does not match "git pull"/],
    [
      "a counter-example that it matches",
      { ...rule, not_examples: ["git -C a push"] },
      /matches "git -C a push"/,
    ],
    [
      "an example that stays denied",
      { ...rule, argv: ["reboot"], verdict: "allow", examples: ["reboot"] },
      /built-in denial/,
    ],
    ["a misspelled key", { ...rule, exmaples: [] }, /Unknown field "rules\[0\]\.exmaples"/],
    ["a misspelled capability", { ...rule, capability: "bsah" }, /"bash"/],
    ["an alias for a capability", { ...rule, capability: "run_shell_command" }, /alias.*"bash"/],
    ["words that are not split", { ...rule, argv: ["git push"] }, /rules\[0\]\.argv/],
    ["an option that is not split off", { ...rule, argv: ["git", "push --force"] }, /each word apart/],
    ["words for a file tool", { ...rule, capability: "write_file" }, /has no argv\. Match on path/],
    ["an origin for a command", { ...noArgv, origin: "https://example.com" }, /has no origin/],
    [
      "a default port",
      { ...noArgv, capability: "web_fetch", origin: "https://example.com:443" },
      /default port/,
    ],
    ["a Windows path", { ...noArgv, path: "db\\migrations" }, /separate folders/],
    ["a path that climbs", { ...noArgv, path: "../other" }, /absolute path/],
    ["no reason", { ...rule, reason: undefined }, /"rules\[0\]\.reason" is required/],
    ["two things to match", { ...rule, path: "a" }, /at most one/],
  ])("with %s is refused in one line, and not saved", async (_, written, message) => {
    const { gatehouse } = await newProject(gateway, () => DONE, {
      files: { "bad.json": JSON.stringify({ rules: [written] }) },
    });

    const { exitCode, stderr } = await gatehouse(["policies", "add", "bad.json"], AS_ADMIN);

    expect([exitCode, stderr.split("\n")]).toEqual([2, [expect.stringMatching(message)]]);
    expect((await gateway.admin.send("GET /v1/policies/bad")).status).toBe(404);
  });
});

test("a dry run judges the call inside use_capability, as the gate does", async () => {
  const request = { method: "POST", url: `${gateway.url}/health` };
  await gateway.admin.ok("POST /v1/capabilities", { name: "ping", description: "Ping", request });
  const check = { tool: "use_capability", arguments: { name: "ping", arguments: {} } };

  expect(await gateway.admin.ok("POST /v1/gate/check", check)).toMatchObject({
    verdict: "ask",
    capability: "ping",
  });
});

test("entries name the version that judged them, and a version number is never used twice", async () => {
  const save = async (verdict) =>
    (
      await gateway.admin.ok("POST /v1/policies", {
        id: "changing",
        rules: [{ capability: "search", verdict, reason: "Ours." }],
      })
    ).version;
  await save("allow");
  const agent = await gateway.token({ policy: "changing" });
  const run = await agent.ok("POST /v1/runs", { workspace: "/w", sandboxed: false });
  const propose = () =>
    agent.ok("POST /v1/actions", { run_id: run.id, tool: "search", arguments: {}, source: "hook" });

  await propose();
  expect([await save("allow"), await save("deny")]).toEqual([1, 2]);
  await propose();

  expect(await agent.ledger({ kind: "action" })).toMatchObject([
    { policy: "changing", policy_version: 1, verdict: "allow" },
    { policy: "changing", policy_version: 2, verdict: "deny" },
  ]);
  expect((await agent.ok("GET /v1/capabilities")).data.map(({ name }) => name)).not.toContain("search");
  expect((await gateway.admin.send("DELETE /v1/policies/changing")).status).toBe(409);
  await gateway.admin.ok(`DELETE /v1/tokens/${agent.id}`);
  await gateway.admin.ok("DELETE /v1/policies/changing");
  expect(await save("allow")).toBe(3);
  expect((await gateway.admin.send("POST /v1/policies", { id: "standard" })).status).toBe(400);
});

test("when a token's policy cannot be found, nothing is called and nothing runs", async () => {
  await gateway.admin.ok("POST /v1/policies", { id: "doomed", extends: "observe" });
  const project = await newProject(gateway, inOrder(touch("mark"), DONE), { token: { policy: "doomed" } });
  await gateway.worker.database.prepare("DELETE FROM policies WHERE id = 'doomed'").run();
  await gateway.admin.ok("POST /v1/policies", { id: "any-change-clears-the-cache" });

  expect((await project.gatehouse(["run", "Go"])).exitCode).not.toBe(0);
  expect(project.model.requests).toEqual([]);
});

test("where a rule wants a second person, neither the owner nor --yes will do", async () => {
  const rules = [
    { capability: "bash", argv: ["touch"], verdict: "ask", separate_approver: true, reason: "Four eyes." },
  ];
  await gateway.admin.ok("POST /v1/policies", { id: "four-eyes", rules });
  const project = await newProject(gateway, inOrder(touch("mark"), DONE), {
    token: { policy: "four-eyes", owner: "team-a" },
  });
  const owners = await Promise.all(
    ["approver", "admin"].map((role) => gateway.token({ role, owner: "team-a" })),
  );

  const { outcome, approval_id } = await project.result(
    ["run", "Go", "--yes", "--no-sandbox"],
    project.asApprover,
  );
  const approve = async (client, more) =>
    (await client.send(`POST /v1/approvals/${approval_id}/decision`, { decision: "approve", ...more }))
      .status;

  expect(outcome).toBe("blocked");
  expect([
    await approve(owners[0]),
    await approve(owners[1]),
    await approve(project.approver, { automatic: true }),
  ]).toEqual([403, 403, 403]);
  expect(await approve(project.approver)).toBe(200);
  expect(await project.result(["resume"])).toMatchObject({ changed_files: ["mark"] });
});

test("a run's restrictions can be narrowed but not lifted", async () => {
  const agent = await gateway.token();
  const { id } = await agent.ok("POST /v1/runs", {
    workspace: "/w",
    sandboxed: false,
    read_only: true,
    protected_paths: ["a"],
  });

  expect((await agent.send(`PATCH /v1/runs/${id}`, { read_only: false })).status).toBe(403);
  expect(await agent.ok(`PATCH /v1/runs/${id}`, { protected_paths: ["b"] })).toMatchObject({
    read_only: true,
    protected_paths: ["a", "b"],
  });
});

test("a run's settings can be sent again, but it cannot be moved", async () => {
  const agent = await gateway.token();
  const parent = await agent.ok("POST /v1/runs", { workspace: "/w", sandboxed: false, read_only: true });
  const other = await agent.ok("POST /v1/runs", { workspace: "/w", sandboxed: false });
  const settings = { workspace: "/w", sandboxed: false, parent_id: parent.id, tools: ["search"] };
  const { id } = await agent.ok("POST /v1/runs", settings);
  const patch = (body) => agent.send(`PATCH /v1/runs/${id}`, body);

  expect((await patch({ workspace: "/" })).status).toBe(403);
  expect((await patch({ parent_id: other.id })).status).toBe(403);
  expect(await agent.ok(`PATCH /v1/runs/${id}`, { ...settings, outcome: "success" })).toMatchObject({
    workspace: "/w",
    parent_id: parent.id,
    outcome: "success",
  });
});

test("a run's tools can be replaced", async () => {
  const agent = await gateway.token();
  const { id } = await agent.ok("POST /v1/runs", { workspace: "/w", sandboxed: false, tools: ["search"] });
  const read = { run_id: id, tool: "read_file", arguments: { path: "a" }, source: "mcp" };
  const verdictWith = async (tools) => {
    await agent.ok(`PATCH /v1/runs/${id}`, { tools });
    return (await agent.ok("POST /v1/actions", read)).verdict;
  };

  expect(await verdictWith(undefined)).toBe("deny");
  expect(await verdictWith(["read_file"])).toBe("allow");
  expect(await verdictWith(["search"])).toBe("deny");
});

describe("an approver at another terminal", () => {
  test("watches, is shown what 'always' grants before it does, and can take it back", async () => {
    const project = await newProject(gateway, inOrder(touch("mark"), DONE), { token: { owner: "watched" } });
    const approver = await gateway.token({ role: "approver", owner: "watched" });
    const asApprover = { env: { GATEHOUSE_APPROVER_TOKEN: approver.secret } };
    const { shown, asked, type, session } = atTerminal({ ...project, asApprover }, ["approvals", "--watch"]);
    const run = (...flags) => project.result(["run", "Go", "--no-sandbox", ...flags]);
    const waiting = run("--wait", "60");

    await asked(1);
    type("a\r");
    await shown(/without asking:\s+run touch mark.*Sure\?/s);
    type("y\r");
    expect(await waiting).toMatchObject({ outcome: "unverified", changed_files: ["mark"] });
    expect(await run()).toMatchObject({ outcome: "unverified" });

    const [grant] = JSON.parse(
      (await project.gatehouse(["approvals", "grants", "--json"], asApprover)).stdout,
    ).data;
    await project.gatehouse(["approvals", "revoke", grant.id], asApprover);
    const { approval_id } = await run();
    await asked(2);
    await project.approver.ok(`POST /v1/approvals/${approval_id}/decision`, { decision: "deny" });
    await shown("Someone else decided first.");

    const skipped = await run();
    await asked(3);
    type("s\r");
    await shown("It still waits.");
    expect((await project.approver.ok(`GET /v1/approvals/${skipped.approval_id}`)).status).toBe("pending");
    type("\u0003");
    expect((await session).exitCode).toBe(130);
  });

  test("sees exactly what will run", async () => {
    const command = `touch hidden #\r\u001b[2Kls \u202e${"\n".repeat(100)}ls`;
    const project = await newProject(gateway, inOrder(calling("bash", { command }), DONE));
    const { run_id, stderr } = await project.result(["run", "Go", "--no-sandbox"]);

    const { stdout } = await project.gatehouse(["approvals", "--run", run_id], project.asApprover);

    for (const screen of [stdout, stderr]) {
      expect(screen).toContain("$ touch hidden #\\r\\x1b[2Kls \\u{202e}");
      expect(screen).toMatch(/> ls\n +Scroll up to read all 101 lines.*touch hidden/);
    }
    expect(existsSync(join(project.folder, "hidden"))).toBe(false);
  });
});
