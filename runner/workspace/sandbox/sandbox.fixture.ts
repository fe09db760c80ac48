import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import type { Lift } from "../../../shared/wire/actions.ts";
import { type Files, scratchFolder, writeFiles } from "../scratch.fixture.ts";
import { openSandbox, type Sandbox } from "./sandbox.ts";

export const GIT_IDENTITY =
  "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n";

export interface Machine {
  workspace: string;
  /** A stand-in for the user's home folder. */
  user: string;
  /** The state folder. */
  home: string;
  notices: string[];
  /** Runs a script on the host, in the workspace. */
  host(script: string): string;
  open(options?: { workspace?: string; home?: string }): Promise<TestSandbox>;
}

interface TestSandbox extends Sandbox {
  scratch: string;
  sh(command: string, lifts?: Lift): Promise<{ code: number | null; output: string }>;
}

/** A workspace under /tmp, and a user whose home folder holds only decoys. */
export function newMachine(files: Files = {}, usersFiles: Files = {}): Machine {
  const [workspace, user] = [scratchFolder(files), folderOutsideTmp()];
  const home = join(user, ".local/state/gatehouse");
  writeFiles(user, { ".gitconfig": GIT_IDENTITY, ...usersFiles });
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of Object.keys(process.env).filter((key) =>
    /^(XDG_|GATEHOUSE_HOME|npm_config_)/i.test(key),
  ))
    vi.stubEnv(name, undefined);
  vi.stubEnv("HOME", user);
  const notices: string[] = [];
  return {
    workspace,
    user,
    home,
    notices,
    host(script) {
      const { status, stdout, stderr } = spawnSync("bash", ["-ec", script], {
        cwd: workspace,
        encoding: "utf8",
      });
      if (status !== 0) throw new Error(`${script}: ${stderr}`);
      return stdout.trim();
    },
    async open(options) {
      const [scratch, own] = [scratchFolder(), scratchFolder()];
      const notify = (text: string): void => void notices.push(text);
      const sandbox = await openSandbox({ wanted: true, workspace, home, scratch, own, notify, ...options });
      onTestFinished(sandbox.close);
      return { ...sandbox, scratch, sh: (command, lifts = "nothing") => capture(sandbox, command, lifts) };
    },
  };
}

async function capture(sandbox: Sandbox, command: string, lifts: Lift): ReturnType<TestSandbox["sh"]> {
  const chunks: Buffer[] = [];
  const { code } = await sandbox.run(command, {
    lifts,
    signal: new AbortController().signal,
    onOutput: (chunk) => chunks.push(chunk),
  });
  return { code, output: Buffer.concat(chunks).toString().trim() };
}

/** The sandbox replaces /tmp, so a decoy there would be out of sight even if no other wall worked. */
function folderOutsideTmp(): string {
  const folder = mkdtempSync(join(import.meta.dirname, "../../../node_modules/.test-home-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
