import type { Source } from "../../../sources/selection.ts";
import type { Manifest } from "../manifests.ts";
import type { Repository } from "../repository.ts";

/**
 * The repository's files that one file imports, significant or not, in any order. An import ends at the file that
 * re-exports a name. Not seen: computed imports, aliases in a bundler's config, changes to `sys.path`, calls of Go
 * methods, paths in a Rust macro's arguments, and Rust 2015's `use` from the crate's root.
 */
export type ImportReader = (path: string, text: string) => string[];

type LoadReader = () => Promise<{
  createReader(repository: Repository, manifests: Manifest[]): Promise<ImportReader>;
}>;

const javascript: LoadReader = () => import("./javascript.ts");

const READERS: Record<string, LoadReader> = {
  JavaScript: javascript,
  TypeScript: javascript,
  Svelte: javascript,
  Vue: javascript,
  Python: () => import("./python.ts"),
  Go: () => import("./go.ts"),
  Rust: () => import("./rust.ts"),
};

export function hasGraph(language: string): boolean {
  return language in READERS;
}

/** A language's parser is loaded with its first file. */
export function createImportFinder(
  repository: Repository,
  manifests: Manifest[],
): (path: string, source: Source) => Promise<string[]> {
  const readers = new Map<LoadReader, ImportReader>();
  return async (path, { language, text }) => {
    const load = READERS[language];
    if (!load) return [];
    const reader = readers.get(load) ?? (await (await load()).createReader(repository, manifests));
    readers.set(load, reader);
    return reader(path, text);
  };
}
