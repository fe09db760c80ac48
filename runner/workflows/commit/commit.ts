import { isUtf8 } from "node:buffer";
import { bash } from "../../../shared/capabilities.ts";
import { groupBy } from "../../../shared/group-by.ts";
import { UsageError } from "../../config/errors.ts";
import { shellQuote } from "../../config/hints.ts";
import type { Agent } from "../../loop/agent.ts";
import { act, type Performed } from "../../loop/perform.ts";
import { type GitDiff, readGitDiff } from "../../workspace/git/diff.ts";
import { inertObjects } from "../../workspace/git/inert-git.ts";
import { bytesOf, fromRawPath, type RawPath } from "../../workspace/raw-path.ts";

/** Commits the files of `seen`, through the gate and the sandbox, unless they have changed since the user saw them. */
export async function commitSeen(agent: Agent, seen: GitDiff, message: string): Promise<Performed> {
  const { workspace } = agent.journal.state.start;
  const now = await readGitDiff(workspace);
  if (now.fingerprint !== seen.fingerprint)
    throw new UsageError(
      "The files changed after you saw them, so nothing was committed. Run /commit again.",
    );
  const command = commandFor(seen, message, await namesNotInUtf8(workspace, seen));
  return act(agent, { tool: bash.name, arguments: { command }, source: "user" });
}

/** `--only` leaves out whatever else is staged, such as a secret file. */
function commandFor({ paths, untracked }: GitDiff, message: string, odd: Map<string, RawPath[]>): string {
  const wordsFor = (path: string): string[] =>
    odd.get(path)?.map(literally).map(quoteBytes) ?? [shellQuote(literally(path))];
  const git = (args: string[], files: string[]): string =>
    ["git", ...args.map(shellQuote), "--", ...files.flatMap(wordsFor)].join(" ");
  const commit = git(["commit", "--only", "-m", message], paths);
  return untracked.length > 0 ? `${git(["add"], untracked)} && ${commit}` : commit;
}

/** Such names lost bytes when they became text. Git is asked for them, since a deleted file is not on the disk. */
async function namesNotInUtf8(workspace: string, { paths, range }: GitDiff): Promise<Map<string, RawPath[]>> {
  if (!paths.some((path) => path.includes("\ufffd"))) return new Map();
  const everyFile = ["--cached", "--others", "--exclude-standard", `--with-tree=${range.base}`];
  const listing = await inertObjects(workspace).gitBytes(["ls-files", "-z", ...everyFile]);
  const odd = listing
    .toString("latin1")
    .split("\0")
    .filter((path) => !isUtf8(bytesOf(path)));
  return groupBy(odd, fromRawPath);
}

function quoteBytes(path: RawPath): string {
  return `$'${path.replace(/[^\w./-]/g, (byte) => `\\x${bytesOf(byte).toString("hex")}`)}'`;
}

/** Git would read a file named `*` as every file. */
function literally(path: string): string {
  return /^:|[*?[\\]/.test(path) ? `:(literal)${path}` : path;
}
