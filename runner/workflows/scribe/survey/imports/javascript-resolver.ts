import { isBuiltin } from "node:module";
import { posix, relative, sep } from "node:path";
import { ResolverFactory } from "oxc-resolver";
import type { Manifest } from "../manifests.ts";
import { foldersAbove, type Repository } from "../repository.ts";
import { sourcesBehind } from "./built-files.ts";

const OPTIONS = {
  extensions: [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".svelte"],
  extensionAlias: {
    ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
    ".jsx": [".tsx", ".jsx"],
    ".mjs": [".mts", ".mjs"],
    ".cjs": [".cts", ".cjs"],
  },
  conditionNames: ["source", "import", "require", "node"],
  symlinks: false,
  nodePath: false,
};

/** Gives the same answers whether or not the project has been installed and built. */
export function createResolver(
  { root, files, notices }: Repository,
  manifests: Manifest[],
): (from: string, specifier: string) => string | undefined {
  const configured = new ResolverFactory({ ...OPTIONS, tsconfig: "auto" });
  const plain = new ResolverFactory(OPTIONS);
  const packages = manifests.filter(({ format }) => format === "package.json");

  function inRepository(absolute: string | undefined): string | undefined {
    const path = absolute && relative(root, absolute).replaceAll(sep, "/");
    return path && files.has(path) ? path : undefined;
  }

  function firstSource({ folder }: Manifest, targets: string[]): string | undefined {
    return targets
      .flatMap(sourcesBehind)
      .map((path) => posix.join(folder, path))
      .find((path) => files.has(path));
  }

  function byManifest(from: string, specifier: string): string | undefined {
    if (specifier.startsWith("#")) {
      const own = foldersAbove(from).flatMap((above) => packages.filter(({ folder }) => folder === above))[0];
      return own && firstSource(own, exportedAs(specifier, own));
    }
    const [, name = "", rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
    const named = isBuiltin(specifier) ? undefined : packages.find((manifest) => manifest.name === name);
    return (
      named && firstSource(named, [...exportedAs(`.${rest}`, named), `src${rest}`, rest.slice(1) || "index"])
    );
  }

  return (from, written) => {
    // A bundler's query, as in ./worker?url.
    const specifier = written.replace(/\?.*/, "");
    const file = `${root}/${from}`;
    const { path, error } = configured.resolveFileSync(file, specifier);
    const broken = /^Failed to load tsconfig "(.+?)"/.exec(error ?? "")?.[1];
    if (broken)
      notices.add(`${relative(root, broken)} is not valid, so imports through its paths are missing.`);
    // A tsconfig.json that cannot be loaded fails every import beneath it.
    const found = error ? plain.sync(posix.dirname(file), specifier).path : path;
    return inRepository(found) ?? byManifest(from, specifier);
  };
}

function exportedAs(subpath: string, { exports = {} }: Manifest): string[] {
  return (
    exports[subpath] ??
    Object.entries(exports).flatMap(([pattern, targets]) => {
      const [before = "", after] = pattern.split("*");
      if (after === undefined || !subpath.startsWith(before) || !subpath.endsWith(after)) return [];
      return targets.map((target) =>
        target.split("*").join(subpath.slice(before.length, subpath.length - after.length)),
      );
    })
  );
}
