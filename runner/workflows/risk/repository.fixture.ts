import { execFileSync } from "node:child_process";
import { type Files, scratchFolder, writeFiles } from "../../workspace/scratch.fixture.ts";

const START = Date.UTC(2001, 0, 1) / 1000;

/** Or each commit starts another git, to see whether any is due. */
const NO_UPKEEP = ["-c", "maintenance.auto=false"];

export interface TestRepository {
  root: string;
  git(...args: string[]): string;
  /** Writes the files and commits all that there is, on this day of the repository's life. */
  commit(day: number, subject: string, files?: Files): void;
  /** Commits a new version of each path, of the same length. */
  edit(day: number, subject: string, ...paths: string[]): void;
}

export function newRepository(): TestRepository {
  const root = scratchFolder();
  let [today, version] = [0, 0];

  function git(...args: string[]): string {
    const date = `${START + today * 86_400} +0000`;
    const env = { PATH: process.env.PATH, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const person = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
    return execFileSync("git", [...person, ...args], { cwd: root, env, encoding: "utf8", stdio: "pipe" });
  }

  function commit(day: number, subject: string, files: Files = {}): void {
    today = day;
    writeFiles(root, files);
    git("add", "-A");
    git(...NO_UPKEEP, "commit", "-q", "--allow-empty", "--allow-empty-message", "-m", subject);
  }

  function edit(day: number, subject: string, ...paths: string[]): void {
    version += 1;
    const textOf = (path: string): string =>
      `${`use(${JSON.stringify(path)});\n`.repeat(9)}use(${version});\n`;
    commit(day, subject, Object.fromEntries(paths.map((path) => [path, textOf(path)])));
  }

  git("init", "-q", "-b", "main");
  return { root, git, commit, edit };
}
