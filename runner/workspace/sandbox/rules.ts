import { existsSync, realpathSync } from "node:fs";
import type { Config } from "../../config/schema.ts";
import { isInside, spell } from "../bounds.ts";
import { neededPaths, privatePaths } from "./places.ts";
import { inOrder, isShown, pinned, type Rule } from "./walls.ts";

export interface Layout {
  /** The system's rules, and those for the run's own folders. */
  given: Rule[];
  /** What the user's config opens. */
  opened: Rule[];
  workspace: string;
  /** The state folder. */
  home: string;
  /** More real paths to hide. */
  secret?: readonly string[];
}

/** The rules that hold for a whole run, in order. */
export function runRules({ given, opened, workspace, home, secret = [] }: Layout): Rule[] {
  const shows = (rules: Rule[], path: string): boolean => isShown(inOrder(rules), path);
  const closed = [...privatePaths(home, process.env), ...secret];
  const needed = neededPaths(process.env)
    .filter((path) => !shows(given, path) && !closed.some((folder) => isInside(folder, path)))
    .map((path): Rule => ({ path, access: "read" }));
  const usable = [...needed, ...given];
  // The state folder is closed even where it is out of sight already, since the way to its caches leads through it.
  const hidden = closed
    .filter((path) => path === home || shows([...usable, ...opened], path))
    .map((path): Rule => ({ path, access: "none" }));
  // In the workspace, to open a path is only to lift its cover.
  const widened = opened.filter(
    ({ path }) => !isInside(workspace, path) || !shows([...usable, ...hidden], path),
  );
  return pinned([...usable, ...hidden, ...widened]);
}

/** What the user's config opens, by real path. A link in the workspace is the repository's, so it opens nothing. */
export function openedBy({ readable, writable }: Config["sandbox"], workspace: string): Rule[] {
  const opening =
    (access: Rule["access"]) =>
    (entry: string): Rule[] => {
      const spelled = spell(workspace, entry);
      if (!existsSync(spelled)) return [];
      const path = realpathSync(spelled);
      return isInside(workspace, spelled) && path !== spelled ? [] : [{ path, access }];
    };
  return [...readable.flatMap(opening("read")), ...writable.flatMap(opening("write"))];
}
