import { posix } from "node:path";
import { TomlError } from "smol-toml";
import * as z from "zod";
import { type Declared, MANIFEST_FORMATS } from "./manifest-formats.ts";
import { foldersAbove, type Repository } from "./repository.ts";

export interface Manifest extends Declared {
  path: string;
  folder: string;
  /** The file's name, such as go.mod. */
  format: string;
}

/** Those with significant files beneath them, which leaves out the manifests of fixtures and vendored code. */
export function readManifests(
  { files, read, notices }: Repository,
  significant: Iterable<string>,
): Manifest[] {
  const folders = new Set([...significant].flatMap(foldersAbove));
  return [...files].flatMap((path) => {
    const [folder, format] = [posix.dirname(path), posix.basename(path)];
    const parse = MANIFEST_FORMATS.get(format);
    const text = parse && folders.has(folder) ? read(path) : undefined;
    if (!parse || text === undefined) return [];
    try {
      const declared = parse(text);
      return { ...declared, dependencies: [...new Set(declared.dependencies)].sort(), path, folder, format };
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof TomlError || error instanceof z.ZodError))
        throw error;
      notices.add(
        `${path} is not valid, so its dependencies, and imports of its package by name, are missing.`,
      );
      return [];
    }
  });
}
