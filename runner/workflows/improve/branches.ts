import { firstLine } from "../../../shared/first-line.ts";
import { hashText } from "../../../shared/hash.ts";
import { maskSecrets } from "../../../shared/mask.ts";
import { UsageError } from "../../config/errors.ts";
import { safeLine, safeText } from "../../terminal/safe-text.ts";
import type { Committed } from "./repository.ts";
import type { Task } from "./task.ts";

const BRANCH_PREFIX = "gatehouse/improve/";

/** In a commit's message, these keep CI from checking the branch. */
const SKIPS_CI = /\[(?:(?:skip|no)[ _-][\w ]+|[\w ]+[ _-]skip)\]|skip-checks: *true|\*{3}NO_CI\*{3}/gi;

/** A branch of an earlier cycle, here or on a remote, that HEAD has not merged. */
export interface Waiting extends Pick<Task, "title" | "source" | "untrusted"> {
  branch: string;
}

export async function waitingBranches(repository: Committed): Promise<Waiting[]> {
  const branches = await listBranches(repository, [`--no-merged=${repository.head}`]);
  return Array.from(new Map(branches), ([branch, message]) => {
    const trailers = message.trimEnd().split("\n\n").at(-1) ?? "";
    return {
      branch,
      title: firstLine(message),
      source: /^Gatehouse-Source: (.*)$/m.exec(trailers)?.[1] ?? "",
      untrusted: !/^Gatehouse-Untrusted: no$/m.test(trailers),
    };
  });
}

/** A check, a file or an issue has one branch at a time. Goals and lessons give rise to many. */
export function branchWaitingFor(task: Task, waiting: readonly Waiting[]): string | undefined {
  const isSame = ({ title, source }: Waiting): boolean =>
    slugOf(title) === slugOf(task.title) || (source === task.source && source.includes(":"));
  return waiting.find(isSame)?.branch;
}

/** Never one that is there, merged or not: someone may have it checked out. */
export async function newBranchName(repository: Committed, { title }: Task): Promise<string> {
  const taken = new Map(await listBranches(repository, []));
  const name = BRANCH_PREFIX + slugOf(title);
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name}-${number}`;
  return free;
}

/** Git keeps a branch as a file, so none can be inside another. */
export async function checkRoomForBranches({ git }: Committed): Promise<void> {
  for (const name of ["gatehouse", "gatehouse/improve"]) {
    if (await git(["rev-parse", "--verify", "--quiet", `refs/heads/${name}`], 1))
      throw new UsageError(`The branch ${name} is in the way of those under ${BRANCH_PREFIX}. Rename it.`);
  }
}

export function commitMessage(task: Task, trailers: Record<string, string>): string {
  // Quoted, so that whoever reads the log can tell a stranger's words from ours.
  const body = task.untrusted
    ? `Planned from an issue, whose text is untrusted:\n${task.details.replace(/^/gm, "> ")}`
    : task.details;
  const all = { ...trailers, Source: task.source, Untrusted: task.untrusted ? "yes" : "no" };
  const lines = Object.entries(all).map(([name, value]) => `Gatehouse-${name}: ${safeLine(value)}`);
  return maskSecrets(`${task.title}\n\n${safeText(body)}\n\n${lines.join("\n")}\n`).replace(
    SKIPS_CI,
    "(removed)",
  );
}

export function slugOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [hashText(title).slice(0, 8)];
  return [...words.join("-")].slice(0, 60).join("").replace(/-$/, "");
}

/** Each name, without its remote's, beside the message of its last commit. */
async function listBranches({ git }: Committed, filter: string[]): Promise<[string, string][]> {
  const places = [`refs/heads/${BRANCH_PREFIX}*`, `refs/remotes/*/${BRANCH_PREFIX}*`];
  const listing = await git(["for-each-ref", "--format=%(refname)%00%(contents)%00", ...filter, ...places]);
  return Array.from(listing.matchAll(/([^\0\n]+)\0([^\0]*)\0/g), ([, ref = "", message = ""]) => [
    ref.slice(ref.indexOf(BRANCH_PREFIX)),
    message,
  ]);
}
