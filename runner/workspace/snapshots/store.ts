import { createHash, randomUUID } from "node:crypto";
import { readlinkSync, type Stats } from "node:fs";
import { bytesOf, type RawPath } from "../raw-path.ts";
import { ifReadable, readRegularFile } from "../readable.ts";
import { recordCoverage } from "./coverage.ts";
import { type Latest, loadLatest, noteUse, saveLatest, sha1, stampOf } from "./latest.ts";
import type { Repository } from "./repository.ts";
import type { Selection } from "./select.ts";

/** How the workspace differs from the store's latest snapshot. */
interface Difference {
  /** The stamps that still hold. Those of the `unread` join them as they are read. */
  stamps: Latest["stamps"];
  unread: Selection["files"];
  takenAt: number;
}

/**
 * Commits the files' raw bytes, and returns the commit's id and message. There is no index, and each snapshot gets
 * a ref of its own, so runs in one workspace share no lock. Files that turn out unreadable join the omissions.
 */
export async function storeSnapshot(
  repository: Repository,
  selection: Selection,
): Promise<{ id: string; message: string }> {
  const latest = loadLatest(repository);
  const difference = differenceFrom(latest, selection);
  const { stamps, unread } = difference;
  // Made once, and only when every file has been read.
  let recorded: string | undefined;
  const message = (): string => (recorded ??= recordCoverage(selection));
  if (unread.length === 0 && stamps.size === latest?.stamps.size && sha1(message()) === latest.message) {
    noteUse(repository);
    return { id: latest.id, message: message() };
  }
  const answer = await repository.git(
    ["fast-import", "--quiet", "--done", "--depth=0"],
    importCommands(selection, latest, difference, message),
  );
  const [id = "", tree = ""] = answer.match(/[0-9a-f]{40}/g) ?? [];
  await saveLatest(repository, { id, tree, message: sha1(message()), stamps });
  return { id, message: message() };
}

function differenceFrom(latest: Latest | undefined, { files }: Selection): Difference {
  const difference: Difference = { stamps: new Map(), unread: [], takenAt: Date.now() };
  for (const file of files) {
    const stamp = stampOf(file.stats, difference.takenAt);
    if (stamp && latest?.stamps.get(file.path) === stamp) difference.stamps.set(file.path, stamp);
    else difference.unread.push(file);
  }
  return difference;
}

/** The input of `git fast-import`, made as git takes it, so that one file is in memory at a time. */
function* importCommands(
  selection: Selection,
  latest: Latest | undefined,
  { stamps, unread, takenAt }: Difference,
  message: () => string,
): Generator<string | Buffer> {
  const edits = latest ? [`M 040000 ${latest.tree} ""\n`] : [];
  for (const path of latest?.stamps.keys() ?? []) if (!stamps.has(path)) edits.push(`D ${quote(path)}\n`);
  for (const { path, stats } of unread) {
    const bytes = contentOf(`${selection.root}/${path}`, stats);
    if (!bytes) {
      selection.omissions.unreadable.push(path);
      continue;
    }
    const blob = createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
    yield Buffer.concat([Buffer.from(`blob\ndata ${bytes.length}\n`), bytes]);
    stamps.set(path, stampOf(stats, takenAt) ?? "");
    edits.push(`M ${modeOf(stats)} ${blob} ${quote(path)}\n`);
  }

  yield `commit refs/snapshots/${takenAt}-${randomUUID()}\nmark :1\n`;
  // The time is in the ref's name, so that an unchanged workspace keeps its id.
  yield `committer Gatehouse <> 0 +0000\ndata ${Buffer.byteLength(message())}\n${message()}\n`;
  yield `${edits.join("")}\nget-mark :1\nls :1 ""\ndone\n`;
}

function contentOf(path: RawPath, stats: Stats): Buffer | undefined {
  return stats.isFile() ? readRegularFile(path) : ifReadable(() => readlinkSync(bytesOf(path), "buffer"));
}

function modeOf(stats: Stats): string {
  if (stats.isSymbolicLink()) return "120000";
  return stats.mode & 0o100 ? "100755" : "100644";
}

export function quote(path: RawPath): string {
  return `"${path.replace(/[^\w./-]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;
}
