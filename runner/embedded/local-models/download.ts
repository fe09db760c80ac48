import { createHash } from "node:crypto";
import { createReadStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf, systemCodeOf, UsageError } from "../../config/errors.ts";
import { tryLock } from "../../machine/lock.ts";
import { type HubFile, openHubFile } from "./hub.ts";

/** Gets the number of bytes on disk so far. */
type OnProgress = (bytes: number) => void;

/** Downloads a file into a folder, or the rest of it, and gives its path. It gets that name only once checked. */
export async function download(file: HubFile, folder: string, onProgress: OnProgress): Promise<string> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const target = join(folder, file.path.replaceAll("/", "--"));
  const release = tryLock(`${target}.lock`);
  if (!release) throw new UsageError(`Another command is downloading ${file.path}. Wait for it to finish.`);
  try {
    if (existsSync(target) && (await isIntact(target, file))) return target;
    // Named for its content, so that a file that has changed on the hub is not joined to the old one's start.
    const partial = `${target}.${(file.sha256 ?? file.commit).slice(0, 12)}.part`;
    await fetchRest(file, partial, onProgress);
    if (!(await isIntact(partial, file))) {
      rmSync(partial);
      throw new UsageError(
        `${file.path} does not match its published size and SHA-256, and was discarded. Pull it again.`,
      );
    }
    renameSync(partial, target);
    return target;
  } finally {
    release();
  }
}

async function fetchRest(file: HubFile, partial: string, onProgress: OnProgress): Promise<void> {
  // With no size to go by, a part may be the whole, and asking for more would be refused.
  const kept = file.size === undefined ? 0 : (statSync(partial, { throwIfNoEntry: false })?.size ?? 0);
  if (file.size && kept >= file.size) return;
  const response = await openHubFile(file, kept);
  let bytes = response.status === 206 ? kept : 0;
  const output = await open(partial, bytes > 0 ? "a" : "w");
  try {
    onProgress(bytes);
    for await (const chunk of response.body ?? []) {
      await output.appendFile(chunk);
      bytes += chunk.length;
      // It will fail its check, and could fill the disk first.
      if (bytes > (file.size ?? Number.POSITIVE_INFINITY)) break;
      onProgress(bytes);
    }
    if (bytes < (file.size ?? 0)) throw new Error("it ended early");
    await output.sync();
  } catch (error) {
    const why =
      systemCodeOf(error) === "ENOSPC" ? "the disk is full" : (systemCodeOf(error) ?? messageOf(error));
    throw new UsageError(
      `The download of ${file.path} broke off (${why}). Run the same command to go on from there.`,
    );
  } finally {
    await output.close();
  }
}

async function isIntact(path: string, { size, sha256 }: HubFile): Promise<boolean> {
  if (size !== undefined && statSync(path).size !== size) return false;
  if (sha256 === undefined) return true;
  const hash = createHash("sha256");
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash);
  return hash.digest("hex") === sha256;
}
