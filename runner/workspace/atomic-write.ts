import { randomUUID } from "node:crypto";
import { existsSync, renameSync, rmSync, type Stats, writeFileSync } from "node:fs";
import { type FileHandle, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { systemCodeOf } from "../config/errors.ts";

type Ownership = Pick<Stats, "uid" | "gid" | "mode">;

/** Readers see the old file or the new one, never a part. It takes the mode and owner of `previous`. */
export async function writeAtomically(
  path: string | Buffer,
  bytes: Uint8Array,
  previous?: Ownership,
): Promise<void> {
  const draft = draftBeside(path);
  const file = await open(draft, "wx", previous ? 0o600 : 0o666);
  try {
    await file.writeFile(bytes);
    if (previous) await inherit(file, previous);
    await file.sync();
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  } finally {
    await file.close();
  }
}

/** Likewise, for one of Gatehouse's own small files, which only the user may read. */
export function writePrivately(path: string, text: string): void {
  const draft = draftBeside(path);
  try {
    writeFileSync(draft, text, { flag: "wx", mode: 0o600, flush: true });
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw error;
  }
}

/** Byte for byte, since a folder's name need not be UTF-8. */
function draftBeside(path: string | Buffer): Buffer {
  const folder = dirname(Buffer.from(path).toString("latin1"));
  return Buffer.from(join(folder, `.gatehouse-${randomUUID()}.tmp`), "latin1");
}

async function inherit(file: FileHandle, { uid, gid, mode }: Ownership): Promise<void> {
  try {
    await file.chown(uid, gid);
  } catch (error) {
    // Only root may give a file away, and only to a user that its namespace knows.
    if (systemCodeOf(error) !== "EPERM" && systemCodeOf(error) !== "EINVAL") throw error;
  }
  await file.chmod(mode & 0o7777);
}
