import { fromRawPath, toRawPath } from "./raw-path.ts";
import { DEFAULT_CAPS } from "./snapshots/select.ts";
import { walk } from "./snapshots/walk.ts";

/** What a snapshot of `root` would hold, and what it would ignore. Paths are relative to it. */
export function listFolder(root: string): { files: string[]; ignored: string[] } {
  const { files, ignored } = walk(toRawPath(root), "", DEFAULT_CAPS.entries);
  return { files: files.map(fromRawPath), ignored: ignored.map(fromRawPath) };
}
