import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { hashText } from "../../../shared/hash.ts";
import { holderOf, tryLock } from "../../embedded/lock.ts";
import { pidOf } from "../../embedded/processes.ts";
import { readStateFile, writeStateFile } from "../../embedded/state-file.ts";
import { removeFolder } from "../../workspace/remove-folder.ts";

/** Nothing but one of our own temporary folders is ever removed, whatever the file says. */
const InUse = z.object({ folders: z.array(z.string().regex(/^\/.*\/gatehouse-(?:worktree|run)-\w+$/s)) });

/** The right to run a cycle in a repository. It lists the folders in use, so that the next cycle can clear up after a kill. */
export class Lease {
  /** Whether the cycle before was killed. */
  readonly foundLeftovers: boolean;
  readonly #list: string;
  readonly #unlock: () => void;
  readonly #folders = new Set<string>();

  /** If a living process has it, a sentence that says so. */
  static take(home: string, gitFolder: string): Lease | string {
    const folder = join(home, "improve", hashText(gitFolder).slice(0, 32));
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const lock = join(folder, "lock");
    const unlock = tryLock(lock);
    if (unlock) return new Lease(join(folder, "in-use.json"), unlock);
    const holder = holderOf(lock);
    return `Another cycle${holder ? ` (process ${pidOf(holder)})` : ""} is at work in this repository.`;
  }

  private constructor(list: string, unlock: () => void) {
    this.#list = list;
    this.#unlock = unlock;
    const left = readStateFile(list, InUse)?.folders ?? [];
    for (const folder of left) removeFolder(folder);
    this.foundLeftovers = left.length > 0;
  }

  /** Notes a temporary folder that `use` works in, and removes it afterwards. */
  async using<Result>(folder: string, use: () => Promise<Result>): Promise<Result> {
    try {
      writeStateFile(this.#list, { folders: [...this.#folders.add(folder)] });
      return await use();
    } finally {
      removeFolder(folder);
      this.#folders.delete(folder);
    }
  }

  release(): void {
    rmSync(this.#list, { force: true });
    this.#unlock();
  }
}
