import { execFileSync } from "node:child_process";
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Journal } from "../../runner/journal/journal.ts";
import { needs } from "../../runner/workspace/needs.fixture.ts";
import { scratchFolder, writeFiles } from "../../runner/workspace/scratch.fixture.ts";
import { calling } from "../support/chat.ts";
import { inTurn } from "../support/conversation.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject, RUNS_UNASKED } from "../support/project.ts";

const gateway = useGateway();
const DIE_AFTER = new URL("../support/die-after.js", import.meta.url).href;
const DONE = { content: "Done." };
const AUTHOR = "-c user.name=Test -c user.email=test@example.invalid";
const bash = (command) => calling("bash", { command });
const write = (path, content) => calling("write_file", { path, content });

/** A scripted model gives these replies. `undo` has no gateway to talk to. */
async function projectWith(files, replies) {
  const project = await newProject(gateway, inTurn(replies), { files, token: RUNS_UNASKED });
  const noGateway = { env: { GATEHOUSE_URL: undefined, GATEHOUSE_TOKEN: undefined } };
  return {
    ...project,
    run: () => project.result(["run", "Go", "--yes"], project.asApprover),
    say: (message) => project.result(["resume", "--yes", "--message", message], project.asApprover),
    undo: (...flags) => project.result(["undo", ...flags], noGateway),
    write: (more) => writeFiles(project.folder, more),
    texts: () => Object.fromEntries(contentsOf(project.folder).map(({ path, content }) => [path, content])),
    git: (line) => execFileSync("sh", ["-c", line], { cwd: project.folder, env: project.env }).toString(),
  };
}

function contentsOf(folder, prefix = "") {
  return readdirSync(join(folder, prefix)).flatMap((name) => {
    const [path, absolute] = [prefix + name, join(folder, prefix, name)];
    const stats = lstatSync(absolute);
    if (name === ".git") return [];
    if (stats.isDirectory()) return [{ path, content: "(folder)" }, ...contentsOf(folder, `${path}/`)];
    const content = stats.isFile() ? readFileSync(absolute, "latin1") : `-> ${readlinkSync(absolute)}`;
    return { path, content, mode: stats.mode };
  });
}

test("only the run's changes go, git is left alone, the model is told, and a redo brings them back", async () => {
  const shell =
    "rm private link; mv tool a/tool; rm -r dir; echo x > dir; rm flat; mkdir -p flat/b; echo x | tee flat/b/c empty/d; chmod +x crlf; echo x >> wip";
  const files = {
    crlf: "a\r\n\xe9",
    private: "p",
    tool: "#!",
    "dir/f": "f",
    flat: "f",
    "a/keep": "k",
    wip: "1",
  };
  const project = await projectWith(files, [
    write("crlf", "new"),
    write("new/deep/file", ""),
    bash(shell),
    DONE,
  ]);
  chmodSync(join(project.folder, "private"), 0o600);
  chmodSync(join(project.folder, "tool"), 0o755);
  symlinkSync("nowhere", join(project.folder, "link"));
  mkdirSync(join(project.folder, "empty"));
  project.git(
    `git init -q && git add . && git ${AUTHOR} commit -qm First && echo 2 >> wip && git ${AUTHOR} stash -q`,
  );
  project.git("mkdir -p empty; echo staged >> wip; git add wip; echo unstaged >> wip; echo mine > untracked");
  const gitFolder = contentsOf(join(project.folder, ".git"));
  const before = contentsOf(project.folder);
  await project.run();
  const after = contentsOf(project.folder);

  const plan = await project.undo("--dry-run");
  expect(plan.files.map(({ path }) => path).join(" ")).toBe(
    "a/tool crlf dir dir/f empty/d flat flat/b/c link new/deep/file private tool wip",
  );
  expect(contentsOf(project.folder)).toEqual(after);
  expect(await project.undo()).toMatchObject({ exitCode: 0, outcome: "done", files: plan.files });
  expect(contentsOf(project.folder)).toEqual(before);
  expect(contentsOf(join(project.folder, ".git"))).toEqual(gitFolder);
  expect(await project.gatehouse(["undo"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--redo"),
  });

  await project.say("Again");
  expect(JSON.stringify(project.model.requests.at(-1).body.messages)).toMatch(
    /The user undid your changes.*crlf.*Again/,
  );
  expect(await project.undo("--redo")).toMatchObject({ exitCode: 0 });
  expect(contentsOf(project.folder)).toEqual(after);
});

test("a later change stops it; --keep spares that file, and what --force overwrites comes back", async () => {
  const project = await projectWith({ a: "0", b: "0" }, [bash("printf 1 | tee a b c"), DONE]);
  await project.run();
  project.write({ a: "mine", other: "mine" });
  const mine = project.texts();

  expect(await project.undo()).toMatchObject({
    exitCode: 1,
    outcome: "refused",
    conflicts: [{ path: "a", reason: "changed" }],
  });
  expect(project.texts()).toEqual(mine);
  await project.undo("--force");
  expect(project.texts()).toEqual({ a: "0", b: "0", other: "mine" });
  await project.undo("--redo");
  expect(project.texts()).toEqual(mine);
  await project.undo("--keep");
  expect(project.texts()).toEqual({ a: "mine", b: "0", other: "mine" });
});

test("turns go one by one, and what the user did between them stays", async () => {
  const replies = [bash("printf 1 | tee a b"), DONE, bash("printf 2 | tee -a a b"), DONE];
  const project = await projectWith({ a: "0", b: "0", c: "0" }, replies);
  await project.run();
  project.write({ b: "mine", c: "mine" });
  await project.say("More");

  expect(await project.undo()).toMatchObject({ outcome: "refused", conflicts: [{ path: "b" }] });
  expect(await project.undo("--last-turn")).toMatchObject({ outcome: "done", turns: [2] });
  expect(project.texts()).toEqual({ a: "1", b: "mine", c: "mine" });
  expect(await project.undo("--last-turn", "--keep")).toMatchObject({ turns: [1] });
  expect(project.texts()).toEqual({ a: "0", b: "mine", c: "mine" });
});

test("what the user saves during a run that uses only the file tools stays", async () => {
  const meanwhile = () => {
    project.write({ b: "mine" });
    return DONE;
  };
  const project = await projectWith({ a: "0", b: "0" }, [write("a", "1"), meanwhile]);
  await project.run();
  await project.undo();
  expect(project.texts()).toEqual({ a: "0", b: "mine" });
});

test.each([false, true])(
  "of a killed run, only what a file tool wrote is surely its own (resumed: %s)",
  async (resumes) => {
    const project = await projectWith({ a: "0", b: "0", c: "0" }, [
      write("a", "1"),
      bash("printf 1 > b"),
      bash("true"),
      DONE,
    ]);
    const env = { ...project.asApprover.env, NODE_OPTIONS: `--import=${DIE_AFTER}`, DIE_AFTER: "10" };
    expect(await project.gatehouse(["run", "Go", "--yes"], { env })).toMatchObject({ signal: "SIGKILL" });
    project.write({ c: "mine" });
    if (resumes) await project.result(["resume", "--yes"], project.asApprover);

    const { stdout, exitCode } = await project.gatehouse(["undo"]);
    expect(stdout).toMatch(/was killed.*b \(may be your own change\).*c \(may be your own change\)/s);
    expect(exitCode).toBe(1);
    await project.undo("--keep");
    expect(project.texts()).toEqual({ a: "0", b: "1", c: "mine" });
  },
);

test("ignored files that a tool wrote are restored, none is deleted for coming into view, and the rest is named", async () => {
  const ignored = { edited: "0", shelled: "0", untouched: "0", revealed: "0", "out/old": "0" };
  const files = { ".gitignore": "edited\nshelled\nuntouched\nrevealed\nout\n", ...ignored };
  const shell = `printf 1 > shelled; grep -v revealed .gitignore > x; mv x .gitignore; git ${AUTHOR} commit -q --allow-empty -m Mine`;
  const project = await projectWith(files, [write("edited", "1"), write("out/new", "1"), bash(shell), DONE]);
  project.git(`git init -q && git ${AUTHOR} commit -q --allow-empty -m Earlier`);
  await project.run();

  const { not_restored } = await project.undo();

  expect(project.texts()).toEqual({ ...files, shelled: "1", out: "(folder)" });
  expect(not_restored).toMatchObject({
    ignored: ["out", "shelled"],
    commits: [expect.stringMatching(/^\w{7} commit: Mine$/)],
  });
});

test("an ignored file whose name is not UTF-8 is named only if it changed", needs("Linux"), async () => {
  const project = await projectWith({ ".gitignore": "*.log\n" }, [bash("printf 1 > */shelled*"), DONE]);
  project.git(`e=$(printf '\\351'); mkdir caf$e; touch caf$e/shelled$e.log caf$e/untouched$e.log`);
  await project.run();

  expect((await project.undo()).not_restored.ignored).toEqual(["caf\ufffd/shelled\ufffd.log"]);
});

test("it writes through no link, and finishes once the way is clear", async () => {
  const project = await projectWith({ "dir/a": "0", b: "0" }, [bash("rm -r dir; printf 1 > b"), DONE]);
  await project.run();
  const outside = scratchFolder({ b: "theirs" });
  symlinkSync(outside, join(project.folder, "dir"));
  rmSync(join(project.folder, "b"));
  symlinkSync(join(outside, "b"), join(project.folder, "b"));

  expect(await project.undo("--force")).toMatchObject({
    exitCode: 1,
    outcome: "partial",
    failures: [{ path: "dir/a" }],
  });
  expect(contentsOf(outside)).toMatchObject([{ path: "b", content: "theirs" }]);
  rmSync(join(project.folder, "dir"));
  await project.undo();
  expect(project.texts()).toEqual({ dir: "(folder)", "dir/a": "0", b: "0" });
});

test("a run that another process has is refused", async () => {
  const project = await projectWith({}, [write("a", "1"), DONE]);
  const journal = Journal.open(project.home, (await project.run()).run_id, () => undefined);
  expect(await project.gatehouse(["undo"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Another process"),
  });
  journal.close();
});

test("a run whose snapshots are gone cannot be undone, and resumes from where it is", async () => {
  const project = await projectWith({}, [write("a", "1"), DONE, write("b", "2"), DONE]);
  await project.run();
  rmSync(join(project.home, "snapshots"), { recursive: true });
  const saysPruned = expect.stringContaining("have been pruned");

  expect(await project.gatehouse(["undo"])).toMatchObject({ exitCode: 2, stderr: saysPruned });
  expect(await project.say("More")).toMatchObject({ stderr: saysPruned, steps: 4, changed_files: ["b"] });
  expect(await project.undo()).toMatchObject({ outcome: "done", was_pruned: true });
  expect(project.texts()).toEqual({ a: "1" });
});

test("an ignored file that the run moved is not deleted as if the run had made it", async () => {
  const files = { ".gitignore": "*.db\n", "notes.db": "only copy", old: "tracked" };
  const project = await projectWith(files, [bash("mv notes.db notes.bak; mv old new; echo x > made"), DONE]);
  await project.run();

  expect(await project.undo()).toMatchObject({
    outcome: "refused",
    conflicts: [{ path: "notes.bak", reason: "moved_in" }],
  });
  await project.undo("--keep");
  expect(project.texts()).toEqual({ ".gitignore": "*.db\n", "notes.bak": "only copy", old: "tracked" });
});
