import { existsSync, type Stats } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { writeAtomically } from "../atomic-write.ts";
import type { Repository } from "./repository.ts";

/** The blob that holds each file's bytes, by the file's stamp. It holds only while no blob is deleted. */
export type BlobCache = Map<string, string>;

export const BLOB_CACHE = "blob-cache.json";
const Entries = z.array(z.tuple([z.string(), z.string().regex(/^[0-9a-f]{40}$/)]));

/** Changes whenever the file does. Undefined for a file so fresh that it could change within the same tick. */
export function stampOf({ dev, ino, size, mtimeMs, ctimeMs }: Stats, takenAt: number): string | undefined {
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 50;
  return ctimeMs + tickMs < takenAt ? `${dev}:${ino}:${size}:${mtimeMs}:${ctimeMs}` : undefined;
}

export async function loadBlobCache({ folder }: Repository): Promise<BlobCache> {
  const path = join(folder, BLOB_CACHE);
  if (!existsSync(path)) return new Map();
  try {
    return new Map(Entries.parse(JSON.parse(await readFile(path, "utf8"))));
  } catch (error) {
    // A damaged cache costs only the time to read each file again.
    if (error instanceof SyntaxError || error instanceof z.ZodError) return new Map();
    throw error;
  }
}

export async function saveBlobCache({ folder }: Repository, cache: BlobCache): Promise<void> {
  await writeAtomically(join(folder, BLOB_CACHE), Buffer.from(JSON.stringify([...cache])));
}
