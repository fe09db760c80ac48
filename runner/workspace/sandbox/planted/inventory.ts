import { accessSync, chmodSync, constants, type Dirent, lstatSync, readlinkSync } from "node:fs";
import * as z from "zod";
import { isInside } from "../../bounds.ts";
import { DEPENDENCY_FOLDERS, type Folder, foldersUnder, MOST_FOLDERS_REVISITED } from "../../folders.ts";
import { bytesOf, type RawPath } from "../../raw-path.ts";
import { ifReadable, readRegularFile } from "../../readable.ts";

/** A file that tells git or Gatehouse what to run. */
export const ControlFile = z.object({
  /** `pointer` is a `.git` file or a `commondir`. */
  role: z.enum(["config", "pointer", "other"]),
  type: z.enum(["file", "link", "special"]),
  mode: z.int(),
  /** Its bytes or its link's target, with one character for each byte. */
  content: z.string(),
});
export type ControlFile = z.infer<typeof ControlFile>;

export interface Inventory {
  files: Map<RawPath, ControlFile>;
  gitFolders: Set<RawPath>;
  /** A hasty look did not reach every folder. */
  isCapped: boolean;
}

export interface Scope {
  roots: RawPath[];
  /** The state folder. */
  skipped: RawPath;
  /** Files and folders of hooks that the user's own git config names. */
  named: RawPath[];
  /** Leaves out the folders of dependencies, and the depths of a huge workspace. */
  isHasty?: boolean;
}

/** A larger one is not read, and never passes for harmless. */
const MOST_BYTES = 4_000_000;

const IN_GIT_FOLDER = new Map<string, ControlFile["role"]>([
  ["config", "config"],
  ["config.worktree", "config"],
  ["commondir", "pointer"],
  ["hooks", "other"],
]);

/** Looks everywhere, ignored folders too: git visits a nested repository wherever the index says that one is. */
export function takeInventory({ roots, skipped, named, isHasty }: Scope): Inventory {
  const found: Omit<Inventory, "isCapped"> = { files: new Map(), gitFolders: new Set() };
  const hookFolders = new Set(named);
  let room = MOST_FOLDERS_REVISITED;
  // No number of new folders can crowd out the workspace's own repository and hooks.
  const vital = [...roots.slice(1), ...named, `${roots[0]}/.git`, `${roots[0]}/.gatehouse`];
  const isWorthHaste = (path: RawPath, name: string): boolean =>
    !DEPENDENCY_FOLDERS.has(name) &&
    (room-- > 0 || vital.some((place) => isInside(place, path) || isInside(path, place)));
  const enters = (path: RawPath, name: string): boolean =>
    path !== skipped && (!isHasty || isWorthHaste(path, name)) && reopen(path);
  for (const root of roots.filter(reopen)) {
    for (const folder of foldersUnder(root, enters)) {
      const isGit = isGitFolder(folder);
      if (isGit) found.gitFolders.add(folder.path);
      const isOurs = /\/\.gatehouse(?:\/|$)/i.test(folder.path.slice(root.length));
      for (const entry of folder.entries) {
        const [path, name] = [`${folder.path}/${entry.name}`, entry.name.toLowerCase()];
        if (isGit && name === "hooks") hookFolders.add(path);
        if (entry.isDirectory()) continue;
        const isHook = hookFolders.has(folder.path) && !name.endsWith(".sample");
        const isOther = isOurs || isHook || name === ".gatehouse" || hookFolders.has(path);
        const role = (isGit && IN_GIT_FOLDER.get(name)) || (name === ".git" ? "pointer" : isOther && "other");
        const file = role && describe(path, entry, role);
        if (file) found.files.set(path, file);
      }
    }
  }
  return { ...found, isCapped: room < 0 };
}

/** By what it holds, since a bare repository, or what a pointer leads to, can have any name. */
function isGitFolder({ path, entries }: Folder): boolean {
  const has = (wanted: string): boolean => entries.some(({ name }) => name.toLowerCase() === wanted);
  return /\/\.git$/i.test(path) || (has("objects") && has("refs")) || (has("head") && has("commondir"));
}

function describe(path: RawPath, entry: Dirent, role: ControlFile["role"]): ControlFile | undefined {
  return ifReadable(() => {
    const { mode, size } = lstatSync(bytesOf(path));
    const common = { role, mode: mode & 0o777 };
    if (entry.isSymbolicLink())
      return { ...common, type: "link", content: readlinkSync(bytesOf(path), "latin1") };
    const bytes = size > MOST_BYTES ? undefined : readRegularFile(path);
    return {
      ...common,
      type: bytes ? "file" : "special",
      content: bytes?.toString("latin1") ?? String(size),
    };
  });
}

/** Git can use a folder that may be entered but not listed, so its owner's right to list it is given back. */
function reopen(path: RawPath): true {
  const folder = bytesOf(path);
  const canList = ifReadable(() => {
    accessSync(folder, constants.R_OK);
    return true;
  });
  if (!canList) ifReadable(() => chmodSync(folder, lstatSync(folder).mode | 0o400));
  return true;
}
