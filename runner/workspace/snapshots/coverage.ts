import * as z from "zod";
import { refuseNewer } from "../../config/refuse-newer.ts";
import { fromRawPath } from "../raw-path.ts";
import { headLogSize } from "./head-log.ts";
import { checkedId, type Repository } from "./repository.ts";
import type { Selection } from "./select.ts";

const SNAPSHOT_FORMAT = 1;

const Paths = z.array(z.string()).transform((paths) => new Set(paths));

/** What a git tree cannot say about a workspace. It is the commit's message. */
const Coverage = z.object({
  format: z.int().default(1),
  /** Where the snapshot did not look, so that a file's absence proves nothing, unless it is one of the `named`. */
  ignored: Paths,
  omitted: Paths,
  named: Paths,
  /** Empty folders and unusual modes, by raw path. */
  empty: Paths,
  modes: z.array(z.tuple([z.string(), z.int()])).transform((pairs) => new Map(pairs)),
  headLogSize: z.int(),
});
export type Coverage = z.output<typeof Coverage>;

export function recordCoverage({ root, files, ignored, empty, omissions, named }: Selection): string {
  const omitted = new Set(Object.values(omissions).flat());
  return JSON.stringify({
    format: SNAPSHOT_FORMAT,
    ignored: ignored.map(fromRawPath),
    omitted: [...omitted].map(fromRawPath),
    named: named.filter((path) => !omitted.has(path)).map(fromRawPath),
    empty,
    modes: files
      .filter(({ stats }) => stats.isFile() && isUnusualMode(stats.mode))
      .map(({ path, stats }) => [path, stats.mode & 0o777]),
    headLogSize: headLogSize(root),
  } satisfies z.input<typeof Coverage>);
}

/** Private or read-only, which a file must be again when it is restored. */
export function isUnusualMode(mode: number): boolean {
  return (mode & 0o604) !== 0o604;
}

/** Git is asked only if the commit's `message` is not at hand. */
export async function readCoverage(repository: Repository, id: string, message?: string): Promise<Coverage> {
  const stored: unknown = JSON.parse(message ?? (await readMessage(repository, id)));
  refuseNewer(`A snapshot in ${repository.folder}`, stored, SNAPSHOT_FORMAT);
  return Coverage.parse(stored);
}

/** Whether a file that only the later snapshot has is worth reporting as new. One asked for by name is. */
export function wasAdded(path: string, from: Coverage, to: Coverage): boolean {
  if (from.named.has(path)) return true;
  return !isUnder(from.omitted, path) || (to.named.has(path) && !from.omitted.has(path));
}

/** Whether a file that the snapshot lacks was really not there. */
export function wasLookedAt(path: string, { named, omitted, ignored }: Coverage): boolean {
  return named.has(path) || !(isUnder(omitted, path) || isUnder(ignored, path));
}

async function readMessage(repository: Repository, id: string): Promise<string> {
  const commit = await repository.git(["cat-file", "commit", checkedId(id)]);
  return commit.slice(commit.indexOf("\n\n"));
}

function isUnder(places: ReadonlySet<string>, path: string): boolean {
  if (places.has(path)) return true;
  return path !== "" && isUnder(places, path.slice(0, Math.max(0, path.lastIndexOf("/"))));
}
