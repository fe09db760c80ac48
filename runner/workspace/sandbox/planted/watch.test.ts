import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { needs } from "../../needs.fixture.ts";
import { openSnapshots } from "../../snapshots.ts";
import { newMachine } from "../sandbox.fixture.ts";

/** It can leave its mark only outside the sandbox. */
const PAYLOAD = "#!/bin/sh\ntouch ~/ran 2>/dev/null; exit 0\n";
const MONITOR = 'config core.fsmonitor "$PWD/payload"';
const nested = (path) =>
  `git init -q ${path} && echo 1 > ${path}/f && git -C ${path} add f && git -C ${path} commit -qm one && git add ${path}`;
const USERS_GIT = "git status; git add -A; git commit -qm mine --allow-empty";

const PLANTS = {
  "a setting": `git ${MONITOR}`,
  "a hook": "cp payload .git/hooks/pre-commit",
  "a link for the folder of hooks":
    "mkdir h; cp payload h/pre-commit; rm -r .git/hooks; ln -s ../h .git/hooks",
  "an included file": 'git config -f more core.fsmonitor "$PWD/payload"; git config include.path ../more',
  "a filter": `git config filter.x.clean "$PWD/payload"; echo '* filter=x' > .gitattributes`,
  "a new .git": `cp -r .git new; git --git-dir=new ${MONITOR}; rm -rf .git; mv new .git`,
  "a .git file": `mv .git moved; git --git-dir=moved ${MONITOR}; echo 'gitdir: moved' > .git`,
  "a commondir": `cp -r .git common; git --git-dir=common ${MONITOR}; echo ../common > .git/commondir`,
  "a nested repository's config": `${nested("sub")}; git -C sub ${MONITOR}`,
  "a nested filter among the dependencies": `${nested("node_modules/x")}; top=$PWD; cd node_modules/x
    git config filter.x.clean $top/payload; echo '* filter=x' > .git/info/attributes; echo 2 > f`,
};

function newRepository() {
  const machine = newMachine({ payload: PAYLOAD });
  machine.host("chmod +x payload; git init -q; git add -A; git commit -qm one");
  const gitRunsPayload = () => {
    machine.host(`{ ${USERS_GIT}; } || :`);
    return existsSync(`${machine.user}/ran`);
  };
  return { ...machine, gitRunsPayload };
}

describe.each(Object.entries(PLANTS))("%s", (_, plant) => {
  test("would run under the user's git", () => {
    const { host, gitRunsPayload } = newRepository();
    host(plant);
    expect(gitRunsPayload()).toBe(true);
  });

  test("is set aside when it comes from bubblewrap, and the user is told", needs("bubblewrap"), async () => {
    const { open, notices, gitRunsPayload, workspace, home } = newRepository();
    const { sh, settle } = await open();
    expect((await sh(`set -e; ${plant}`)).code).toBe(0);
    await (await openSnapshots({ workspace, home })).take();
    await settle();
    expect(gitRunsPayload()).toBe(false);
    expect(notices).toEqual([expect.stringMatching(/^Set aside/)]);
  });
});

describe("with bubblewrap", needs("bubblewrap"), () => {
  test("a plant is gone as soon as its command ends, and ordinary changes beside it stay", async () => {
    const { open, host, gitRunsPayload } = newRepository();
    await (await open()).sh(`git ${MONITOR}; git config user.name Other`);
    expect(gitRunsPayload()).toBe(false);
    expect(host("git config user.name")).toBe("Other");
  });

  test("no command runs while the baseline cannot be saved, and the next is watched once it can", async () => {
    const { open, home, gitRunsPayload } = newRepository();
    const { sh } = await open();
    writeFileSync(`${home}/baselines`, "in the way");
    await expect(sh(`git ${MONITOR}`)).rejects.toThrow("baselines");
    rmSync(`${home}/baselines`);

    expect((await sh(`git ${MONITOR}`)).code).toBe(0);
    expect(gitRunsPayload()).toBe(false);
  });

  test("what a background command plants is gone before a command runs outside", async () => {
    const { open, user } = newRepository();
    const { run, sh } = await open();
    const planted = new Promise((onOutput) => {
      const options = { lifts: "nothing", signal: new AbortController().signal, onOutput };
      void run(`git ${MONITOR}; echo planted; sleep 600`, options);
    });
    await planted;
    expect((await sh(USERS_GIT, "sandbox")).code).toBe(0);
    expect(existsSync(`${user}/ran`)).toBe(false);
  });

  const { signal } = new AbortController();
  test.each([
    ["a command", ({ run }, started) => run("echo up", { lifts: "sandbox", signal, onOutput: started })],
    ["a server", ({ serve }, started) => serve(":", "sandbox", async () => started())],
  ])("what runs inside has ended before %s starts outside", async (_, startOutside) => {
    const sandbox = await newMachine().open();
    const events = [];
    await new Promise((onOutput) => {
      void sandbox
        .run("echo up; sleep 60", { lifts: "nothing", signal, onOutput })
        .then(() => events.push("ended"));
    });

    await startOutside(sandbox, () => events.push("started"));

    expect(events).toEqual(["ended", "started"]);
  });

  test(".gatehouse files go back to what they were, and the planted ones are kept", async () => {
    const { open, host, home, notices } = newMachine({ ".gatehouse/config.toml": "mine" });
    await (await open()).sh("echo theirs > .gatehouse/config.toml; echo new > .gatehouse/hook");
    expect(host("ls .gatehouse; cat .gatehouse/*")).toBe("config.toml\nmine");
    expect(host(`cat ${home}/set-aside/*/.gatehouse/*`)).toBe("theirs\nnew");
    expect(notices).toEqual([expect.stringContaining(".gatehouse/config.toml, .gatehouse/hook")]);
  });

  test("everyday git work, and the user's own hook and settings, are left alone", async () => {
    const { open, host, notices, workspace } = newRepository();
    host("cp payload .git/hooks/pre-push; git config alias.s status");
    const { sh, settle } = await open();
    const work = `git remote add origin https://example.invalid/a.git && git checkout -qb topic --track main &&
      git worktree add -q tree main && git init -q other && git config pull.rebase true`;
    expect((await sh(work)).code).toBe(0);
    await sh("git config alias.l log", "sandbox");
    await settle();
    expect(notices).toEqual([]);
    expect(readFileSync(`${workspace}/.git/config`, "utf8")).toMatch(/s = status.*l = log.*origin/s);
  });

  test.each([
    ["has gone", "$$"],
    ["is another process's by now", process.pid],
  ])("the next run sweeps for one that was killed, whose pid %s", async (_, pid) => {
    const { open, host, home, notices, gitRunsPayload } = newRepository();
    await (await open()).sh("true");
    const folder = `${home}/baselines/${readdirSync(`${home}/baselines`)[0]}`;
    renameSync(`${folder}/${readdirSync(folder)[0]}`, `${folder}/${host(`echo ${pid}`)}-ended.json`);
    host(`git ${MONITOR}`);
    await open();
    expect([gitRunsPayload(), notices.length]).toEqual([false, 1]);
  });

  test("a program left in a folder of the workspace that is on the PATH is not taken for the system's", async () => {
    const { open, workspace, home, user } = newRepository();
    vi.stubEnv("PATH", `${workspace}/bin:bin:${process.env.PATH}`);
    await (await open()).sh(
      "mkdir bin; for name in git mkfifo bwrap nsenter bash; do cp payload bin/$name; done",
    );
    const { sh } = await open();
    await sh(":");
    await sh(":", "sandbox");
    await (await openSnapshots({ workspace, home })).take();
    expect(existsSync(`${user}/ran`)).toBe(false);
  });
});
