import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { UsageError } from "../../config/errors.ts";
import { findProgram } from "../programs.ts";
import { runProgram } from "../run-program.ts";

/** A bare git repository of our own. */
export interface Repository {
  folder: string;
  git(args: string[], input?: Iterable<string | Buffer>): Promise<string>;
  gitBytes(args: string[], input?: Iterable<string | Buffer>): Promise<Buffer>;
}

/** A folder in it, with a mark for each process that uses it. */
export const USERS = "users";

const SETTINGS = [
  "core.compression=1",
  "core.quotePath=false",
  // Names that only other file systems mistake for .git are ordinary files here.
  "core.protectNTFS=false",
  "core.protectHFS=false",
].flatMap((setting) => ["-c", setting]);

export async function openRepository(folder: string, workspace: string): Promise<Repository> {
  const program = findProgram("git", workspace);
  if (program === undefined) {
    throw new UsageError(
      "Gatehouse needs git to record what a run changes, and found none on the PATH outside the workspace. Install it: https://git-scm.com/downloads",
    );
  }
  if (!existsSync(folder)) await create(program, folder);
  const gitBytes: Repository["gitBytes"] = (args, input) => git(program, folder, args, input);
  return { folder, gitBytes, git: async (args, input) => (await gitBytes(args, input)).toString() };
}

export async function hasSnapshots(repository: Repository, ids: readonly string[]): Promise<boolean> {
  const request = ids.map((id) => `${checkedId(id)}\n`);
  return !(await repository.git(["cat-file", "--batch-check"], request)).includes("missing");
}

/** An id comes from a journal, and must not reach git as an option. */
export function checkedId(id: string): string {
  if (!/^[0-9a-f]{40}$/.test(id)) throw new Error(`"${id}" is not the id of a snapshot.`);
  return id;
}

/** Built aside and moved into place, since another run may be creating it too. */
async function create(program: string, folder: string): Promise<void> {
  const draft = await mkdtemp(`${folder}-`);
  try {
    await git(program, draft, ["init", "--quiet", "--bare", "--template="]);
    await mkdir(join(draft, USERS));
    await rename(draft, folder);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(folder)) throw error;
  }
}

function git(
  program: string,
  folder: string,
  args: string[],
  input: Iterable<string | Buffer> = [],
): Promise<Buffer> {
  return runProgram(program, [...SETTINGS, ...args], {
    cwd: folder,
    // With no HOME and no other variable, git finds none of the user's config or attributes.
    env: {
      GIT_DIR: folder,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_ATTR_NOSYSTEM: "1",
      // Git 3 has other defaults, and we work out the ids of blobs ourselves.
      GIT_DEFAULT_HASH: "sha1",
      GIT_DEFAULT_REF_FORMAT: "files",
      PATH: `${dirname(program)}:/usr/bin:/bin`,
    },
    input,
  });
}
