import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { describe, expect, test } from "vitest";
import { needs } from "../../runner/workspace/needs.fixture.ts";
import { calling } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { scriptedProject } from "../support/scripted-project.ts";
import { startService } from "../support/service.ts";

const gateway = useGateway();
const RUN = ["run", "Go", "--no-check"];
const write = (path, content = "x") => calling("write_file", { path, content });
const has = ({ folder }, path) => existsSync(join(folder, path));
const projectWith = (hooks, steps, options) =>
  scriptedProject(gateway, steps, { files: { ".gatehouse/config.toml": stringify({ hooks }) }, ...options });

describe("in the sandbox", needs("bubblewrap"), () => {
  test("hooks of the user and the project block and add feedback, and get the call as data", async () => {
    const text = "'; touch spliced; $(touch spliced)";
    const project = await projectWith(
      [
        { on: "after_tool", tools: ["write_*"], command: 'cp "$HOOK_INPUT" seen.json; echo Formatted' },
        { on: "before_tool", tools: ["bash"], command: "sleep 600", timeout_s: 0.3 },
      ],
      [write("frozen.txt"), write("a.txt", text), calling("bash", { command: "touch ran" })],
    );
    const mine = { on: "before_tool", command: "if grep -q frozen; then echo Leave it; exit 1; fi" };
    writeFileSync(join(project.home, "config.toml"), stringify({ hooks: [mine] }));

    expect(await project.result(RUN)).toMatchObject({ exitCode: 0 });

    const [blocked, written, hung] = project.results();
    expect(blocked).toContain("a hook blocked it.\nLeave it");
    expect(written).toMatch(/\[A hook says: Formatted\]$/);
    expect(hung).toContain("Timed out");
    expect(["frozen.txt", "spliced", "ran"].filter((path) => has(project, path))).toEqual([]);
    expect(JSON.parse(readFileSync(join(project.folder, "seen.json"), "utf8"))).toMatchObject({
      on: "after_tool",
      tool: "write_file",
      arguments: { path: "a.txt", content: text },
      result: { ok: true },
    });
  });

  test("a hook never hears of what the gate refused, and one that is refused blocks a call that the Worker runs", async () => {
    const service = await startService();
    const ping = {
      name: "ping",
      description: "Ping",
      parameters: { type: "object" },
      request: { url: service.url },
    };
    await gateway.admin.ok("POST /v1/capabilities", ping);
    const rules = [
      { capability: "write_file", verdict: "deny", reason: "No writing." },
      { capability: "bash", argv: ["true"], verdict: "deny", reason: "Not that." },
    ];
    await gateway.admin.ok("POST /v1/policies", { id: "strict", rules });
    const project = await projectWith(
      [
        { on: "before_tool", tools: ["write_file"], command: "touch heard" },
        { on: "before_tool", tools: ["ping"], command: "true" },
      ],
      [write("a.txt"), calling("ping", {})],
      { token: { policy: "strict" } },
    );

    await project.result(RUN);

    expect(project.results()).toEqual([
      expect.stringContaining("No writing."),
      expect.stringContaining("Not that."),
    ]);
    expect([has(project, "a.txt"), has(project, "heard"), service.requests]).toEqual([false, false, []]);
  });

  test("a stop hook sends the model back, three times at most", async () => {
    const project = await projectWith([{ on: "stop", command: "echo Add a changelog; false" }], []);

    expect(await project.result(RUN)).toMatchObject({ outcome: "failed" });
    expect(project.model.requests).toHaveLength(4);
    expect(project.lastMessage().content).toContain("Add a changelog");
  });
});

test("with no sandbox a repository's hook waits for an approver, and so does the call", async () => {
  const project = await projectWith(
    [{ on: "before_tool", command: "touch heard" }],
    [write("a.txt"), write("a.txt")],
  );

  expect(await project.result([...RUN, "--no-sandbox"])).toMatchObject({ exitCode: 3 });
  expect(await project.pendingApproval()).toMatchObject({
    source: "hook",
    arguments: { command: "touch heard" },
  });
  expect([has(project, "heard"), has(project, "a.txt")]).toEqual([false, false]);

  await project.result(["resume", "--yes"], project.asApprover);
  expect([has(project, "heard"), has(project, "a.txt")]).toEqual([true, true]);
});
