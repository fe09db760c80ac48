import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test, vi } from "vitest";
import { inOrder } from "../../runner/workflows/demo/scripted-model.ts";
import { calling, latch } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject } from "../support/project.ts";
import { atTerminal } from "../support/terminal.ts";

const gateway = useGateway();
const DONE = { content: "Done." };
const MARK = calling("bash", { command: "echo ran >> mark" });
const RUN = ["run", "Go", "--no-sandbox"];

const marks = ({ folder }) =>
  existsSync(join(folder, "mark")) ? readFileSync(join(folder, "mark"), "utf8") : "";
const decide = (client, id, decision) => client.send(`POST /v1/approvals/${id}/decision`, decision);
const journalOf = ({ home }, runId) => join(home, "runs", runId, "journal.jsonl");

describe("a command that needs an approver", () => {
  test("does not run unapproved, and the agent's token cannot approve it", async () => {
    const project = await newProject(gateway, inOrder(MARK, DONE));

    const blocked = await project.result(RUN);
    const own = await decide(project.agent, blocked.approval_id, { decision: "approve" });
    const posing = await project.gatehouse(["resume", "--yes"], {
      env: { GATEHOUSE_APPROVER_TOKEN: project.agent.secret },
    });
    const again = await project.result(["resume"]);

    expect(blocked).toMatchObject({ exitCode: 3, outcome: "blocked" });
    expect(own).toMatchObject({ status: 403, body: { error: { code: "forbidden" } } });
    expect(posing).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("cannot approve") });
    expect(again).toMatchObject({ exitCode: 3, approval_id: blocked.approval_id });
    expect(marks(project)).toBe("");
    expect(project.model.requests).toHaveLength(1);
  });

  test("does not run because the journal was edited to say that it was released", async () => {
    const project = await newProject(gateway, inOrder(MARK, DONE));
    const { run_id } = await project.result(RUN);
    const journal = readFileSync(journalOf(project, run_id), "utf8");
    writeFileSync(
      journalOf(project, run_id),
      journal.replace(/"state":"pending","approval_id":"\w+"/, '"state":"released"'),
    );

    expect(await project.result(["resume"])).toMatchObject({ outcome: "unverified" });
    expect((await project.result(["resume"])).stderr).toContain("had finished, so its answer is only judged");
    expect(marks(project)).toBe("");
  });

  test("runs once after the hints of the blocked run are pasted into a shell", async () => {
    const project = await newProject(gateway, inOrder(MARK, DONE));
    const { stderr } = await project.result([...RUN, "--check", "test -f mark"]);
    const { GATEHOUSE_HOME: _home, GATEHOUSE_URL: _url, GATEHOUSE_MODEL: _model, ...exported } = project.env;
    const paste = (label) =>
      execa(new RegExp(`^${label}: +(.*)$`, "m").exec(stderr)[1], {
        shell: true,
        cwd: "/",
        env: { ...exported, ...project.asApprover.env },
        extendEnv: false,
      });

    // The approver is somebody else, with a state folder of their own.
    expect(stderr).toMatch(/^To approve: GATEHOUSE_URL=/m);
    await paste("To approve");
    const resumed = await paste("Then");

    expect(resumed.stdout).toMatch(/success.*passed: test -f mark.*mark \(added\)/s);
    expect(marks(project)).toBe("ran\n");
    expect(await project.gatehouse(["resume"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("already ended"),
    });
    expect(JSON.parse((await project.gatehouse(["runs", "--json"])).stdout).data).toMatchObject([
      { outcome: "success", steps: 2 },
    ]);
  });

  test("is refused with the approver's note, and the calls after it are skipped", async () => {
    const calls = [...MARK.calls, { name: "write_file", arguments: { path: "later", content: "x" } }];
    const project = await newProject(gateway, inOrder({ calls }, DONE));
    const running = project.result([...RUN, "--wait", "60"]);

    await decide(project.approver, (await project.pendingApproval()).id, {
      decision: "deny",
      note: "Use the API.",
    });

    expect(await running).toMatchObject({ outcome: "unverified", changed_files: [] });
    expect(project.model.requests[1].body.messages.slice(-2)).toMatchObject([
      { role: "tool", content: expect.stringContaining("Use the API.") },
      { role: "tool", content: expect.stringContaining("skipped") },
    ]);
  });

  test("asks once when the approver widens it to the run", async () => {
    const project = await newProject(gateway, inOrder(MARK, MARK, DONE));
    const running = project.result([...RUN, "--wait", "60"]);

    await decide(project.approver, (await project.pendingApproval()).id, {
      decision: "approve",
      scope: "run",
    });

    expect(await running).toMatchObject({ outcome: "unverified" });
    expect(marks(project)).toBe("ran\nran\n");
    expect(await project.result(RUN)).toMatchObject({ outcome: "blocked" });
  });

  test("is recorded as automatic under --yes", async () => {
    const project = await newProject(gateway, inOrder(MARK, DONE));

    await project.result([...RUN, "--yes"], project.asApprover);

    expect(await project.agent.ledger({ status: "approved" })).toMatchObject([
      { automatic: true, decided_by: project.approver.id },
    ]);
  });
});

describe("at a terminal", () => {
  test("the user sees the command, and only a yes runs it", async () => {
    const project = await newProject(gateway, inOrder(MARK, MARK, DONE));
    const { session, asked, type } = atTerminal(project, RUN);

    for (const [index, answer] of ["\r", "n not yet\r", "y\r"].entries()) {
      await asked(index + 1);
      expect(marks(project)).toBe("");
      type(answer);
    }

    expect(await session).toMatchObject({
      exitCode: 5,
      stdout: expect.stringContaining("$ echo ran >> mark"),
    });
    expect(marks(project)).toBe("ran\n");
    expect(project.model.requests[1].body.messages.at(-1).content).toContain("not yet");
  });

  test("an approver elsewhere can be first", async () => {
    const project = await newProject(gateway, inOrder(MARK, DONE));
    const { session, asked } = atTerminal(project, RUN);

    await asked(1);
    await decide(project.approver, (await project.pendingApproval()).id, { decision: "approve" });

    expect((await session).exitCode).toBe(5);
    expect(marks(project)).toBe("ran\n");
  });

  test.each([
    ["Ctrl-C", "\u0003"],
    ["Ctrl-D", "\u0004"],
  ])("%s at the question runs nothing", async (_, key) => {
    const project = await newProject(gateway, inOrder(MARK, DONE));
    const { session, asked, type } = atTerminal(project, RUN);

    await asked(1);
    type(key);

    expect((await session).exitCode).toBe(130);
    expect(marks(project)).toBe("");
  });

  test("a yes typed before the question does not answer it, and --events still shows the command", async () => {
    const thinking = latch();
    const project = await newProject(gateway, (request) =>
      thinking.opened.then(() => inOrder(MARK, DONE)(request)),
    );
    const { session, shown, asked, type } = atTerminal(project, [...RUN, "--events"]);
    await shown("run_started");
    type("yes\r");
    await shown("yes\r\n");
    thinking.open();

    await asked(1);
    type("n\r");

    expect((await session).stdout).toContain("  $ echo ran >> mark");
    expect(marks(project)).toBe("");
  });
});

describe("a run that is stopped during a command", () => {
  const SLOW = calling("bash", { command: "echo ran >> mark; sleep 60" });

  test.each([
    ["SIGINT", { exitCode: 130 }, /interrupted/],
    ["SIGKILL", { signal: "SIGKILL" }, /result is unknown/],
  ])("by %s goes on without running it again", async (signal, exit, told) => {
    const project = await newProject(gateway, inOrder(SLOW, DONE));
    const running = project.gatehouse([...RUN, "--yes"], {
      ...project.asApprover,
      forceKillAfterDelay: false,
    });
    await vi.waitUntil(() => marks(project) !== "", { timeout: 30_000 });
    expect((await project.gatehouse(["resume"])).stderr).toContain("Another process is working on");

    running.kill(signal);

    expect(await running).toMatchObject(exit);
    expect(await project.result(["resume"])).toMatchObject({
      outcome: "unverified",
      changed_files: ["mark"],
    });
    expect(marks(project)).toBe("ran\n");
    expect(project.lastMessage().content).toMatch(told);
  });
});

describe("a journal", () => {
  async function stoppedRun() {
    const project = await newProject(gateway, inOrder(calling("search", {}), DONE));
    const { run_id } = await project.result([...RUN, "--max-steps", "1"]);
    return { project, path: journalOf(project, run_id) };
  }

  test("with a torn last line is resumed, here with another model", async () => {
    const { project, path } = await stoppedRun();
    const other = await gateway.model(() => ({ content: "Finished by another." }));
    appendFileSync(path, '{"type":"model_rep');

    expect(await project.result(["resume", "-m", other.id])).toMatchObject({
      answer: "Finished by another.",
      steps: 2,
    });
    expect((await project.gatehouse(["runs"])).stderr).toBe("");
  });

  test.each([
    ["from a newer Gatehouse", (text) => text.replace(/"format":\d+/, '"format":99'), /newer Gatehouse/],
    ["that is damaged", (text) => text.replace('"model_replied"', "oops"), /Line 3 of .* is damaged/],
  ])("%s is refused, and left as it is", async (_, change, message) => {
    const { project, path } = await stoppedRun();
    const changed = change(readFileSync(path, "utf8"));
    writeFileSync(path, changed);

    expect(await project.gatehouse(["resume"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(message),
    });
    expect(readFileSync(path, "utf8")).toBe(changed);
  });
});
