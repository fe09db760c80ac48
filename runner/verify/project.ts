import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { decodeSavedText } from "../config/saved-text.ts";
import { toRawPath } from "../workspace/raw-path.ts";
import { ifReadable, readRegularFile } from "../workspace/readable.ts";

/** A look at a workspace's files that runs nothing. Paths are relative to it, and what cannot be read is empty. */
export interface Project {
  root: string;
  has(path: string): boolean;
  list(folder: string): string[];
  text(path: string): string;
}

/** A check may name a large program, and an answer may cite a larger log. */
const MOST_BYTES = 64_000_000;

export function projectAt(root: string): Project {
  return {
    root,
    has: (path) => existsSync(join(root, path)),
    list: (folder) => ifReadable(() => readdirSync(join(root, folder)))?.sort() ?? [],
    text: (path) => textOf(ifReadable(() => readUnlessHuge(realpathSync(join(root, path))))),
  };
}

/** However the file was saved, its lines end in "\n". */
export function textOf(bytes: Buffer | undefined): string {
  return bytes === undefined ? "" : decodeSavedText(bytes);
}

function readUnlessHuge(path: string): Buffer | undefined {
  return statSync(path).size > MOST_BYTES ? undefined : readRegularFile(toRawPath(path));
}
