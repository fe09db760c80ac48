import { chmodSync, rmSync } from "node:fs";
import { foldersUnder } from "./folders.ts";
import { bytesOf, toRawPath } from "./raw-path.ts";
import { ifReadable } from "./readable.ts";

/** Also when a command has left read-only folders in it, as Go and many test suites do. */
export function removeFolder(folder: string): void {
  unlockFolder(folder);
  rmSync(folder, { recursive: true, force: true });
}

/** Makes it, and every folder under it, writable. */
export function unlockFolder(folder: string): void {
  const unlock = (path: string): boolean => {
    ifReadable(() => chmodSync(bytesOf(path), 0o700));
    return true;
  };
  unlock(toRawPath(folder));
  Array.from(foldersUnder(toRawPath(folder), unlock));
}
