import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../config/errors.ts";
import { ProgramError } from "../run-program.ts";
import { loadLatest } from "./latest.ts";
import type { Repository } from "./repository.ts";

/** A file in a store that no run uses any more. */
export const DAMAGED = "damaged";

export class DamagedStoreError extends UsageError {}

/** How git, with no locale, words the system's errors. */
const SYSTEM_ERRORS = {
  ENOSPC: /No space left on device|Out of diskspace/,
  EDQUOT: /Disk quota exceeded/,
  EROFS: /Read-only file system/,
  EACCES: /Permission denied|insufficient permission/,
  EIO: /Input\/output error/,
  EMFILE: /Too many open files/,
  ENOMEM: /Cannot allocate memory|[Oo]ut of memory/,
  EAGAIN: /Resource temporarily unavailable/,
};

/** `fsck` also objects to a workspace's odd files, such as a malformed .gitmodules, which are stored well enough. */
const ABOUT_CONTENT =
  /^(?:notice|warning in \w+ \w+|error in (?:blob|tree) \w+: git(?:modules|attributes)\w+): /;

/** These objections quote the file, whose words could pass for git's own. */
const WITHOUT_QUOTATIONS = ["Name", "Path", "Update", "Url"].flatMap((part) => [
  "-c",
  `fsck.gitmodules${part}=ignore`,
]);

/** The same store, whose failures say whether the machine or the store is at fault. */
export function diagnosing(store: Repository): Repository {
  const diagnose = async (error: unknown): Promise<never> => {
    if (!isFatal(error)) throw error;
    throwIfSystemError(error, store);
    throw (await isSound(store)) ? error : giveUp(store);
  };
  return {
    folder: store.folder,
    git: (args, input) => store.git(args, input).catch(diagnose),
    gitBytes: (args, input) => store.gitBytes(args, input).catch(diagnose),
  };
}

/** Sees to it that the next command begins a new store. This one is kept until it is pruned. */
export function giveUp({ folder }: Repository): DamagedStoreError {
  writeFileSync(join(folder, DAMAGED), "");
  return new DamagedStoreError(
    `The snapshots in ${folder} are damaged, so undo cannot take back what they recorded. Your files are not affected. Go on, and new snapshots are begun.`,
  );
}

function isFatal(error: unknown): error is ProgramError {
  return error instanceof ProgramError && error.exitCode === 128;
}

async function isSound(store: Repository): Promise<boolean> {
  const latest = loadLatest(store);
  try {
    await store.git([...WITHOUT_QUOTATIONS, "fsck", "--no-dangling", ...(latest ? [latest.id] : [])]);
    return true;
  } catch (error) {
    if (!(error instanceof ProgramError) || error.exitCode === null) throw error;
    throwIfSystemError(error, store);
    return error.exitCode === 1 && error.complaint.split("\n").every((line) => ABOUT_CONTENT.test(line));
  }
}

/** Such a fault may pass, and says nothing of the store. */
function throwIfSystemError(error: ProgramError, { folder }: Repository): void {
  const code = Object.entries(SYSTEM_ERRORS).find(([, words]) => words.test(error.message))?.[0];
  if (code) throw Object.assign(error, { code, syscall: "write", path: folder });
}
