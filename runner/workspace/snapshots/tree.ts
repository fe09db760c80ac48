import type { RawPath } from "../raw-path.ts";
import { giveUp } from "./damage.ts";
import { checkedId, type Repository } from "./repository.ts";

/** A file or link in a snapshot. */
export interface Entry {
  path: RawPath;
  kind: "file" | "executable" | "link";
  blob: string;
}

export type Tree = ReadonlyMap<RawPath, Entry>;

export async function readTree(repository: Repository, id: string): Promise<Tree> {
  const listing = await repository.gitBytes(["ls-tree", "-r", "-z", checkedId(id)]);
  const rows = listing.toString("latin1").matchAll(/(\d+) blob (\w+)\t([^\0]+)\0/g);
  return new Map(
    Array.from(rows, ([, mode, blob = "", path = ""]) => {
      const kind = mode === "120000" ? "link" : mode === "100755" ? "executable" : "file";
      return [path, { path, kind, blob }];
    }),
  );
}

export async function withBytes<Item extends Entry>(
  repository: Repository,
  entries: readonly Item[],
): Promise<(Item & { bytes: Buffer })[]> {
  if (entries.length === 0) return [];
  const request = entries.map(({ blob }) => `${blob}\n`).join("");
  const output = await repository.gitBytes(["cat-file", "--batch=%(objectsize)"], [request]);
  let next = 0;
  // For each: a line with its size, its bytes, and a line break.
  return entries.map((entry) => {
    const start = output.indexOf("\n", next) + 1;
    const size = Number(output.toString("latin1", next, start));
    if (Number.isNaN(size)) throw giveUp(repository);
    next = start + size + 1;
    return { ...entry, bytes: output.subarray(start, start + size) };
  });
}
