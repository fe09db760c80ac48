import { createHash } from "node:crypto";
import { constants, fstatSync, type Stats } from "node:fs";
import { access, lstat, open } from "node:fs/promises";
import { dirname } from "node:path";
import type { ToolResult } from "../../journal/tool-result.ts";
import { ToolError } from "../../loop/tool.ts";
import { writeAtomically } from "../../workspace/atomic-write.ts";
import { makeFolders, throughHeldFolder } from "./held-folder.ts";

/** The most of a file that is in memory at once, and so the largest that can be edited. */
export const CHUNK_BYTES = 16_000_000;

/** For a file that grows, or that gives its size as 0, as those in /proc do. */
const SPARE_BYTES = 65_536;

/** Checked before opening: opening a pipe can wait for ever, and opening a device can act on it. */
export async function statRegularFile(path: string, name: string): Promise<Stats> {
  const stats = await lstat(path);
  if (stats.isFile()) return stats;
  if (stats.isDirectory()) throw new ToolError(`${name} is a folder. Name a file; search lists those in it.`);
  throw new ToolError(
    `${name} is a pipe, socket or device, not a file. If you need it, use bash with a timeout.`,
  );
}

export async function* readChunks(path: string, signal: AbortSignal): AsyncGenerator<Buffer> {
  const file = await throughHeldFolder(path, (steadyPath) =>
    open(steadyPath, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK),
  );
  // Each read sets a whole chunk aside, and a few of the largest bring on a full garbage collection.
  const highWaterMark = Math.min(CHUNK_BYTES, fstatSync(file.fd).size + SPARE_BYTES);
  for await (const chunk of file.createReadStream({ highWaterMark })) {
    if (signal.aborted) throw new ToolError("The run was interrupted while the file was being read.");
    yield chunk;
  }
}

export function sha256Of(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}

export async function saveFile(
  path: string,
  bytes: Buffer,
  previous?: Stats,
): Promise<ToolResult["details"]> {
  // Renaming over a file would get round its being read-only.
  if (previous) await access(path, constants.W_OK);
  else await makeFolders(dirname(path));
  await throughHeldFolder(path, (steadyPath) => writeAtomically(steadyPath, bytes, previous));
  return { kind: "write", path, sha256: sha256Of(bytes) };
}
