import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { scratchFolder } from "../../workspace/scratch.fixture.ts";
import { secretsOf } from "./secrets.ts";
import { commitAll, withCopy, withStage } from "./stage.ts";
import { loadTasks } from "./task.ts";

const TASK = 'prompt = "Go"\n[probe]\ncommand = "true"';
const git = async (cwd, ...args) => (await execa("git", args, { cwd })).stdout;

async function worktreeOf(files, path) {
  const main = scratchFolder(files);
  await commitAll(main);
  await git(main, "worktree", "add", "--detach", path);
  return main;
}

test("a task made from a worktree starts a fresh repository, and leaves the user's alone", async () => {
  const folder = scratchFolder({ "task.toml": TASK });
  const repo = join(folder, "repo");
  const main = await worktreeOf({ a: "old" }, repo);
  const [task] = loadTasks(folder);
  const commits = (cwd) => git(cwd, "rev-list", "--count", "HEAD");
  const staged = await withStage([task], (stage) =>
    withCopy(stage, task, ({ workspace }) => commitAll(workspace).then(() => commits(workspace))),
  );
  expect([staged, await commits(repo)]).toEqual(["1", "1"]);
  expect(secretsOf([task])).toContain(join(main, ".git"));

  rmSync(join(repo, ".git"));
  expect(loadTasks(folder)[0].fingerprint).toBe(task.fingerprint);
});

test("what lies behind a link in a task is no part of its fingerprint", () => {
  const folder = scratchFolder({ "task.toml": TASK, "repo/a": "" });
  const [{ fingerprint }] = loadTasks(folder);
  symlinkSync(scratchFolder({ b: "" }), join(folder, "repo/linked"));
  expect(loadTasks(folder)[0].fingerprint).toBe(fingerprint);
});

test("the tasks that were not picked, a linked probe and a worktree's history are secret too", async () => {
  const files = { "a/task.toml": TASK, "a/repo/x": "", "b/task.toml": TASK, "b/repo/x": "", "notes/x": "" };
  const [tasks, probe] = [scratchFolder(), scratchFolder()];
  const main = await worktreeOf(files, tasks);
  symlinkSync(probe, join(tasks, "a/probe"));
  expect(secretsOf(loadTasks(tasks, ["a"]))).toEqual([
    join(tasks, "a"),
    join(tasks, "b"),
    probe,
    join(main, ".git"),
  ]);
});
