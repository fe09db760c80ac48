import { posix } from "node:path";
import type { Manifest } from "../manifests.ts";
import { foldersAbove, type Repository } from "../repository.ts";
import { loadGrammar } from "./grammar.ts";
import type { ImportReader } from "./readers.ts";
import { createModuleTree, type Module } from "./rust-modules.ts";

/** An edge goes to each module that a file declares, and to the deepest module on each path that it names. */
export async function createReader(repository: Repository, manifests: Manifest[]): Promise<ImportReader> {
  const tree = createModuleTree(repository, await loadGrammar("rust"));
  const crates = manifests.filter(({ format }) => format === "Cargo.toml");
  const packages = crates.filter(({ name }) => name);
  // A file's place depends on the root that leads to it, so the roots come first.
  const roots =
    crates.length > 0
      ? crates.flatMap((crate) => rootsOf(crate, repository.files))
      : [...repository.files].filter((path) => /(?:^|\/)(?:lib|main)\.rs$/.test(path));
  for (const root of roots) tree.modulesIn(root);

  /** By the names that the package's code knows them by. */
  function librariesFor(path: string): Map<string, string> {
    const around = foldersAbove(path).flatMap((folder) => crates.filter((crate) => crate.folder === folder));
    const { name: own = "", dependencies = [] } = around[0] ?? {};
    return new Map(
      [own, ...dependencies].flatMap((alias) => {
        const realName = around.map(({ renamed }) => renamed?.[alias]).find(Boolean);
        const crate = packages.find(({ name }) => name === (realName ?? alias));
        const known = realName ? alias : (crate?.libraryName ?? alias);
        return crate ? [[known.replaceAll("-", "_"), libraryOf(crate)]] : [];
      }),
    );
  }

  return (path) => {
    const libraries = librariesFor(path);
    function resolve(from: Module, segments: string[]): Module[] {
      // A leading :: names a crate, whatever modules are near.
      const [first = "", ...rest] = segments[0] === "" ? segments.slice(1) : segments;
      if (segments[0] !== "" && step(from, first).length > 0) return descend(from, segments);
      const library = libraries.get(first);
      return library
        ? tree
            .modulesIn(library)
            .slice(0, 1)
            .flatMap((root) => descend(root, rest))
        : [];
    }
    return tree
      .modulesIn(path)
      .flatMap((module) => [
        ...module.children,
        ...module.paths.flatMap((segments) => resolve(module, segments)),
      ])
      .map(({ file }) => file);
  };
}

function libraryOf({ folder, exports }: Manifest): string {
  return posix.join(folder, exports?.["."]?.[0] ?? "");
}

function rootsOf(crate: Manifest, files: ReadonlySet<string>): string[] {
  const bin = posix.join(crate.folder, "src/bin/");
  return [
    libraryOf(crate),
    ...[...(crate.programs ?? []), "build.rs"].map((path) => posix.join(crate.folder, path)),
    ...[...files].filter(
      (path) => path.startsWith(bin) && /^[^/]+(?:\/main)?\.rs$/.test(path.slice(bin.length)),
    ),
  ];
}

function descend(module: Module, [segment, ...rest]: string[]): Module[] {
  const next = segment === undefined ? [] : step(module, segment);
  return next.length > 0 ? next.flatMap((inner) => descend(inner, rest)) : [module];
}

/** Several, where each platform has its own module of one name. */
function step(module: Module, segment: string): Module[] {
  if (segment === "self") return [module];
  if (segment === "super") return module.parent ? [module.parent] : [];
  if (segment === "crate") return module.parent ? step(module.parent, segment) : [module];
  return module.children.filter(({ name }) => name === segment);
}
