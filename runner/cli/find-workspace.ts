import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { UsageError } from "../config/errors.ts";

/** The real path of the folder that the user named. */
export function findWorkspace(folder = "."): string {
  const path = resolve(folder);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
  throw new UsageError(`There is no folder ${path}. Check the path, or make the folder.`);
}
