import { INERT_DIFF } from "../../workspace/git/inert-git.ts";
import type { Checkout } from "./checkout.ts";
import { type Kind, kindOf } from "./fixes.ts";

export interface Commit {
  /** When it was committed, in days since 1970. */
  day: number;
  kind: Kind;
  changes: Change[];
}

export interface Change {
  /** From the repository's top. */
  path: string;
  renamedFrom?: string;
  action: "added" | "edited" | "moved" | "deleted";
}

export const SECONDS_A_DAY = 86_400;

/** Whatever the config says. Checking a signature would start a program of its choosing. */
export const PLAIN_LOG = ["log", "--no-show-signature", "--no-color", "--encoding=UTF-8"];
const NAMES = [...INERT_DIFF, "-z", "--name-status", "--root", "--no-relative", "-O/dev/null", "-l1000"];

const STATUS = /^\n?([A-Z])(\d*)$/;
const ACTIONS: Record<string, Change["action"]> = { A: "added", D: "deleted" };

/** The newest commits of a range, parents first. A merge is left out, since it repeats its branch's commits. */
export async function readHistory(checkout: Checkout, range: string, most = -1): Promise<Commit[]> {
  const { git, isPartial, isShallow } = checkout;
  const renames = isPartial ? "--find-renames=100%" : "--find-renames";
  // Where a shallow clone stops, a commit seems to add every file.
  const parents = [`--min-parents=${isShallow ? 1 : 0}`, "--max-parents=1"];
  const which = [...parents, "--date-order", `--max-count=${most}`, range, "--"];
  return parseLog(await git([...PLAIN_LOG, ...NAMES, renames, "--format=%ct %s", ...which])).reverse();
}

/** A path is known by its place after a status, so no name can pass for anything else. */
function parseLog(log: string): Commit[] {
  const commits: Commit[] = [];
  const fields = log.split("\0").slice(0, -1).values();
  const nextPath = (): string => fields.next().value ?? "";
  for (const field of fields) {
    const [, status, likeness] = STATUS.exec(field) ?? [];
    if (status === undefined) {
      const [, seconds = "", subject = ""] = /^(\S*) (.*)/s.exec(field) ?? [];
      commits.push({ day: Number(seconds) / SECONDS_A_DAY, kind: kindOf(subject), changes: [] });
      continue;
    }
    commits
      .at(-1)
      ?.changes.push(
        status === "R"
          ? { renamedFrom: nextPath(), path: nextPath(), action: likeness === "100" ? "moved" : "edited" }
          : { path: nextPath(), action: ACTIONS[status] ?? "edited" },
      );
  }
  return commits;
}
