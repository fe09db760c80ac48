import { lstatSync, readdirSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, join } from "node:path";
import { formatCount } from "../../../shared/figures.ts";
import { groupBy } from "../../../shared/group-by.ts";
import { nameSome } from "../../../shared/some-of.ts";
import { bytesOf, fromRawPath, isAscii, type RawPath } from "../raw-path.ts";
import { ifReadable } from "../readable.ts";
import { gitFolderOf } from "./head-log.ts";
import { walk } from "./walk.ts";

export interface Caps {
  /** Files and folders looked at. */
  entries: number;
  /** The same, for a folder that is no repository and has more than that: a home folder, more likely than a project. */
  strayEntries: number;
  fileBytes: number;
  totalBytes: number;
}

export const DEFAULT_CAPS: Caps = {
  entries: 20_000,
  strayEntries: 2000,
  fileBytes: 16_000_000,
  totalBytes: 100_000_000,
};

/** Git fails a whole commit that has a link at such a path. */
const REFUSED_LINK = /(?:^|\/)\.gitmodules(?:\/|$)/i;

export type Omissions = Record<"unfinished" | "tooLarge" | "overTotal" | "unreadable", RawPath[]>;

export interface Selection {
  root: RawPath;
  files: { path: RawPath; stats: Stats }[];
  ignored: RawPath[];
  empty: RawPath[];
  /** Looked up one by one, because the walk did not reach them. Some may not exist. */
  named: RawPath[];
  omissions: Omissions;
}

interface Scope {
  root: RawPath;
  excluded: RawPath;
  /** Covered even when ignored or beyond the caps, unless too large by themselves. */
  followed: ReadonlySet<RawPath>;
  caps: Caps;
}

/** A large part of a huge folder is worth little more than a small one, and takes seconds to store. */
export function capsFor({ root, excluded, caps }: Omit<Scope, "followed">): Caps {
  if (gitFolderOf(root) !== undefined || walk(root, excluded, caps.entries).unfinished.length === 0)
    return caps;
  return { ...caps, entries: Math.min(caps.entries, caps.strayEntries) };
}

/** Decides which files a snapshot holds, without reading them. */
export function selectFiles({ root, excluded, followed, caps }: Scope): Selection {
  const { files: walked, ignored, empty, unfinished, unreadable } = walk(root, excluded, caps.entries);
  const reached = new Set(walked);
  const named = [...followed]
    .filter((path) => !reached.has(path) && !/(?:^|\/)\.git(?:\/|$)/i.test(path))
    .filter((path) => !path.startsWith(`${excluded}/`))
    .sort();
  const omissions: Omissions = { unfinished, unreadable, tooLarge: [], overTotal: [] };
  const files: Selection["files"] = [];
  let room = caps.totalBytes;

  for (const path of [...walked, ...reallyThere(root, named)]) {
    const file = `${root}/${path}`;
    const stats = ifReadable(() => lstatSync(isAscii(file) ? file : bytesOf(file)));
    if (!stats || !(stats.isFile() || stats.isSymbolicLink())) continue;
    if (stats.isSymbolicLink() && REFUSED_LINK.test(path)) omissions.unreadable.push(path);
    else if (stats.size > caps.fileBytes) omissions.tooLarge.push(path);
    else if (stats.size > room && !followed.has(path)) omissions.overTotal.push(path);
    else {
      files.push({ path, stats });
      room -= stats.size;
    }
  }
  return { root, files, ignored, empty, named, omissions };
}

export function describeOmissions(omissions: Omissions, caps: Caps): string | undefined {
  const reasons: [string, RawPath[]][] = [
    [`everything after the first ${formatCount(caps.entries)} files and folders`, omissions.unfinished],
    [`files over ${caps.fileBytes / 1e6} MB`, omissions.tooLarge],
    [`files beyond ${caps.totalBytes / 1e6} MB in all`, omissions.overTotal],
    ["what could not be read", omissions.unreadable],
  ];
  const parts = reasons.flatMap(([reason, paths]) =>
    paths.length > 0 ? `${reason} (${examples(paths)})` : [],
  );
  return parts.length > 0 ? `Snapshots leave out ${parts.join("; ")}.` : undefined;
}

function examples(paths: RawPath[]): string {
  const names = paths.map((path) => fromRawPath(path) || ".");
  return nameSome(names, 3);
}

/** Where case is ignored, as on macOS, a renamed file still opens by its old name, and undo would not put that back. */
function reallyThere(root: RawPath, paths: RawPath[]): RawPath[] {
  return [...groupBy(paths, dirname)].flatMap(([folder, inside]) => {
    const listing = ifReadable(() => new Set(readdirSync(bytesOf(join(root, folder)), "latin1")));
    return inside.filter((path) => listing?.has(basename(path)) !== false && hasRealParent(join(root, path)));
  });
}

/** A folder that has become a link would lead outside the workspace. */
export function hasRealParent(path: RawPath): boolean {
  return ifReadable(() => realpathSync.native(bytesOf(dirname(path)), "latin1")) === dirname(path);
}
