import { execFileSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { needs } from "../needs.fixture.ts";
import { hostProgram } from "../programs.ts";
import { scratchFolder, writeFiles } from "../scratch.fixture.ts";
import { openSnapshots } from "../snapshots.ts";
import { readGitDiff } from "./diff.ts";

afterEach(() => vi.unstubAllEnvs());

/** A repository in which a file and a secret file have changed since its one commit. */
function changedRepository() {
  const root = scratchFolder({ "src/a.txt": "old\n", "src/.env": "COLOUR=old\n" });
  const script =
    "git init -q && git add -A && git -c user.name=T -c user.email=t@example.invalid commit -qm One";
  execFileSync("sh", ["-c", script], { cwd: root, env: { PATH: process.env.PATH } });
  writeFiles(root, { "src/a.txt": "new\n", "src/.env": "COLOUR=mauve\n" });
  return root;
}

test.each([
  ["an editor", () => ({ GIT_LITERAL_PATHSPECS: "1" })],
  ["a hook", (root) => ({ GIT_DIR: join(root, ".git"), GIT_INDEX_FILE: ".git/index" })],
])(
  "the variables that %s sets change nothing in a diff, and bring no secret file into it",
  async (_, variablesOf) => {
    const root = changedRepository();
    for (const [name, value] of Object.entries(variablesOf(root))) vi.stubEnv(name, value);

    const { paths, withheld, patch } = await readGitDiff(join(root, "src"));

    expect({ paths, withheld }).toEqual({ paths: ["a.txt"], withheld: [".env"] });
    expect(patch).not.toContain("mauve");
  },
);

test("a new file whose name is not UTF-8 is in the diff", needs("Linux"), async () => {
  const root = changedRepository();
  writeFileSync(Buffer.concat([Buffer.from(root), Buffer.from("/src/caf\xe9", "latin1")]), "menu\n");

  expect((await readGitDiff(root)).patch).toContain("+++ b/src/caf\ufffd\n@@ -0,0 +1,1 @@\n+menu\n");
});

test("another user's repository is refused with git's own remedy, and read once the environment trusts it", async () => {
  const root = changedRepository();
  vi.stubEnv("HOME", scratchFolder());
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  vi.stubEnv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
  await expect(readGitDiff(root)).rejects.toThrow(`--add safe.directory ${root}`);

  vi.stubEnv("GIT_CONFIG_COUNT", "1");
  vi.stubEnv("GIT_CONFIG_KEY_0", "safe.directory");
  vi.stubEnv("GIT_CONFIG_VALUE_0", root);

  expect((await readGitDiff(root)).paths).toEqual(["src/a.txt"]);
});

test("snapshots work with a git that makes SHA-256 repositories by default, as git 3 does", async () => {
  const [workspace, home, bin] = [scratchFolder({ "a.txt": "one" }), scratchFolder(), scratchFolder()];
  const wrapper = `#!/bin/sh\nGIT_DEFAULT_HASH=\${GIT_DEFAULT_HASH:-sha256} exec '${hostProgram("git", workspace)}' "$@"\n`;
  writeFileSync(join(bin, "git"), wrapper, { mode: 0o755 });
  vi.stubEnv("PATH", bin + delimiter + process.env.PATH);
  const snapshots = await openSnapshots({ workspace, home });

  const { id } = await snapshots.take();

  expect((await snapshots.read(id, ["a.txt"])).get("a.txt").toString()).toBe("one");
});

test("a link named .gitmodules, which git refuses to store, is left out and costs no snapshot", async () => {
  const workspace = scratchFolder({ "a.txt": "one" });
  symlinkSync("a.txt", join(workspace, ".GitModules"));
  const snapshots = await openSnapshots({ workspace, home: scratchFolder() });

  const { id, omitted } = await snapshots.take();

  expect((await snapshots.view(id)).paths).toEqual(["a.txt"]);
  expect(omitted).toContain(".GitModules");
});
