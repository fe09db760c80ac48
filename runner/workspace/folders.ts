import { type Dirent, readdirSync } from "node:fs";
import { bytesOf, type RawPath } from "./raw-path.ts";
import { ifReadable } from "./readable.ts";

export interface Folder {
  path: RawPath;
  entries: Dirent[];
}

export const DEPENDENCY_FOLDERS: ReadonlySet<string> = new Set([
  "node_modules",
  "site-packages",
  "dist-packages",
  "__pycache__",
]);

/** A walk that is repeated for each command enters no more than this. */
export const MOST_FOLDERS_REVISITED = 5000;

/** Every folder under `root` that `enters` lets in, breadth first. No link is followed, and no ignore file is obeyed. */
export function* foldersUnder(
  root: RawPath,
  enters: (path: RawPath, name: string) => boolean,
): Generator<Folder> {
  const queue = [root];
  for (const path of queue) {
    const entries =
      ifReadable(() => readdirSync(bytesOf(path), { withFileTypes: true, encoding: "latin1" })) ?? [];
    yield { path, entries };
    for (const entry of entries) {
      const inner = `${path}/${entry.name}`;
      if (entry.isDirectory() && enters(inner, entry.name)) queue.push(inner);
    }
  }
}
