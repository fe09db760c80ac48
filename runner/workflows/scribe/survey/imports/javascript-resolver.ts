import { posix, relative, sep } from "node:path";
import { ResolverFactory } from "oxc-resolver";
import type { Manifest } from "../manifests.ts";
import type { Repository } from "../repository.ts";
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
  { root, files }: Repository,
  manifests: Manifest[],
): (from: string, specifier: string) => string | undefined {
  const configured = new ResolverFactory({ ...OPTIONS, tsconfig: "auto" });
  const plain = new ResolverFactory(OPTIONS);
  const packages = new Map(
    manifests.filter(({ format }) => format === "package.json").map((manifest) => [manifest.name, manifest]),
  );

  function inRepository(absolute: string | undefined): string | undefined {
    const path = absolute && relative(root, absolute).replaceAll(sep, "/");
    return path && files.has(path) ? path : undefined;
  }

  function inWorkspace(specifier: string): string | undefined {
    const [, name = "", rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
    const manifest = packages.get(name);
    if (!manifest) return undefined;
    return [...exportedAs(`.${rest}`, manifest), `src${rest}`, rest.slice(1) || "index"]
      .flatMap(sourcesBehind)
      .map((path) => posix.join(manifest.folder, path))
      .find((path) => files.has(path));
  }

  return (from, written) => {
    // A bundler's query, as in ./worker?url.
    const specifier = written.replace(/\?.*/, "");
    const file = `${root}/${from}`;
    const { path, error } = configured.resolveFileSync(file, specifier);
    // A tsconfig.json that cannot be loaded fails every import beneath it.
    return (
      inRepository(error ? plain.sync(posix.dirname(file), specifier).path : path) ?? inWorkspace(specifier)
    );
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
