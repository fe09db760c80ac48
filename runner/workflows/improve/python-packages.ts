import { existsSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import type { Committed } from "./repository.ts";

/**
 * The user's own Python packages, for the sandbox to hide. An editable install leads to them from any folder, so the
 * checks of a copy would pass on code that the task never touched.
 */
export function pythonPackagesOf({ root, entries }: Committed): string[] {
  const folders = new Set(
    entries.filter(({ path }) => path.endsWith("/__init__.py")).map(({ path }) => posix.dirname(path)),
  );
  return [...folders]
    .filter((folder) => !folders.has(posix.dirname(folder)))
    .map((folder) => join(root, folder))
    .filter((path) => existsSync(path) && realpathSync(path) === path);
}
