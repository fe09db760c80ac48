import { posix } from "node:path";
import { reasonsByFolder } from "../../../sources/path-rules.ts";
import type { Manifest } from "../manifests.ts";
import { foldersAbove, type Repository } from "../repository.ts";
import { loadGrammar, type Node, present } from "./grammar.ts";
import type { ImportReader } from "./readers.ts";

interface Import {
  /** How many dots it begins with. */
  level: number;
  /** With slashes for dots. */
  module: string;
  /** What `from` takes out of it, which may be a module too. */
  name?: string;
}

export async function createReader({ files }: Repository, manifests: Manifest[]): Promise<ImportReader> {
  const grammar = await loadGrammar("python");
  const isPackage = (folder: string): boolean => files.has(posix.join(folder, "__init__.py"));
  const withSources = (folder: string): string[] =>
    [folder, posix.join(folder, "src")].filter((root) => root === "." || !isPackage(root));
  const projects = [
    ...manifests.filter(({ format }) => format === "pyproject.toml").map(({ folder }) => folder),
    ...[...files]
      .filter((path) => /(?:^|\/)setup\.(?:py|cfg)$/.test(path) && reasonsByFolder(path).length === 0)
      .map((path) => posix.dirname(path)),
  ];
  const sharedRoots = [
    ...projects.flatMap(withSources),
    ...["lib", "python"].filter((folder) => !isPackage(folder)),
  ];

  /** A folder inside a package is never on the path, so its types.py does not stand for the standard library's. */
  function rootsFor(path: string): string[] {
    const folders = foldersAbove(path);
    const outside = folders.slice(folders.findLastIndex((folder) => folder !== "." && isPackage(folder)) + 1);
    return [...new Set([...outside.flatMap(withSources), ...sharedRoots])];
  }

  function moduleAt(stem: string): string | undefined {
    return [posix.join(stem, "__init__.py"), `${stem}.py`].find((path) => files.has(path));
  }

  return (path, text) => {
    const roots = rootsFor(path);
    return grammar.parse(upToLastImport(text), importsIn).flatMap(({ level, module, name }) => {
      const bases = level === 0 ? roots : foldersAbove(path).slice(level - 1, level);
      for (const base of bases) {
        const found =
          (name && moduleAt(posix.join(base, module, name))) || moduleAt(posix.join(base, module));
        if (found) return found;
      }
      return [];
    });
  };
}

/** Most of a file comes after its imports, and need not be parsed. It is cut where a definition begins. */
function upToLastImport(text: string): string {
  const last = [...text.matchAll(/(?:^|[:;])[ \t]*(?:from[ \t.][^\n]*)?\bimport\b/gm)].at(-1)?.index;
  if (last === undefined) return "";
  const end = text.slice(last + 1).search(/\n(?:def|class) /);
  const start = text.slice(0, last + 1 + end);
  // An odd count means that the cut is inside a string, which would then be read as code.
  const isClosed = ['"""', "'''"].every((quotes) => start.split(quotes).length % 2 === 1);
  return end >= 0 && isClosed ? start : text;
}

function importsIn(root: Node): Import[] {
  return present(root.descendantsOfType(["import_statement", "import_from_statement"])).flatMap(
    (statement): Import[] => {
      const names = present(statement.childrenForFieldName("name")).map((name) =>
        toPath((name.childForFieldName("name") ?? name).text),
      );
      const from = statement.childForFieldName("module_name")?.text;
      if (from === undefined) return names.map((module) => ({ level: 0, module }));
      const module = from.replace(/^\.+/, "");
      const source = { level: from.length - module.length, module: toPath(module) };
      return names.length > 0 ? names.map((name) => ({ ...source, name })) : [source];
    },
  );
}

function toPath(dotted: string): string {
  return dotted.replace(/[\s\\]/g, "").replaceAll(".", "/");
}
