import { homedir } from "node:os";
import { describe, expect, test, vi } from "vitest";
import { needs } from "../needs.fixture.ts";
import { fillGoCache, GO_PROJECT } from "./go-cache.fixture.ts";
import { newMachine } from "./sandbox.fixture.ts";

/** Version managers keep the toolchains in the real home folder, which these tests replace. */
const MANAGERS = {
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? `${homedir()}/.rustup`,
  PYENV_ROOT: process.env.PYENV_ROOT ?? `${homedir()}/.pyenv`,
  PYTHONUSERBASE: process.env.PYTHONUSERBASE ?? `${homedir()}/.local`,
};

const PROJECTS = [
  {
    command: "npm test",
    passed: "pass 1",
    files: {
      "package.json": '{"scripts": {"test": "node --test"}}',
      "a.test.js": 'require("node:test")("a", () => {});',
    },
  },
  {
    command: "pytest",
    passed: "1 passed",
    files: { "test_a.py": "def test_a(tmp_path):\n    (tmp_path / 'a').touch()\n" },
  },
  {
    command: "go test",
    passed: "PASS",
    files: GO_PROJECT,
    prepare: async ({ sh }) => fillGoCache((await sh("go env GOCACHE")).output),
  },
  {
    command: "cargo test",
    passed: "1 passed",
    files: {
      "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": "#[test]\nfn a() {}\n",
    },
  },
];

describe("with bubblewrap", needs("bubblewrap"), () => {
  for (const { command, passed, files, prepare } of PROJECTS) {
    // Go may have to compile its standard library first.
    const options = { ...needs(command.split(" ")[0]), timeout: 240_000 };
    test(`${command} passes`, options, async () => {
      const { open } = newMachine(files);
      for (const [name, value] of Object.entries(MANAGERS)) vi.stubEnv(name, value);
      const sandbox = await open();
      await prepare?.(sandbox);
      expect(await sandbox.sh(command)).toEqual({ code: 0, output: expect.stringContaining(passed) });
    });
  }

  test("npm has the user's settings, less the credentials", async () => {
    const npmrc = "registry=http://127.0.0.1:1/\n//127.0.0.1:1/:_authToken=decoy\n";
    const { sh } = await newMachine({}, { ".npmrc": npmrc }).open();
    expect((await sh('cat "$npm_config_userconfig"')).output).toBe("registry=http://127.0.0.1:1/");
  });
});
