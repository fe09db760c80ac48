import { randomUUID } from "node:crypto";
import type { Git } from "../../workspace/git/inert-git.ts";

export interface Blob {
  /** From the repository's top. */
  path: string;
  id: string;
  bytes: number;
}

/** Links and submodules have other modes. A blob that a partial clone lacks has no size. */
const REGULAR_FILE = /^100\d+ blob (\w+) +(\d+)\t(.*)$/s;
const LARGEST_FILE = 8 * 1024 * 1024;
const BATCH_BYTES = 32 * 1024 * 1024;

/** A commit's regular files, but for the huge. */
export async function listBlobs(git: Git, commit: string): Promise<Blob[]> {
  const listing = await git(["ls-tree", "-r", "-l", "-z", "--full-tree", commit]);
  return listing.split("\0").flatMap((entry) => {
    const [, id, size, path] = REGULAR_FILE.exec(entry) ?? [];
    return id && path && Number(size) <= LARGEST_FILE ? [{ path, id, bytes: Number(size) }] : [];
  });
}

/** Their texts, a batch at a time. */
export async function* readBlobs(git: Git, blobs: Blob[]): AsyncGenerator<[Blob, string]> {
  const marker = randomUUID();
  for (const batch of inBatches(blobs)) {
    const output = await git(["cat-file", `--batch=${marker}`], 0, batch.map(({ id }) => `${id}\n`).join(""));
    const texts = output.split(`${marker}\n`).slice(1);
    for (const [index, blob] of batch.entries()) yield [blob, texts[index]?.slice(0, -1) ?? ""];
  }
}

function inBatches(blobs: Blob[]): Blob[][] {
  const batches: Blob[][] = [];
  let room = -1;
  for (const blob of blobs) {
    if (blob.bytes > room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(blob);
    room -= blob.bytes;
  }
  return batches;
}
