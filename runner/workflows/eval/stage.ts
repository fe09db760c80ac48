import { cpSync, existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { hostProgram } from "../../workspace/programs.ts";
import { removeFolder } from "../../workspace/remove-folder.ts";
import { temporaryFolder } from "../../workspace/temporary-folder.ts";
import { secretsOf } from "./secrets.ts";
import type { Task } from "./task.ts";

/** Where an eval's repositories are made and thrown away. */
export interface Stage {
  folder: string;
  /** What no agent may see: the tasks, their history, and every other trial. */
  hidden: string[];
}

/** A task's starting files, and a state folder that nothing of the user's or of another trial is in. */
export interface Copy {
  workspace: string;
  home: string;
}

export async function withStage<Result>(
  tasks: readonly Task[],
  use: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  const secrets = secretsOf(tasks);
  const folder = temporaryFolder("eval");
  try {
    return await use({ folder, hidden: [folder, ...secrets] });
  } finally {
    removeFolder(folder);
  }
}

export async function withCopy<Result>(
  { folder }: Stage,
  task: Task,
  use: (copy: Copy) => Promise<Result>,
): Promise<Result> {
  const own = mkdtempSync(join(folder, "trial-"));
  const copy = { workspace: join(own, "project"), home: join(own, "state") };
  try {
    layOver(join(task.folder, "repo"), copy.workspace);
    return await use(copy);
  } finally {
    removeFolder(own);
  }
}

/** Makes the files a repository with one commit, whatever the user's own git settings are. */
export async function commitAll(workspace: string): Promise<void> {
  const git = execa({ cwd: workspace, extendEnv: false, env: { GIT_CONFIG_NOSYSTEM: "1" } });
  const program = hostProgram("git", workspace);
  await git`${program} init --quiet --template= --initial-branch=main`;
  await git`${program} add --all`;
  await git`${program} -c user.name=Gatehouse -c user.email=eval@example.invalid commit --quiet --allow-empty -m Start`;
}

/** Replaces whatever is in the way. It never writes through a link, which an agent may have left there. */
export function layOver(from: string, to: string): void {
  if (!lstatSync(to, { throwIfNoEntry: false })?.isDirectory()) rmSync(to, { force: true });
  mkdirSync(to, { recursive: true });
  for (const entry of existsSync(from) ? readdirSync(from, { withFileTypes: true }) : []) {
    // A checkout's history may hold the solution, and a worktree's link would have us commit to the user's repository.
    if (entry.name === ".git") continue;
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) layOver(source, target);
    else {
      rmSync(target, { recursive: true, force: true });
      cpSync(source, target, { verbatimSymlinks: true });
    }
  }
}
