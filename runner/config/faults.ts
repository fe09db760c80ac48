import { existsSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stateFolder } from "./home.ts";

/** Where a fault is, and the way round it if Gatehouse can be told to use another folder. */
interface Place {
  path: string;
  /** The path, or the folder of ours that it is in. */
  folder: string;
  orElse: string;
}

const denied = ({ path, orElse }: Place): string =>
  `Permission is denied for ${path}. Correct the owner or mode of it or its folder${orElse}.`;
const outOfFiles = (): string => "Too many files are open. Close other programs, or raise `ulimit -n`.";

const EXPLANATIONS: Record<string, (place: Place) => string> = {
  ENOSPC: ({ folder }) => `The disk that holds ${folder} is full. Free some space on it.`,
  EDQUOT: ({ folder }) => `Your quota on the disk that holds ${folder} is used up. Free some space on it.`,
  EROFS: ({ folder, orElse }) => `The disk that holds ${folder} is read-only. Make it writable${orElse}.`,
  EIO: ({ folder, orElse }) =>
    `The disk that holds ${folder} has failed to read or write. Check it${orElse}.`,
  EACCES: denied,
  EPERM: denied,
  EISDIR: ({ path }) => `${path} is a folder, where a file should be. Move it away.`,
  ENOTDIR: ({ path, orElse }) =>
    `A file is where a folder should be, on the way to ${path}. Move it away${orElse}.`,
  EMFILE: outOfFiles,
  ENFILE: outOfFiles,
};

/** A write that fails is undone, so a full disk may show a little room. */
const LEAST_ROOM_BYTES = 256 * 1024;

/** What is wrong with this machine and what to do about it, if that is what `error` comes from. */
export function explainFault(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code = "", syscall, path }: NodeJS.ErrnoException = error;
  if (syscall === undefined) return explainFault(error.cause);
  if (code === "ENOENT" && syscall === "uv_cwd")
    return "The current folder has been deleted. Change to one that exists.";
  if (code === "ENOENT" && path !== undefined && tmpdir().startsWith(path) && !existsSync(tmpdir()))
    return `There is no temporary folder ${tmpdir()}. Make it, or set TMPDIR to another.`;
  if (path !== undefined) return EXPLANATIONS[code]?.(placeOf(path));
  // A write to a file that is already open does not say which.
  if (code !== "ENOSPC") return undefined;
  return (
    explainIfFull(stateFolder()) ?? explainIfFull(tmpdir()) ?? "The disk is full. Free some space on it."
  );
}

/** For a failure that does not give its cause. */
export function explainIfFull(folder: string): string | undefined {
  return isFull(folder) ? EXPLANATIONS.ENOSPC?.(placeOf(folder)) : undefined;
}

function placeOf(path: string): Place {
  const [home, temporary] = [stateFolder(), tmpdir()];
  if (`${path}/`.startsWith(`${home}/`))
    return { path, folder: home, orElse: ", or set GATEHOUSE_HOME to another folder" };
  if (path.startsWith(join(temporary, "gatehouse-")))
    return { path, folder: temporary, orElse: ", or set TMPDIR to another folder" };
  return { path, folder: path, orElse: "" };
}

function isFull(folder: string): boolean {
  if (!existsSync(folder)) return false;
  const { bavail, bsize, files, ffree } = statfsSync(folder);
  return bavail * bsize < LEAST_ROOM_BYTES || (files > 0 && ffree === 0);
}
