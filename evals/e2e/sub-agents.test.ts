import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inOrder } from "../../runner/workflows/demo/scripted-model.ts";
import { needs } from "../../runner/workspace/needs.fixture.ts";
import { scratchFolder, writeFiles } from "../../runner/workspace/scratch.fixture.ts";
import { calling, latch, totalCost } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject, RUNS_UNASKED } from "../support/project.ts";

const gateway = useGateway();
const DONE = { content: "Done." };
const GIT = "git -c user.name=Test -c user.email=test@example.invalid";
const COMMIT_ALL = `git init -q -b main && git add -A && ${GIT} commit -qm Start`;
const bash = (command) => calling("bash", { command });
const write = (path, content) => calling("write_file", { path, content });
const editing = (...tasks) => calling("delegate", { tasks: tasks.map((task) => ({ task, edits: true })) });
const taskOf = ({ body }) => body.messages[1].content;

/** The model is scripted: each task, "Go" being the parent's, has its replies. A reply may be a function. */
async function projectWith(replies, options = {}) {
  const script = (request, response) => {
    const reply = inOrder(...replies[taskOf(request)], DONE)(request);
    return typeof reply === "function" ? reply(request, response) : reply;
  };
  const project = await newProject(gateway, script, { token: RUNS_UNASKED, ...options });
  const tmp = scratchFolder();
  const requestsOf = (task) => project.model.requests.filter((request) => taskOf(request) === task);
  return {
    ...project,
    script,
    requestsOf,
    withTmp: { env: { TMPDIR: tmp } },
    run: (...flags) =>
      project.result(["run", "Go", ...flags], { env: { TMPDIR: tmp, ...project.asApprover.env } }),
    /** The results that the agent with this task was given. */
    told: (task) =>
      requestsOf(task)
        .at(-1)
        .body.messages.filter(({ role }) => role === "tool")
        .map(({ content }) => content),
    text: (path) => readFileSync(join(project.folder, path), "utf8"),
    has: (path) => existsSync(join(project.folder, path)),
    sh: (line) => execFileSync("sh", ["-c", line], { cwd: project.folder, env: project.env }).toString(),
    leftovers: () => readdirSync(tmp).filter((name) => name.startsWith("gatehouse-")),
  };
}

/** Holds each reply back until `count` agents are waiting for one. */
function meeting(count) {
  const { open, opened } = latch();
  let waiting = 0;
  return (reply) => async () => {
    if (++waiting === count) open();
    await opened;
    return reply;
  };
}

const branchIn = (text) => /gatehouse\/\w{8}/.exec(text)[0];

test("three sub-agents edit at once; two merge, and the one that conflicts is kept on a branch", async () => {
  const together = meeting(3);
  const project = await projectWith(
    {
      Go: [editing("First", "Second", "Third")],
      First: [together(bash("sed -i.bak s/one/ONE/ list.txt && rm list.txt.bak old.txt"))],
      Second: [
        together(
          bash(
            `sed -i.bak s/five/FIVE/ list.txt && rm *.bak && cat draft.txt >copy.txt && git add -A && ${GIT} commit -qm Five`,
          ),
        ),
      ],
      Third: [together(bash("sed -i.bak s/one/uno/ list.txt && rm *.bak")), write("third.txt", "3\n")],
    },
    { files: { "list.txt": "one\ntwo\nthree\nfour\nfive\n", "old.txt": "old\n", "staged.txt": "a\n" } },
  );
  project.sh(
    `${COMMIT_ALL} && echo s >staged.txt && ${GIT} stash -q && echo b >staged.txt && git add staged.txt`,
  );
  writeFiles(project.folder, { "draft.txt": "untracked\n" });
  const usersGit = () =>
    project.sh("git ls-files --stage; git stash list; git rev-parse main HEAD; git worktree list");
  const before = usersGit();

  const receipt = await project.run("--check", "grep -q ONE list.txt && grep -q FIVE list.txt");

  expect(receipt).toMatchObject({ outcome: "success", exitCode: 0 });
  expect(project.text("list.txt")).toBe("ONE\ntwo\nthree\nfour\nFIVE\n");
  expect([project.text("copy.txt"), project.text("third.txt"), project.has("old.txt")]).toEqual([
    "untracked\n",
    "3\n",
    false,
  ]);
  const [report] = project.told("Go");
  const branch = branchIn(report);
  for (const text of [report, receipt.stderr])
    expect(text).toMatch(/Not merged: list.txt \(conflict\).*git merge gatehouse/);
  expect(project.sh("git branch --format='%(refname:short)'")).toBe(`${branch}\nmain\n`);
  expect(usersGit()).toBe(before);
  expect(project.leftovers()).toEqual([]);

  const runs = (await project.agent.ok("GET /v1/runs")).data;
  expect(runs.filter(({ parent_id }) => parent_id === receipt.run_id)).toHaveLength(3);
  expect(Math.round(receipt.cost_usd * 1e9)).toBe(totalCost(await project.agent.ledger()));
  const childsTools = project.requestsOf("First")[0].body.tools.map((tool) => tool.function.name);
  expect(childsTools.filter((name) => ["bash", "delegate", "ask_user"].includes(name))).toEqual(["bash"]);

  expect(await project.result(["undo"])).toMatchObject({ exitCode: 0 });
  expect(project.sh("git status --short")).toBe("M  staged.txt\n?? draft.txt\n");
  project.sh(`${GIT} commit -qm Staged && ${GIT} merge -q --no-edit ${branch}`);
  expect(project.text("list.txt")).toBe("uno\ntwo\nthree\nfour\nfive\n");
});

test("the merged result is verified", async () => {
  const project = await projectWith({ Go: [editing("Break")], Break: [write("broken", "")] });
  expect(await project.run("--check", "test ! -e broken")).toMatchObject({ outcome: "failed" });
});

test("outside a repository, a sub-agent that fails keeps its work on a branch that can be cloned", async () => {
  const refuse = (_, response) => void response.writeHead(400).end('{"error":{"message":"No."}}');
  const project = await projectWith(
    { Go: [editing("Fail")], Fail: [write("half.txt", "half\n"), refuse] },
    { files: { "a.txt": "a\n" } },
  );
  const { stderr } = await project.run("--no-check");

  expect(project.told("Go")[0]).toMatch(/ended incomplete.*Nothing of it was merged/s);
  expect(readdirSync(project.folder)).toEqual(["a.txt"]);
  const clone = scratchFolder();
  const [, command] = /`(git clone .*) FOLDER`/.exec(stderr);
  project.sh(`${command} -q ${clone}`);
  expect(project.sh(`cat ${clone}/a.txt ${clone}/half.txt`)).toBe("a\nhalf\n");
  expect(project.leftovers()).toEqual([]);
});

test("Ctrl-C stops the sub-agents and keeps their work, and resume goes on with the parent", async () => {
  const busy = latch();
  const hang = () => {
    busy.open();
    return latch().opened;
  };
  const project = await projectWith(
    {
      Go: [calling("delegate", { tasks: [{ task: "Look" }, { task: "Slow", edits: true }] })],
      Look: [],
      Slow: [write("half.txt", "half\n"), hang],
    },
    { files: { "a.txt": "a\n" } },
  );
  project.sh(COMMIT_ALL);
  const running = project.gatehouse(["run", "Go", "--no-check", "--json"], project.withTmp);
  await busy.opened;
  running.kill("SIGINT");
  const { stdout, stderr } = await running;

  expect(project.sh(`git show ${branchIn(stderr)}:half.txt`)).toBe("half\n");
  expect([project.has("half.txt"), project.leftovers()]).toEqual([false, []]);
  const { run_id, cause } = JSON.parse(stdout);
  expect(cause).toBe("interrupted");
  const child = /Sub-agent 2 \((\w+)\)/.exec(stderr)[1];
  expect((await project.gatehouse(["undo", child])).stderr).toContain("is a sub-agent");
  expect(await project.result(["resume"])).toMatchObject({ run_id, outcome: "unverified" });
});

test("a sub-agent cannot touch what its parent may not, by a file tool or by a script", async () => {
  const replies = {
    Go: [calling("delegate", { tasks: [{ task: "Try", edits: true }, { task: "Look" }] })],
    Try: [
      write("locked/a.txt", "tool\n"),
      calling("read_file", { path: "private/plan.txt" }),
      write("do.sh", "echo script >locked/a.txt\n"),
      bash("sh do.sh"),
    ],
    Look: [write("looked.txt", "")],
  };
  const project = await projectWith(replies, {
    files: { "locked/a.txt": "a\n", "private/plan.txt": "plan\n" },
  });
  const rules = [
    { capability: "write_file", path: "locked", verdict: "deny", reason: "It is locked." },
    { capability: "read_file", path: `${project.folder}/private`, verdict: "deny", reason: "It is private." },
  ];
  await gateway.admin.ok("POST /v1/policies", { id: "locks", extends: "standard", rules });
  const bound = await gateway.token({ policy: "locks", workspace: project.folder });
  await project.result(["run", "Go", "--no-check", "--yes"], {
    env: { ...project.asApprover.env, GATEHOUSE_TOKEN: bound.secret },
  });

  expect(project.told("Try").slice(0, 2)).toEqual([
    expect.stringContaining("It is locked."),
    expect.stringContaining("It is private."),
  ]);
  expect(project.told("Look")).toEqual([expect.stringContaining("may only read")]);
  expect(project.told("Go")[0]).toMatch(/Merged: do.sh.\nNot merged: locked\/a.txt \(.*It is locked/);
  expect([project.text("locked/a.txt"), project.has("looked.txt")]).toEqual(["a\n", false]);
  // Rules on a copy's own path do not apply, so no folder that a person might name can pass for one.
  for (const workspace of ["/srv/other", "/srv/gatehouse-data/keys", "/srv/gatehouse-worktree-a/.."]) {
    const elsewhere = { workspace, copy_of: project.folder, sandboxed: true };
    expect((await bound.send("POST /v1/runs", elsewhere)).status).toBe(400);
  }
});

test("hooks, instructions and skills that git ignores hold in a sub-agent's copy too", async () => {
  const files = {
    ".gitignore": ".gatehouse/\n.agents/\nCLAUDE.local.md\n",
    ".gatehouse/config.toml": '[[hooks]]\non = "before_tool"\ntools = ["write_file"]\ncommand = "false"\n',
    ".agents/skills/tidy/SKILL.md": "Tidy things up.\n",
    "CLAUDE.local.md": "Use tabs.\n",
  };
  const project = await projectWith({ Go: [editing("Try")], Try: [write("a.txt", "a\n")] }, { files });
  project.sh(COMMIT_ALL);
  await project.run("--no-check");

  expect(project.told("Try")).toEqual([expect.stringContaining("a hook blocked it")]);
  expect(project.requestsOf("Try")[0].body.messages[0].content).toMatch(/Use tabs.*tidy: Tidy/s);
});

test("the sub-agents of a run that only reads cannot edit", async () => {
  const project = await projectWith({ Go: [editing("Try")], Try: [write("a.txt", "")] });
  await project.run("--kind", "investigate");
  expect(project.told("Try")).toEqual([expect.stringContaining("may only read")]);
  expect(project.told("Go")[0]).toContain("could not edit either");
});

test("an approval goes to the parent's approver; with none, the parent is told and the work is kept", async () => {
  const replies = { Go: [editing("Ask")], Ask: [write("a.txt", "a\n"), write(".mcp.json", "{}")] };
  const [alone, attended] = await Promise.all([projectWith(replies), projectWith(replies)]);
  const [, { stderr }] = await Promise.all([
    alone.result(["run", "Go", "--no-check"]),
    attended.run("--no-check", "--yes"),
  ]);
  expect(alone.told("Go")[0]).toMatch(/ended blocked.*Nobody decided.*git clone/s);
  expect(stderr).toContain("Sub-agent 1 asks:");
  expect([alone.has("a.txt"), attended.text(".mcp.json")]).toEqual([false, "{}"]);
});

test("the config gives sub-agents another model and a limit, and they spend against the parent's cost limit", async () => {
  const costly = { ...write("a.txt", ""), usage: { prompt_tokens: 1, completion_tokens: 100_000_000 } };
  const project = await projectWith({ Go: [editing("Costly", "Late")], Costly: [costly], Late: [] });
  const cheap = await gateway.model(project.script);
  writeFiles(project.home, { "config.toml": `[sub_agents]\nat_once = 1\nmodel = "${cheap.id}"\n` });

  expect(await project.run("--no-check", "--max-cost", "1")).toMatchObject({ cause: "max_cost" });
  expect([project.model.requests.map(taskOf), cheap.requests.map(taskOf)]).toEqual([["Go"], ["Costly"]]);
});

test(
  "a worktree has the project's packages and none of its secrets, and nothing planted runs",
  needs("bubblewrap"),
  async () => {
    const marker = join(scratchFolder(), "ran");
    const files = {
      ".gitignore": "node_modules\nkeys\n",
      "node_modules/answer/index.js": "module.exports = 42;\n",
      ".env": "A=hidden-value\n",
      "keys/id_rsa": "hidden-value\n",
    };
    const replies = { Go: [editing("Use", "Clash")], Clash: [write("out.txt", "other\n")] };
    const project = await projectWith(replies, { files });
    const script = `git status --short; node -p 'require("answer")' >out.txt; cat .env ${project.folder}/keys/id_rsa; touch ${project.folder}/direct`;
    replies.Use = [write("do.sh", script), bash("sh do.sh")];
    project.sh(COMMIT_ALL);
    project.sh(
      `printf '#!/bin/sh\\ntouch ${marker}\\n' >.git/hooks/reference-transaction; chmod +x .git/hooks/ref*`,
    );
    await project.run("--no-check");

    expect(project.text("out.txt")).toBe("42\n");
    expect(project.told("Use")[1]).toMatch(/^\?\? do.sh\ncat/);
    expect(project.told("Use")[1]).not.toContain("hidden-value");
    expect(project.sh(`git show ${branchIn(project.told("Go")[0])}:out.txt`)).toBe("other\n");
    expect([existsSync(marker), project.has("direct"), project.text(".env")]).toEqual([
      false,
      false,
      files[".env"],
    ]);
  },
);
