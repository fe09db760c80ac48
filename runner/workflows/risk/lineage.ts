import type { Change, Commit } from "./history.ts";

/** One file, under all of its names. */
interface Lineage {
  /** Its name before the first of the commits. Undefined if one of them added it. */
  origin: string | undefined;
  path: string;
  /** The commits that wrote to it, oldest first. */
  edits: Edit[];
}

export interface Edit {
  commit: Commit;
  /** All that the commit wrote to. */
  files: Lineage[];
}

/** A commit that writes to more is an import, a reformatting or a sweep, and says little of any one file. */
const MOST_FILES = 30;

export interface Lineages {
  all: Lineage[];
  /** An old name stays until it is used again, because a branch may go on editing a file that was renamed elsewhere. */
  byPath: Map<string, Lineage>;
}

export function followFiles(commits: Commit[]): Lineages {
  const all: Lineage[] = [];
  const byPath = new Map<string, Lineage>();

  function follow({ path, renamedFrom, action }: Change): Lineage {
    const name = renamedFrom ?? path;
    let file = byPath.get(name);
    if (!file || (action === "added" && file.path !== path)) {
      file = { origin: action === "added" ? undefined : name, path, edits: [] };
      all.push(file);
    }
    if (renamedFrom !== undefined) file.path = path;
    byPath.set(name, file).set(path, file);
    return file;
  }

  for (const commit of commits) {
    const written = commit.changes.flatMap((change) => {
      const file = follow(change);
      return change.action === "added" || change.action === "edited" ? [file] : [];
    });
    const edit = { commit, files: [...new Set(written)] };
    if (edit.files.length <= MOST_FILES) for (const file of edit.files) file.edits.push(edit);
  }
  return { all, byPath };
}
