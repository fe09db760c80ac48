import { execa } from "execa";
import { firstLine } from "../../../shared/first-line.ts";
import { UsageError } from "../../config/errors.ts";
import { commandEnvironment, GIT_SETTING } from "../environment.ts";
import { hostProgram, trustedPath } from "../programs.ts";
import { runProgram } from "../run-program.ts";
import type { Repository } from "../snapshots/repository.ts";

/** Runs git and gives what it printed. Exit codes above `allowed` throw a UsageError with git's complaint. */
export type Git = (args: string[], allowed?: number, input?: string) => Promise<string>;

const NO_PROGRAMS = ["core.fsmonitor=false", "core.hooksPath=/dev/null", "core.quotePath=false"];

/** `git diff` starts programs of the config's choosing unless it has these. */
export const INERT_DIFF = [
  "--no-ext-diff",
  "--no-textconv",
  "--ignore-submodules=dirty",
  "--submodule=short",
];

/** For reading the user's repository on the host. It starts no hook, monitor, filter or fetch that the config names. */
export async function inertGit(workspace: string): Promise<Git> {
  const git = gitWith(NO_PROGRAMS, workspace);
  if ((await git(["rev-parse", "--is-inside-work-tree"])).trim() !== "true")
    throw new UsageError(`${workspace} is not in a git working tree.`);
  const keys = await git(["config", "--null", "--name-only", "--get-regexp", "^filter\\."], 1);
  if (keys.includes("="))
    throw new UsageError(
      'A filter in this git config has "=" in its name, so it cannot be turned off. Remove it.',
    );
  const emptied = keys.split("\0").flatMap((key) => (key ? `${key}=` : []));
  return gitWith([...NO_PROGRAMS, ...emptied], workspace);
}

/** The user's repository, for reading its objects as those of a store are read. Plumbing applies no filter. */
export function inertObjects(workspace: string): Repository {
  const settings = NO_PROGRAMS.flatMap((setting) => ["-c", setting]);
  const [program, env] = [hostProgram("git", workspace), environmentFor(workspace)];
  const gitBytes: Repository["gitBytes"] = (args, input) =>
    runProgram(program, [...settings, ...args], { cwd: workspace, env, input });
  return {
    folder: workspace,
    gitBytes,
    git: async (args, input) => (await gitBytes(args, input)).toString(),
  };
}

function environmentFor(workspace: string): NodeJS.ProcessEnv {
  return {
    ...commandEnvironment(process.env),
    // A CI job may trust its checkout this way. Our own settings come after them, and win.
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => GIT_SETTING.test(name))),
    PATH: trustedPath(workspace),
    // Some of its complaints are known by their words.
    LC_ALL: "C",
    // A partial clone fetches what it lacks, through a program that its config may name.
    GIT_ALLOW_PROTOCOL: "none",
  };
}

function gitWith(settings: string[], workspace: string): Git {
  const [program, env] = [hostProgram("git", workspace), environmentFor(workspace)];
  return async (args, allowed = 0, input = "") => {
    const { exitCode, stdout, stderr, shortMessage } = await execa(
      program,
      [...settings.flatMap((setting) => ["-c", setting]), ...args],
      { cwd: workspace, env, extendEnv: false, input, reject: false, stripFinalNewline: false },
    );
    if (exitCode !== undefined && exitCode <= allowed) return stdout;
    throw new UsageError(`git cannot read ${workspace}: ${complaintIn(stderr ?? "") || shortMessage}`);
  };
}

function complaintIn(stderr: string): string {
  const complaint = firstLine(stderr.trim());
  const remedy = /^\t(git config --global --add safe\.directory .+)$/m.exec(stderr)?.[1];
  return remedy ? `${complaint}. If you trust its owner: ${remedy}` : complaint;
}
