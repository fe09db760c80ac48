import { posix } from "node:path";
import type { Source } from "../../sources/selection.ts";
import { sourcesBehind } from "./imports/built-files.ts";
import type { Manifest } from "./manifests.ts";

const BY_NAME =
  /(?:^|\/)(?:__main__|manage|wsgi|asgi)\.py$|^(?:src\/)?\w+\/__init__\.py$|^(?:src\/|app\/)?(?:main|index|app|server|cli)\.\w+$/;

const BY_TEXT: Record<string, RegExp> = {
  C: /^(?:int\s+)?main\s*\(/m,
  "C#": /^[ \t]*(?:\w+ )*static (?:async )?\S+ Main\(/m,
  "C++": /^(?:int\s+)?main\s*\(/m,
  Go: /^func main\(\)/m,
  Java: /^[ \t]*public static void main\(/m,
  Kotlin: /^fun main\(/m,
  Rust: /^(?:pub )?(?:async )?fn main\(/m,
};

/** Where running or importing the project begins: what a manifest names, a `main` function, or a usual name. */
export function findEntryPoints(sources: Map<string, Source>, manifests: Manifest[]): string[] {
  const declared = manifests.flatMap(({ folder, format, name = "", programs = [], exports }) => {
    const library = format === "pyproject.toml" ? pythonPackageOf(name) : (exports?.["."] ?? []);
    const firstOf = (targets: string[]): string[] =>
      targets
        .flatMap(sourcesBehind)
        .map((path) => posix.join(folder, path))
        .filter((path) => sources.has(path))
        .slice(0, 1);
    return [...programs.flatMap((program) => firstOf([program])), ...firstOf(library)];
  });
  const evident = [...sources]
    .filter(
      ([path, { language, text }]) =>
        BY_NAME.test(path) || (BY_TEXT[language]?.test(text) && posix.basename(path) !== "build.rs"),
    )
    .map(([path]) => path);
  return [...new Set([...declared, ...evident])].sort();
}

function pythonPackageOf(name: string): string[] {
  const file = `${name.toLowerCase().replaceAll("-", "_")}/__init__.py`;
  return [file, `src/${file}`];
}
