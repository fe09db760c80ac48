import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellQuote } from "../../config/hints.ts";
import { editsOf, importCommands, importLine } from "../../workspace/git/fast-import.ts";
import { exportBranch } from "../../workspace/snapshots/export.ts";
import type { Place } from "../extension.ts";
import type { Work } from "./worktree.ts";

export interface Branch {
  name: string;
  message: string;
}

const IMPORT_MS = 60_000;

/** Puts the work on a new branch, and says in a sentence how to get at it. */
export async function keepWork(work: Work, branch: Branch, place: Place): Promise<string> {
  const { name, message } = branch;
  if (await addToUsersRepository(work, branch, place))
    return `Its work is on the branch ${name}. See it with \`git show ${name}\`, or commit and then \`git merge ${name}\`.`;

  const { home, workspace, snapshots } = place;
  mkdirSync(join(home, "branches"), { recursive: true, mode: 0o700 });
  const folder = join(home, "branches", `${name.replaceAll("/", "-")}.git`);
  const commits = [
    { snapshot: work.base, message: "The files as they were handed over" },
    { snapshot: work.result, message },
  ];
  await exportBranch(snapshots.store, { folder, workspace, branch: name, commits });
  return `Its work is the last commit of the branch ${name}, which the user can check out with \`git clone ${shellQuote(folder)} FOLDER\`.`;
}

/**
 * One commit on top of HEAD, made with no index. Git runs in the sandbox, as the repository may hold anything.
 * False if the workspace is not the top of a repository that has a commit and takes another.
 */
async function addToUsersRepository(work: Work, branch: Branch, place: Place): Promise<boolean> {
  const commands = join(mkdtempSync(join(place.scratch, "branch-")), "commands");
  const edits = await editsOf(place.snapshots.store, work.files);
  const commit = { ref: `refs/heads/${branch.name}`, message: branch.message, parents: ["HEAD^0"], edits };
  writeFileSync(commands, importCommands(commit), { flag: "wx" });
  const { code } = await place.sandbox.run(
    `[ -e .git ] && git rev-parse --verify --quiet HEAD && ${importLine(commands)}`,
    // Not the run's signal: an interrupted run keeps its work too.
    { lifts: "nothing", signal: AbortSignal.timeout(IMPORT_MS), onOutput: () => undefined },
  );
  return code === 0;
}
