import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OpenRun } from "../../runner/agent/open-run.ts";
import { Api } from "../../runner/client/api.ts";
import { commit } from "../../runner/workflows/chat/commands/commit.ts";
import { review } from "../../runner/workflows/chat/commands/review.ts";
import { needs } from "../../runner/workspace/needs.fixture.ts";
import { writeFiles } from "../../runner/workspace/scratch.fixture.ts";
import { calling } from "../support/chat.ts";
import { inTurn } from "../support/conversation.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject } from "../support/project.ts";

const gateway = useGateway();
const CLEAN = "No findings.";

/** A repository with one commit and a change to a.js. A scripted model gives these replies. */
async function repository(replies, options = {}) {
  const script = inTurn(replies.map((reply) => (typeof reply === "string" ? { content: reply } : reply)));
  const files = { "a.js": "one\n", "gone.js": "old\n", ".env": "A=first-hidden\n" };
  const project = await newProject(gateway, script, { files, ...options });
  const sh = (line) => execFileSync("sh", ["-c", line], { cwd: project.folder, env: project.env }).toString();
  sh("git init -q && git config user.name Test && git config user.email test@example.invalid");
  sh("git add -A && git commit -qm First && echo two >> a.js");
  return { ...project, sh, sent: () => JSON.stringify(project.model.requests.map(({ body }) => body)) };
}

test("a finding is sent back until its place exists, and secrets and writes stay out", async () => {
  const write = calling("write_file", { path: "made", content: "x" });
  const project = await repository([
    write,
    "a.js:9: high: Bad.\nnone.js:1: low: Odd.",
    "gone.js:1: low: Used.\na.js:2: high: Bad.",
  ]);
  project.sh("echo A=second-hidden > .env; echo third-hidden > new.pem; echo fresh > new.js; rm gone.js");
  expect(await project.result(["review"])).toMatchObject({
    exitCode: 1,
    outcome: "failed",
    findings: [{ file: "a.js", line: 2, severity: "high", message: "Bad." }, { file: "gone.js" }],
    files: ["a.js", "gone.js", "new.js"],
    withheld: [".env", "new.pem"],
  });
  expect(project.lastMessage().content).toMatch(/a\.js has no line 9.*none\.js is no file/s);
  expect(project.sent()).toContain("+fresh");
  expect(project.sent()).not.toContain("-hidden");
  expect(existsSync(join(project.folder, "made"))).toBe(false);
  expect((await project.gatehouse(["resume"])).stderr).toContain("There has been no run");
});

test("a range is checked against its own last commit, and is never an option or shell text", async () => {
  const project = await repository(["a.js:2: low: Odd."]);
  project.sh("git commit -qam Second && rm a.js");
  expect(await project.result(["review", "HEAD~1...HEAD"])).toMatchObject({
    exitCode: 0,
    findings: [{ line: 2 }],
  });
  for (const range of ["--output=made", "HEAD..--output=made", "$(touch made)"]) {
    const { exitCode, stderr } = await project.gatehouse(["review", "--", range]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("There is no commit")]);
  }
  expect(existsSync(join(project.folder, "made"))).toBe(false);
});

test("no program that the repository's config names is run", async () => {
  const project = await repository([CLEAN]);
  for (const key of ["core.fsmonitor", "diff.external", "diff.x.textconv", "filter.x.clean"])
    project.sh(`git config ${key} 'touch made; cat'`);
  project.sh("git config filter.x.required true; echo '* filter=x diff=x' > .gitattributes");
  expect(await project.result(["review"])).toMatchObject({ exitCode: 0, outcome: "passed" });
  expect(existsSync(join(project.folder, "made"))).toBe(false);
  project.sh("git status </dev/null 2>&1");
  expect(existsSync(join(project.folder, "made"))).toBe(true);
});

test("a submodule is named as not looked into, in a linked worktree too, and its filters are not run", async () => {
  const project = await repository([CLEAN]);
  const submodule = "git -c protocol.file.allow=always submodule -q";
  project.sh(`${submodule} add "$PWD" lib && git commit -qam Second`);
  project.sh(`git worktree add -q ~/linked && cd ~/linked && ${submodule} update --init && cd lib
    git config filter.x.clean 'touch ~/made; cat'; echo '* filter=x' > .gitattributes; echo two > a.js`);
  const cwd = join(project.env.HOME, "linked");

  expect((await project.gatehouse(["review"], { cwd })).stdout).toContain("Submodules not looked into: lib");
  expect(existsSync(join(project.env.HOME, "made"))).toBe(false);
  expect(await project.result(["review", "HEAD~1..HEAD"], { cwd })).toMatchObject({ submodules: ["lib"] });
  expect(await project.result(["review", "HEAD..HEAD"], { cwd })).toMatchObject({ submodules: [] });
});

test("a diff larger than the window is reviewed whole, in parts", async () => {
  const project = await repository([CLEAN], { model: { context_window: 8000 } });
  project.sh("seq -f 'the line that has the number %g' 800 > big.js");
  const { exitCode, run_ids } = await project.result(["review"]);
  expect([exitCode, run_ids.length > 1]).toEqual([0, true]);
  expect(new Set(project.sent().match(/has the number \d+/g)).size).toBe(800);
});

test("a model that never names a place does not pass the change", async () => {
  const project = await repository(["Something is wrong."]);
  expect(await project.result(["review"])).toMatchObject({ exitCode: 4, outcome: "incomplete" });
});

/** Runs a slash command on a real run. `decide` stands for the user at the question. */
async function slash(command, { folder, home, model, agent }, decide) {
  const stint = {
    api: new Api({ url: gateway.url, token: agent.secret }),
    home,
    workspace: folder,
    settings: { model: model.id, window: 32_000, vision: false, checks: [], no_check: true, sandbox: true },
    approver: () => ({ seconds: 0 }),
    signal: new AbortController().signal,
    observe: () => undefined,
    chat: { autoCheck: false },
  };
  const run = await OpenRun.start("", stint);
  const said = [];
  const screen = {
    say: (text) => said.push(text),
    sayDiff: (diff) => said.push(diff),
    questions: { choose: async (_, choices) => decide(choices) },
  };
  await command
    .run("", { screen, session: { stint, work: (work) => run.work(stint, work) } })
    .finally(() => run.close());
  return said;
}

test("/commit takes what was shown, under the draft as written, and nothing that changed since", async () => {
  const message = `Add "two" and it's $(touch made)`;
  const project = await repository([message]);
  project.sh("echo B=1 > .env; git add .env; git rm -q gone.js; echo star > '*'");
  await slash(commit, project, ([, cancel]) => cancel);
  const late = ([yes]) => {
    writeFiles(project.folder, { "a.js": "unseen\n" });
    return yes;
  };
  await expect(slash(commit, project, late)).rejects.toThrow("changed after you saw them");
  expect(project.sh("git log --format=%s")).toBe("First\n");

  expect((await slash(commit, project, ([yes]) => yes)).at(-1)).toBe("Committed.");
  expect(project.sh("git show --format=%s --name-only")).toBe(`${message}\n\n*\na.js\ngone.js\n`);
});

test("/commit adds and removes files whose names are not UTF-8", needs("Linux"), async () => {
  const project = await repository(["Rename"]);
  project.sh(
    String.raw`echo old > "$(printf 'old\351')" && git add -A && git commit -qm Second && git rm -q old*`,
  );
  project.sh(String.raw`echo new > "$(printf "it's *\351")"`);

  expect((await slash(commit, project, ([yes]) => yes)).at(-1)).toBe("Committed.");
  expect(project.sh("git status --porcelain")).toBe("");
});

test("/review shows the findings while the chat's run is open, and that run pays for it", async () => {
  const project = await repository(["a.js:2: high: Bad."]);
  const said = await slash(review, project, ([leave]) => leave);
  expect(said).toEqual([expect.stringContaining("a.js:2: high: Bad.\n1 finding in 1 changed file.")]);

  const [opened] = await project.agent.ledger({ kind: "run" });
  const [call] = await project.agent.ledger({ kind: "model_call" });
  expect(call.run_id).not.toBe(opened.run_id);
  expect((await project.agent.ok(`GET /v1/runs/${opened.run_id}`)).cost_usd).toBe(call.cost_usd);
});
