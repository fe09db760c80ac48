import { parse as parseToml } from "smol-toml";
import * as z from "zod";

/** What a manifest says. Paths are relative to its folder. */
export interface Declared {
  /** What other code imports it by. */
  name?: string;
  dependencies: string[];
  /** Files that it runs as commands. */
  programs?: string[];
  /** Files that may stand behind each subpath or `#import` of the package, where "." is the package itself. */
  exports?: Record<string, string[]>;
  /** Dependencies that go by another name in the code, with their own names. */
  renamed?: Record<string, string>;
  /** Of a crate whose library is not named after it. */
  libraryName?: string;
}

export const MANIFEST_FORMATS = new Map<string, (text: string) => Declared>([
  ["package.json", readPackageJson],
  ["pyproject.toml", readPyproject],
  ["requirements.txt", (text) => ({ dependencies: requirementNames(text.split("\n")) })],
  ["go.mod", readGoMod],
  ["Cargo.toml", readCargoToml],
  ["composer.json", (text) => ({ dependencies: Object.keys(Composer.parse(JSON.parse(text)).require) })],
  ["Gemfile", (text) => ({ dependencies: captures(text, /^gem ["']([^"']+)/gm) })],
]);

const Table = z.record(z.string(), z.unknown()).catch({});
const Name = z.string().optional().catch(undefined);
const Composer = z.object({ require: Table });

const PackageJson = z.object({
  name: Name,
  main: Name,
  module: Name,
  source: Name,
  bin: z.unknown().optional(),
  exports: z.unknown().optional(),
  imports: Table,
  dependencies: Table,
  peerDependencies: Table,
});

function readPackageJson(text: string): Declared {
  const { name, main, module, source, bin, exports, imports, dependencies, peerDependencies } =
    PackageJson.parse(JSON.parse(text));
  const subpaths = Object.entries(Table.parse(exports)).filter(([key]) => key.startsWith("."));
  const byPath = { ...imports, ...(subpaths.length > 0 ? Object.fromEntries(subpaths) : { ".": exports }) };
  byPath["."] = [source, byPath["."], module, main];
  return {
    name,
    dependencies: Object.keys({ ...dependencies, ...peerDependencies }),
    programs: stringsIn(bin),
    exports: Object.fromEntries(Object.entries(byPath).map(([key, targets]) => [key, stringsIn(targets)])),
  };
}

const Pyproject = z.object({
  project: z.object({ name: Name, dependencies: z.array(z.string()).default([]), scripts: Table }).optional(),
  tool: z
    .object({ poetry: z.object({ name: Name, dependencies: Table, scripts: Table }).optional() })
    .optional(),
});

function readPyproject(text: string): Declared {
  const { project, tool } = Pyproject.parse(parseToml(text));
  const poetry = tool?.poetry;
  const modules = stringsIn([project?.scripts, poetry?.scripts]).map((target) =>
    target.replace(/:.*/, "").replaceAll(".", "/"),
  );
  return {
    name: project?.name ?? poetry?.name,
    dependencies: [
      ...requirementNames(project?.dependencies ?? []),
      ...Object.keys(poetry?.dependencies ?? {}).filter((name) => name !== "python"),
    ],
    programs: modules
      .flatMap((module) => [module, `src/${module}`])
      .flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]),
  };
}

function readGoMod(text: string): Declared {
  const required = captures(text, /^require\s*(\([\s\S]*?(?:^[ \t]*\)|(?![\s\S]))|.*)/gm).flatMap((block) =>
    block.split("\n"),
  );
  return {
    name: captures(text, /^[ \t]*module\s+"?([^\s"]+)/gm)[0],
    dependencies: required
      .filter((line) => !/\/\/\s*indirect/.test(line))
      .flatMap((line) => captures(line, /^\s*"?(\w[^\s"]*)"?\s+v\d/g)),
  };
}

const Target = z.object({ name: Name, path: Name });
const CargoToml = z.object({
  package: z.object({ name: Name }).optional(),
  lib: Target.optional(),
  bin: z.array(Target).default([]),
  dependencies: Table,
  target: z.record(z.string(), z.object({ dependencies: Table })).default({}),
});

function readCargoToml(text: string): Declared {
  const cargo = CargoToml.parse(parseToml(text));
  const needed = [cargo, ...Object.values(cargo.target)].flatMap(({ dependencies }) =>
    Object.entries(dependencies),
  );
  const renamed = needed.flatMap(([alias, details]) =>
    stringsIn(Table.parse(details).package).map((name) => [alias, name]),
  );
  return {
    name: cargo.package?.name,
    dependencies: needed.map(([name]) => name),
    programs: ["src/main.rs", ...stringsIn(cargo.bin.map(({ path }) => path))],
    exports: { ".": [cargo.lib?.path ?? "src/lib.rs"] },
    libraryName: cargo.lib?.name,
    renamed: Object.fromEntries(renamed),
  };
}

/** An address or an option names no package. */
function requirementNames(lines: string[]): string[] {
  return lines.flatMap((line) => captures(line, /^\s*(\w[\w.-]*)(?:$|[\s[<>=!~;@(])/g));
}

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap(([, captured]) => captured ?? []);
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
