import { lstatSync } from "node:fs";
import { posix, relative } from "node:path";
import { countOf, formatCount } from "../../../../shared/figures.ts";
import { isSecretFile } from "../../../../shared/secret-files.ts";
import { exactText } from "../../../../shared/unseen.ts";
import { decodeSavedText } from "../../../config/saved-text.ts";
import { fromRawPath, toRawPath } from "../../../workspace/raw-path.ts";
import { ifReadable, readRegularFile } from "../../../workspace/readable.ts";
import { walk } from "../../../workspace/snapshots/walk.ts";

/** All that the survey knows of the disk. Paths are relative to the root, whose own path is ".". */
export interface Repository {
  root: string;
  /** Sorted. Regular files only, and none that is ignored or secret. */
  files: ReadonlySet<string>;
  /** The other files that are not ignored, with why they are never opened. */
  unopened: ReadonlyMap<string, string>;
  /** Whoever has to pass something over says so here. */
  notices: Set<string>;
  /** Undefined, with a notice, if it cannot be read. */
  read(path: string): string | undefined;
}

export const UNOPENED = ["unsafe_names", "secrets", "links", "unreadable", "oversized"] as const;

const MOST_ENTRIES = 500_000;
/** The largest sources that people write by hand have about 3 MB. */
const MOST_BYTES = 8 * 1024 * 1024;

export function openRepository(root: string, home: string, mostEntries = MOST_ENTRIES): Repository {
  const {
    files: found,
    unfinished,
    unreadable,
  } = walk(toRawPath(root), toRawPath(relative(root, home)), mostEntries);
  const files = new Set<string>();
  const unopened = new Map<string, string>();
  for (const path of found.map(fromRawPath).sort()) {
    const reason = whyNotOpen(root, path);
    if (reason) unopened.set(exactText(path).replaceAll("\n", "\\n"), reason);
    else files.add(path);
  }

  const notices = new Set(
    unreadable.map((folder) => `The folder ${exactText(fromRawPath(folder)) || "."} could not be read.`),
  );
  if (unfinished.length > 0) {
    notices.add(
      `The scan stopped at ${formatCount(mostEntries)} files and folders, with ${countOf(unfinished.length, "folder")} unfinished. Scan a smaller folder, or add to .gitignore.`,
    );
  }

  function read(path: string): string | undefined {
    const bytes = readRegularFile(toRawPath(`${root}/${path}`));
    if (!bytes) notices.add(`${path} could not be read.`);
    return bytes && decodeSavedText(bytes);
  }
  return { root, files, unopened, notices, read };
}

/** The folders that hold a path, from the nearest up to ".". */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? [folder] : [folder, ...foldersAbove(folder)];
}

function whyNotOpen(root: string, path: string): (typeof UNOPENED)[number] | undefined {
  // Such a name could forge a line of a prompt, or is not UTF-8 and could not be opened by a tool.
  if (exactText(path) !== path || /[\n\ufffd]/.test(path)) return "unsafe_names";
  if (isSecretFile(path)) return "secrets";
  const stats = ifReadable(() => lstatSync(`${root}/${path}`));
  if (stats?.isSymbolicLink()) return "links";
  if (!stats?.isFile()) return "unreadable";
  return stats.size > MOST_BYTES ? "oversized" : undefined;
}
