import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { SAMPLE_CHECK, SAMPLE_SOLUTION } from "../../runner/workflows/demo/sample.ts";
import { inOrder } from "../../runner/workflows/demo/scripted-model.ts";
import { needs } from "../../runner/workspace/needs.fixture.ts";
import { hostProgram } from "../../runner/workspace/programs.ts";
import { GIT_IDENTITY } from "../../runner/workspace/sandbox/sandbox.fixture.ts";
import { scratchFolder, writeFiles } from "../../runner/workspace/scratch.fixture.ts";
import { calling } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject } from "../support/project.ts";
import { startStandIn } from "../support/stand-in.ts";

const gateway = useGateway();
const bash = (command, more) => calling("bash", { command, ...more });

/** A scripted model that makes these calls, and a user who says yes to every question. */
async function scripted(calls, files) {
  const project = await newProject(gateway, inOrder(...calls, { content: "Done." }), { files });
  writeFiles(project.env.HOME, { ".gitconfig": GIT_IDENTITY });
  return {
    ...project,
    host: (script) =>
      execFileSync("bash", ["-ec", script], {
        cwd: project.folder,
        env: project.env,
        encoding: "utf8",
      }).trim(),
    async run({ env, ...more } = {}) {
      const options = { ...more, env: { ...project.asApprover.env, ...env } };
      const result = await project.result(["run", "Go", "--no-check", "--yes"], options);
      const { messages } = project.model.requests.at(-1).body;
      const { data } = await project.agent.ok("GET /v1/approvals");
      return {
        ...result,
        results: messages.filter(({ role }) => role === "tool").map(({ content }) => content),
        asked: data.map(({ arguments: args, lifts }) => [args.command ?? args.path, lifts]),
      };
    },
  };
}

/** An npm registry with one package. */
async function startRegistry() {
  const source = scratchFolder({
    "package/package.json": '{"name": "pad", "version": "1.0.0"}',
    "package/index.js": 'console.log("padded");',
  });
  const tarball = execFileSync("tar", ["-cz", "package"], { cwd: source });
  const { url, answers } = await startStandIn({ "/pad.tgz": (_, response) => response.end(tarball) });
  const version = { name: "pad", version: "1.0.0", dist: { tarball: `${url}/pad.tgz` } };
  answers["/pad"] = { name: "pad", "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": version } };
  return url;
}

describe("with bubblewrap", needs("bubblewrap"), () => {
  test("a fix-and-test run asks nothing", async () => {
    const project = await newProject(gateway, SAMPLE_SOLUTION, { sample: true });

    const result = await project.result(["run", "Fix it", "--check", SAMPLE_CHECK]);

    expect(result).toMatchObject({ exitCode: 0, outcome: "success", changed_files: ["src/split.js"] });
    expect((await project.agent.ok("GET /v1/approvals")).data).toEqual([]);
  });

  test("an install fails with advice, and then asks once, for the network", async () => {
    const install = "npm install pad";
    const calls = [bash(install), bash(install, { network: true }), bash("node -r pad -e ''")];
    const project = await scripted(calls, { "package.json": "{}" });
    writeFiles(project.env.HOME, { ".npmrc": `registry=${await startRegistry()}\naudit=false\n` });

    const { results, asked } = await project.run();

    expect(results[0]).toContain('"network": true');
    expect(results[2]).toBe("padded");
    expect(asked).toEqual([[install, "network"]]);
  });

  test("a commit asks nothing, and a push asks once and keeps its upstream", async () => {
    const push = "git push -u origin topic";
    const commit = "git checkout -b topic && git add -A && git commit -m Add";
    const project = await scripted([bash(commit), bash(push), bash("git status -sb")], { file: "" });
    const remote = scratchFolder();
    project.host(`git init -q --bare ${remote}; git init -q; git remote add origin ${remote}`);

    const { results, asked, stderr } = await project.run();

    expect(project.host(`git -C ${remote} log --format=%s topic`)).toBe("Add");
    expect(results[2]).toBe("## topic...origin/topic");
    expect(asked).toEqual([[push, "sandbox"]]);
    expect(stderr).not.toContain("Set aside");
  });

  test("a background server answers later commands, and ends with the run", async () => {
    const files = {
      "serve.js": 'require("http").createServer((_, res) => res.end("hello")).listen(8123, "127.0.0.1");',
      "get.js": `const get = () => fetch("http://127.0.0.1:8123").then((res) => res.text(), get);
        get().then(console.log);`,
    };
    const calls = [
      bash("flock lock node serve.js", { background: true }),
      bash("node get.js; flock -n lock true"),
    ];
    const project = await scripted(calls, files);

    const { results, asked } = await project.run();

    expect([results[1], asked]).toEqual(["hello\n[Exit code 1]", []]);
    expect(project.host("flock -w 10 lock echo free")).toBe("free");
  });

  test("a script finds no token in the state folder or in any environment, and cannot reach the gateway", async () => {
    const project = await scripted([bash("sh look.sh")]);
    writeFiles(project.home, { token: "decoy" });
    writeFiles(project.folder, {
      "look.sh": `{ cat ${project.home}/token; env; cat /proc/*/environ; } > seen
        node -e 'fetch("${gateway.url}").catch((error) => console.log(error.cause.code))'`,
    });

    const { results } = await project.run({ env: { SOME_API_KEY: "decoy" } });

    const seen = readFileSync(`${project.folder}/seen`, "utf8");
    expect(seen).toContain("PATH=");
    expect(seen).not.toMatch(/decoy|gth_/);
    expect(results[0]).toMatch(/token: No such file.*ECONNREFUSED/s);
  });

  test("a planted hook is set aside, and one that the user approved stays", async () => {
    const hook = ".git/hooks/pre-push";
    const calls = [bash("sh plant.sh"), calling("write_file", { path: hook, content: "" }), bash("sh -c :")];
    const project = await scripted(calls, { "plant.sh": "touch .git/hooks/pre-commit" });
    project.host("git init -q --template=; mkdir .git/hooks");

    const { stderr, asked } = await project.run();

    expect(stderr).toMatch(/Set aside.*\.git\/hooks\/pre-commit/);
    expect(asked.map(([path]) => path)).toEqual([hook]);
    expect(project.host("ls .git/hooks")).toBe("pre-push");
  });
});

test("a link out of the workspace is judged as what it leads to", async () => {
  const outside = scratchFolder({ file: "decoy" });
  const project = await scripted(["link", `${outside}/file`].map((path) => calling("read_file", { path })));
  symlinkSync(`${outside}/file`, `${project.folder}/link`);

  const { results, asked } = await project.run();

  expect(results[0]).toBe(
    `link leads through a link to ${outside}/file. Call the tool again with that path.`,
  );
  expect(asked.map(([path]) => path)).toEqual([`${outside}/file`]);
});

test("a secret is masked before the model or the journal has it", async () => {
  const calls = [
    calling("read_file", { path: "app.ini" }),
    calling("search", { pattern: "key" }),
    bash("cat app.ini"),
  ];
  const project = await scripted(calls, { "app.ini": `key = sk-${"decoy".repeat(5)}\n` });

  const { results, run_id } = await project.run();

  expect(results).toEqual(calls.map(() => expect.stringContaining("key = [masked]")));
  expect(readFileSync(`${project.home}/runs/${run_id}/journal.jsonl`, "utf8")).not.toContain("decoy");
});

test("with no bubblewrap the user is told once, and commands ask", needs("Linux"), async () => {
  const project = await scripted([bash("bash a.sh"), bash("bash b.sh")], { "a.sh": "> a", "b.sh": "> b" });
  const bin = scratchFolder();
  for (const name of ["node", "git", "bash", "nsenter"])
    symlinkSync(hostProgram(name, project.folder), `${bin}/${name}`);

  // execa puts the folder of its Node on the PATH.
  const { stderr, asked } = await project.run({ env: { PATH: bin }, nodePath: `${bin}/node` });

  expect(stderr.match(/There is no sandbox.*install bubblewrap/g)).toHaveLength(1);
  expect(asked).toHaveLength(2);
  expect(existsSync(`${project.folder}/b`)).toBe(true);
});
