import { fromRawPath, type RawPath } from "../raw-path.ts";
import { type Coverage, wasLookedAt } from "./coverage.ts";
import type { Entry, Tree } from "./tree.ts";

/** `mode` is known only for a file that is private or read-only. */
export type Stored = Entry & { mode: number | undefined };

/** What was at a path. */
export type Version = Stored | "absent";

/** A snapshot, open for questions. */
export interface View {
  id: string;
  paths: RawPath[];
  coverage: Coverage;
  /** Undefined where the snapshot did not look. */
  versionOf(path: RawPath): Version | undefined;
}

/** Enough to compare two snapshots. */
export type Outline = Pick<View, "id" | "coverage">;

export function viewOf({ id, coverage }: Outline, tree: Tree): View {
  return {
    id,
    paths: [...tree.keys()],
    coverage,
    versionOf(path) {
      const entry = tree.get(path);
      if (entry) return { ...entry, mode: coverage.modes.get(path) };
      return wasLookedAt(fromRawPath(path), coverage) ? "absent" : undefined;
    },
  };
}

export function isSame(a: Version, b: Version): boolean {
  if (a === "absent" || b === "absent") return a === b;
  return a.blob === b.blob && a.kind === b.kind && a.mode === b.mode;
}
