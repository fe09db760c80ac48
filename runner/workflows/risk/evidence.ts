import { isTestPath } from "../../verify/paths.ts";
import type { Checkout } from "./checkout.ts";
import { type Commit, readHistory } from "./history.ts";
import { type Edit, followFiles } from "./lineage.ts";
import { readSources, type Source } from "./sources.ts";

/** What was known of a source file at some commit. */
export interface Evidence extends Source {
  touches: Touch[];
  /** The other source files that changed with it at least twice in the last year, the most often first. */
  partners: string[];
}

/** A commit that wrote to the file. */
export interface Touch {
  /** In days, before the newest commit. */
  age: number;
  kind: Commit["kind"];
  /** How many files it wrote to. */
  width: number;
  hasTest: boolean;
}

export const YEAR = 365;
export const MOST_COMMITS = 5000;

/** Reads only the commit and its ancestors, so a backtest cannot see ahead. */
export async function gatherEvidence(
  checkout: Checkout,
  commit: string,
): Promise<{ files: Evidence[]; commits: number }> {
  const [history, sources] = await Promise.all([
    readHistory(checkout, commit, MOST_COMMITS),
    readSources(checkout, commit),
  ]);
  const { byPath } = followFiles(history);
  const today = history.at(-1)?.day ?? 0;
  const ageOf = ({ commit: { day } }: Edit): number => Math.max(0, today - day);
  const names = new Map(sources.map(({ path }) => [byPath.get(path), path]));

  const files = sources.map((source): Evidence => {
    const edits = byPath.get(source.path)?.edits ?? [];
    const touches = edits.map((edit) => ({
      age: ageOf(edit),
      kind: edit.commit.kind,
      width: edit.files.length,
      hasTest: edit.files.some(({ path }) => isTestPath(path)),
    }));
    const company = edits
      .filter((edit) => ageOf(edit) < YEAR)
      .flatMap((edit) => edit.files.flatMap((file) => names.get(file) ?? []));
    return { ...source, touches, partners: repeated(company).filter((path) => path !== source.path) };
  });
  return { files, commits: history.length };
}

function repeated(paths: string[]): string[] {
  const counts = new Map<string, number>();
  for (const path of paths.toSorted()) counts.set(path, (counts.get(path) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count > 1)
    .sort(([, a], [, b]) => b - a)
    .map(([path]) => path);
}
