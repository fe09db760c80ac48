import { wasAdded, wasLookedAt } from "./coverage.ts";
import type { Repository } from "./repository.ts";
import type { Outline } from "./view.ts";

export interface Change {
  /** Relative to the workspace. */
  path: string;
  status: "added" | "modified" | "deleted";
  /** Lines. Both are 0 for a binary file. */
  added: number;
  removed: number;
}

const DIFF_TREE = ["diff-tree", "-r", "--no-renames"];

export async function listChanges(repository: Repository, from: Outline, to: Outline): Promise<Change[]> {
  const differences = await compare(repository, from, to);
  return differences.filter(({ real }) => real).map(({ change }) => change);
}

export async function renderDiff(repository: Repository, from: Outline, to: Outline): Promise<string> {
  const differences = await compare(repository, from, to);
  const patch = await repository.git([...DIFF_TREE, "--patch", from.id, to.id]);
  const sections = patch.split(/(?<=\n)(?=diff --git )/).values();
  return differences
    .flatMap(({ real, retyped }) => {
      // Git shows a file that became a link as a deletion and an addition.
      const own = Array.from({ length: retyped ? 2 : 1 }, () => sections.next().value);
      return real ? own : [];
    })
    .join("");
}

interface Difference {
  change: Change;
  /** False when the snapshots differ only in what they cover. */
  real: boolean;
  retyped: boolean;
}

async function compare(repository: Repository, from: Outline, to: Outline): Promise<Difference[]> {
  if (from.id === to.id) return [];
  const [before, after] = [from.coverage, to.coverage];
  const output = await repository.git([...DIFF_TREE, "-z", "--raw", "--numstat", from.id, to.id]);
  // Two fields for each file (modes and status, then path), followed by one each with its line counts.
  const fields = output.split("\0").slice(0, -1);
  const count = fields.length / 3;

  return fields.slice(count * 2).map((lineCounts, index) => {
    const letter = fields[index * 2]?.at(-1);
    const path = fields[index * 2 + 1] ?? "";
    const [added = 0, removed = 0] = lineCounts.split("\t", 2).map((lines) => Number(lines) || 0);
    const status = letter === "A" ? "added" : letter === "D" ? "deleted" : "modified";
    const real =
      status === "added" ? wasAdded(path, before, after) : status === "modified" || wasLookedAt(path, after);
    return { change: { path, status, added, removed }, real, retyped: letter === "T" };
  });
}
