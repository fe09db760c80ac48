import { mkdir, realpath } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { isInside } from "./bounds.ts";
import { type RawPath, toRawPath } from "./raw-path.ts";
import { checkOut } from "./snapshots/checkout.ts";
import { type Change, renderDiff } from "./snapshots/compare.ts";
import { type Reader, readerOf } from "./snapshots/reader.ts";
import { hasSnapshots, type Repository } from "./snapshots/repository.ts";
import { type Restoration, restoreFiles } from "./snapshots/restore.ts";
import { type Caps, capsFor, DEFAULT_CAPS, describeOmissions, selectFiles } from "./snapshots/select.ts";
import { storeSnapshot } from "./snapshots/store.ts";
import { openStore } from "./snapshots/stores.ts";
import { withBytes } from "./snapshots/tree.ts";
import type { View } from "./snapshots/view.ts";

export type { Change };

export interface Snapshot {
  id: string;
  /** What a cap left out, in words. */
  omitted?: string;
}

export interface Snapshots {
  /**
   * `include` names files to cover even though they are ignored. Those outside the workspace are skipped.
   * It also covers whatever the snapshots in `like` do.
   */
  take(options?: { include?: readonly string[]; like?: readonly string[] }): Promise<Snapshot>;
  /** Call before editing a file. If the snapshot `since` does not cover it, as when it is ignored, this takes one that does. */
  follow(path: string, since: string): Promise<Snapshot | undefined>;
  /** False if any has been pruned. */
  has(ids: readonly string[]): Promise<boolean>;
  view(id: string): Promise<View>;
  /** Writes to the workspace. Gives the system's error code for each file that it could not. */
  restore(restoration: Restoration): Promise<Map<RawPath, string>>;
  changes(from: string, to: string): Promise<Change[]>;
  diff(from: string, to: string): Promise<string>;
  /** Raw bytes by path, as it was given. A link's bytes are its target's name. Absent paths are left out. */
  read(id: string, paths: readonly string[]): Promise<Map<string, Buffer>>;
  /** Writes the snapshot's files and links into a folder that is empty, or not there yet. */
  checkout(id: string, folder: string): Promise<void>;
  /** Snapshots of a copy of the workspace. They go into the same store, so each side can read the other's. */
  ofCopy(folder: string): Snapshots;
  store: Repository;
}

export interface SnapshotOptions {
  workspace: string;
  /** The state folder. */
  home: string;
  /** The snapshots that the run already has. */
  earlier?: readonly string[];
  caps?: Partial<Caps>;
}

/** Git is never shown the workspace. We walk and read it ourselves, so nothing planted there can run. */
export async function openSnapshots(options: SnapshotOptions): Promise<Snapshots> {
  await mkdir(join(options.home, "snapshots"), { recursive: true, mode: 0o700 });
  const [workspace, home] = await Promise.all([realpath(options.workspace), realpath(options.home)]);
  const repository = await openStore(join(home, "snapshots"), workspace, options.earlier ?? []);
  return snapshotsIn(readerOf(repository), { ...options, workspace, home });
}

function snapshotsIn(reader: Reader, options: SnapshotOptions): Snapshots {
  const { repository, outline, view, changes } = reader;
  const { workspace, home } = options;
  const excluded = toRawPath(relative(workspace, home === workspace ? join(home, "snapshots") : home));
  const root = toRawPath(workspace);
  const caps = capsFor({ root, excluded, caps: { ...DEFAULT_CAPS, ...options.caps } });
  // Once covered, a file stays covered: a new line in .gitignore must not hide later edits.
  const followed = new Set<string>();
  // Whatever these cover is followed already.
  const own = new Set<string>();

  const rawPathOf = (name: string): string | undefined => {
    const path = resolve(workspace, name);
    return isInside(workspace, path) ? toRawPath(relative(workspace, path)) : undefined;
  };

  const take: Snapshots["take"] = async ({ include = [], like = [] } = {}) => {
    for (const id of like.filter((id) => !own.has(id))) {
      const { paths, coverage } = await view(id);
      for (const path of [...paths, ...Array.from(coverage.named, toRawPath)]) followed.add(path);
    }
    for (const path of include.map(rawPathOf)) if (path !== undefined) followed.add(path);
    const selection = selectFiles({ root, excluded, followed, caps });
    const { id, message } = await storeSnapshot(repository, selection);
    reader.messages.set(id, message);
    own.add(id);
    for (const { path } of selection.files) followed.add(path);
    const omitted = describeOmissions(selection.omissions, caps);
    return omitted ? { id, omitted } : { id };
  };

  return {
    take,
    async follow(name, since) {
      const path = rawPathOf(name);
      const isCovered = path === undefined || (await view(since)).versionOf(path) !== undefined;
      return isCovered ? undefined : take({ include: [name] });
    },
    has: (ids) => hasSnapshots(repository, ids),
    view,
    restore: (restoration) => restoreFiles(repository, root, restoration),
    changes: async (from, to) => [...(await changes(from, to))],
    diff: async (from, to) => renderDiff(repository, await outline(from), await outline(to)),
    async read(id, names) {
      const { versionOf } = await view(id);
      const wanted = names.flatMap((name) => {
        const entry = versionOf(rawPathOf(name) ?? "");
        return entry && entry !== "absent" ? { ...entry, name } : [];
      });
      return new Map((await withBytes(repository, wanted)).map(({ name, bytes }) => [name, bytes]));
    },
    checkout: async (id, folder) => checkOut(repository, await reader.tree(id), folder),
    // The copy holds only what was within the caps, so none of it is a stray.
    ofCopy: (folder) =>
      snapshotsIn(reader, {
        workspace: folder,
        home,
        caps: { ...caps, entries: 2 * caps.entries, strayEntries: 2 * caps.entries },
      }),
    store: repository,
  };
}
