import { realpathSync, type Stats, statSync } from "node:fs";
import { isSecretFile } from "../../../shared/secret-files.ts";
import { DEPENDENCY_FOLDERS, foldersUnder, MOST_FOLDERS_REVISITED } from "../folders.ts";
import { bytesOf, fromRawPath, toRawPath } from "../raw-path.ts";
import { ifReadable } from "../readable.ts";

/** The .pem files of dependencies are public certificates and test data, which tools need. */
const UNCOVERED_FOLDERS = new Set([".git", ...DEPENDENCY_FOLDERS]);

/** File times come from a coarser clock than ours. No command starts this fast. */
const CLOCK_SLACK_MS = 2;

/** Keeps track of the workspace's secret files while commands move folders about and make files of their own. */
export class SecretFiles {
  readonly #root: string;
  readonly #commands: { from: number; to: number }[] = [];
  /** Inodes, by real path. */
  #known = new Map<string, number>();
  #hasLooked = false;

  constructor(workspace: string) {
    this.#root = toRawPath(workspace);
  }

  /** Their real paths, as of now. */
  find(): string[] {
    const isUsers = (path: string, stats: Stats): boolean =>
      this.#known.has(path) || !this.#wasMadeInside(stats);
    const found = new Map<string, number>();
    const lost = new Set<number>();
    for (const [path, inode] of this.#known) {
      const present = ifReadable(() => statSync(path).ino);
      if (present !== undefined) found.set(path, present);
      // Another file of the same name may be a decoy.
      if (present !== inode) lost.add(inode);
    }
    let room = this.#hasLooked ? MOST_FOLDERS_REVISITED : Number.POSITIVE_INFINITY;
    this.#hasLooked = true;
    for (const [path, stats] of this.#walk((name) => !UNCOVERED_FOLDERS.has(name) && room-- > 0)) {
      if (isUsers(path, stats)) found.set(path, stats.ino);
    }
    // Its folder may have been moved to where we do not usually look.
    for (const [path, { ino }] of lost.size > 0 ? this.#walk(() => true) : [])
      if (lost.has(ino)) found.set(path, ino);
    this.#known = found;
    return [...found.keys()];
  }

  /** A key that a sandboxed command made, as a test might, is no secret from the next one. */
  noteCommand(from: number, to: number): void {
    this.#commands.push({ from: from + CLOCK_SLACK_MS, to: to + 1 });
  }

  #wasMadeInside({ birthtimeMs }: Stats): boolean {
    return this.#commands.some(({ from, to }) => from < birthtimeMs && birthtimeMs < to);
  }

  *#walk(enters: (name: string) => boolean): Generator<[string, Stats]> {
    for (const { path, entries } of foldersUnder(this.#root, (_, name) => enters(name))) {
      for (const { name } of entries.filter((entry) => isSecretFile(entry.name))) {
        const file = bytesOf(`${path}/${name}`);
        const stats = ifReadable(() => statSync(file));
        if (stats?.isFile()) yield [fromRawPath(realpathSync.native(file, "latin1")), stats];
      }
    }
  }
}
