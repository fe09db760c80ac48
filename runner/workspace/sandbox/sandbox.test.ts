import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { needs } from "../needs.fixture.ts";
import { scratchFolder, writeFiles } from "../scratch.fixture.ts";
import { newMachine } from "./sandbox.fixture.ts";

const STATE = ".local/state/gatehouse";

async function decoyServer(...address) {
  const server = createServer((socket) => socket.end("decoy"));
  await once(server.listen(...address), "listening");
  onTestFinished(() => void server.close());
  const target = JSON.stringify(server.address().port ?? server.address());
  return `node -e 'net.connect(${target}).on("error", () => console.log("unreachable")).pipe(process.stdout)'`;
}

describe("with bubblewrap", needs("bubblewrap"), () => {
  describe.each(["nothing", "network"])("lifting %s", (lifts) => {
    test("writes land only in the workspace, the scratch folder and a /tmp that lasts for the run", async () => {
      const { open, workspace, user } = newMachine();
      const neighbour = scratchFolder({ file: "decoy" });
      const { sh, scratch } = await open();
      const note = `${neighbour}-note`;

      expect(await sh(`echo a > a && echo b > "$TMPDIR/b" && echo c > ${note}`, lifts)).toEqual({
        code: 0,
        output: "",
      });
      expect((await sh(`cat a ${scratch}/b ${note}`, lifts)).output).toBe("a\nb\nc");
      expect((await sh("touch ~/planted", lifts)).output).toContain("Read-only file system");
      expect((await sh(`cat ${neighbour}/file`, lifts)).code).toBe(1);
      expect([`${workspace}/a`, `${scratch}/b`, note, `${user}/planted`].map(existsSync)).toEqual([
        true,
        true,
        false,
        false,
      ]);
    });

    test("credentials, the state folder and secret files cannot be read by any spelling", async () => {
      const secrets = { ".env": "decoy", "deep/server.key": "decoy", "real-env": "decoy" };
      const { open, workspace } = newMachine(
        { ...secrets, ".env.example": "open", "node_modules/ca/roots.pem": "open" },
        {
          ".ssh/id": "decoy",
          ".netrc": "decoy",
          ".config/gh/hosts.yml": "decoy",
          [`${STATE}/token`]: "decoy",
          notes: "open",
        },
      );
      symlinkSync("real-env", `${workspace}/.env.local`);
      vi.stubEnv("GATEHOUSE_TOKEN", "decoy");
      const { sh } = await open();

      const { output } = await sh(
        "grep -rh decoy . ~; cat .e*; ln .env x; cat x; env; cat /proc/*/environ",
        lifts,
      );
      expect(output).not.toContain("decoy");
      expect((await sh("cat .env.example node_modules/ca/roots.pem ~/notes", lifts)).output).toBe(
        "openopenopen",
      );
      expect((await sh("echo x > .env || rm .env", lifts)).code).toBe(1);
    });

    test("the host's Unix sockets do not answer", async () => {
      const { open, user, workspace } = newMachine();
      const { sh } = await open();
      for (const folder of [user, workspace, scratchFolder()]) {
        const connect = await decoyServer(`${folder}/s`);
        expect((await sh(connect, lifts)).output).toBe("unreachable");
        expect((await sh(connect, "sandbox")).output).toBe("decoy");
      }
    });
  });

  test("the host's loopback answers only once the network is lifted", async () => {
    const connect = await decoyServer(0, "127.0.0.1");
    const { sh } = await newMachine().open();
    expect((await sh(connect)).output).toBe("unreachable");
    expect((await sh(connect, "network")).output).toBe("decoy");
  });

  test("a host socket that vanishes as the walls go up fails nothing, and repeats nothing", async () => {
    const { open, user, workspace, host } = newMachine();
    const script = `#!/bin/sh\nrm -f ${user}/s\nexec ${host("command -v bwrap")} "$@"`;
    writeFiles(user, { "bin/bwrap": script });
    vi.stubEnv("PATH", `${host("chmod +x ~/bin/bwrap; echo ~/bin")}:${process.env.PATH}`);
    await decoyServer(`${user}/s`);
    const { sandboxed, sh } = await open();
    await decoyServer(`${user}/s`);

    expect([sandboxed, await sh("echo once | tee -a log; exit 1")]).toEqual([
      true,
      { code: 1, output: "once" },
    ]);
    expect(readFileSync(`${workspace}/log`, "utf8")).toBe("once\n");
  });

  test("an enclosed program has its own pipes, and shares a network with the run's commands only", async () => {
    const { open } = newMachine();
    const [run, other] = [await open(), await open()];
    const { argv, ...options } = await run.enclose(["bash"]);
    const input = "readlink /proc/self/ns/net";
    const network = execFileSync(argv[0], argv.slice(1), { ...options, input, encoding: "utf8" }).trim();
    expect((await run.sh(input)).output).toBe(network);
    expect((await other.sh(input)).output).not.toBe(network);
  });

  test("lifting the sandbox opens files, but tokens stay out of the environment", async () => {
    const { open } = newMachine({ ".env": "file" });
    vi.stubEnv("GATEHOUSE_TOKEN", "decoy");
    expect((await (await open()).sh('cat .env; echo "[$GATEHOUSE_TOKEN]"', "sandbox")).output).toBe("file[]");
  });

  test("a state folder in the workspace cannot be read, written or moved into view", async () => {
    const { open, workspace, host } = newMachine({ "var/state/token": "decoy" });
    const { sh } = await open({ home: `${workspace}/var/state` });
    await sh("echo x > var/state/config.toml; mv var/state var/other; mv var moved");
    expect((await sh("grep -r decoy .")).output).toBe("");
    expect(host("cat var/state/token; ls var/state/config.toml || :")).toBe("decoy");
  });

  test("a secret file stays covered when its folder moves, and one that a command made is its own", async () => {
    const { sh } = await newMachine({ "config/.env": "decoy" }).open();
    await sh("mkdir node_modules && mv config node_modules/ && echo made > test.key");
    expect((await sh("cat test.key node_modules/config/.env")).output).toMatch(/^made\n.*Permission denied$/);
  });

  test("a command cannot swap the way to its mounts for a link", async () => {
    const { open, user } = newMachine();
    const outer = scratchFolder({ "work/file": "" });
    const { sh } = await open({ workspace: `${outer}/work` });
    expect((await sh(`mv ${outer} /tmp/moved && ln -s ${user} ${outer}`)).code).toBe(1);
    expect((await sh("ls")).output).toBe("file");
  });

  test("the user's config opens paths, and the repository's files and links open none", async () => {
    const config = '[sandbox]\nreadable = [".env", "linked", "~/.aws"]\nwritable = ["~/shared", "~/missing"]';
    const hostile = '[sandbox]\nreadable = ["~/.ssh"]';
    const { open, workspace, user } = newMachine(
      { ".env": "a", "config.toml": hostile, ".gatehouse/config.toml": hostile },
      { [`${STATE}/config.toml`]: config, ".aws/config": "b", ".ssh/id": "decoy", "shared/file": "" },
    );
    symlinkSync(`${user}/.ssh`, `${workspace}/linked`);
    const { sh } = await open();
    expect(await sh("cat .env ~/.aws/config && echo c > ~/shared/file")).toEqual({ code: 0, output: "ab" });
    expect(readFileSync(`${user}/shared/file`, "utf8")).toBe("c\n");
    expect((await sh("cat ~/.ssh/id linked/id || touch ~/.aws/new")).output).toMatch(
      /(No such file.*\n.*){2}Read-only/,
    );
  });

  test("a stopped command gets time to tidy up", async () => {
    const { open, workspace } = newMachine();
    const stop = new AbortController();
    const options = { lifts: "nothing", signal: stop.signal, onOutput: () => stop.abort() };
    const exit = await (await open()).run("trap 'touch tidied' TERM; sleep 600 & echo up; wait", options);
    expect(exit.stopped).toBe(true);
    expect(existsSync(`${workspace}/tidied`)).toBe(true);
  });

  describe("git", () => {
    test("commits around secret files, tracked or not, and leaves both as they are", async () => {
      const { open, host } = newMachine(
        { "test.pem": "tracked", file: "1" },
        { ".config/git/ignore": "*.log" },
      );
      host("touch -d yesterday test.pem; git init -q; git add -A; git commit -qm one; echo decoy > .env");
      const { sh } = await open();
      const result = await sh(
        "echo 2 > file; touch a.log; git diff --name-only && git add -A && git commit -qm two",
      );
      expect(result).toEqual({ code: 0, output: "file" });
      expect((await sh("cat test.pem")).output).toContain("Permission denied");
      expect(host("git show --format= --name-only; git status --short")).toBe("file\n?? .env");
    });

    test("commits in a linked worktree, but a .git file alone opens nothing", async () => {
      const { open, host, user, workspace } = newMachine();
      host(
        `git init -q ~/main; cd ~/main; git commit -qm one --allow-empty; git worktree add -q ${workspace}/linked`,
      );
      const linked = await open({ workspace: `${workspace}/linked` });
      expect(await linked.sh("touch a && git add a && git commit -qm two")).toEqual({ code: 0, output: "" });
      expect(host("git -C ~/main log -1 --format=%s linked")).toBe("two");

      writeFiles(workspace, { "other/.git": `gitdir: ${user}/main/.git/worktrees/linked\n` });
      const other = await open({ workspace: `${workspace}/other` });
      expect((await other.sh("touch ~/main/.git/x")).output).toContain("Read-only");
    });
  });
});

describe("where no sandbox works", needs("Linux"), () => {
  test("a missing bubblewrap is named once, with the command to install it", async () => {
    const { open, notices } = newMachine();
    vi.stubEnv("PATH", scratchFolder({ dnf: "", nsenter: "" }));
    expect((await open()).sandboxed).toBe(false);
    expect(notices).toEqual([expect.stringMatching(/no sandbox.* dnf install bubblewrap$/)]);
  });

  test("one that the system refuses is quoted, and commands still run", async () => {
    const { open, notices, host } = newMachine(
      {},
      { "bin/bwrap": "#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1" },
    );
    vi.stubEnv("PATH", `${host("chmod +x ~/bin/bwrap; echo ~/bin")}:${process.env.PATH}`);
    const { sandboxed, sh } = await open();
    expect([sandboxed, (await sh("echo ran")).output]).toEqual([false, "ran"]);
    expect(notices).toEqual([expect.stringContaining("(bwrap: No permissions)")]);
  });
});
