import { posix } from "node:path";
import { groupBy } from "../../../../../shared/group-by.ts";
import type { Manifest } from "../manifests.ts";
import { foldersAbove, type Repository } from "../repository.ts";
import { type GoFile, loadGoParser } from "./go-syntax.ts";
import type { ImportReader } from "./readers.ts";

type Member = GoFile & { path: string };

/** Go imports packages, not files, so an edge goes to each file that declares a name in use. */
export async function createReader(
  { files, read }: Repository,
  manifests: Manifest[],
): Promise<ImportReader> {
  const parse = await loadGoParser();
  const modules = manifests.filter(({ format }) => format === "go.mod");
  const byFolder = groupBy(files, (path) => (/(?<!_test)\.go$/.test(path) ? posix.dirname(path) : undefined));
  const parsed = new Map<string, Member[]>();

  function membersOf(folder: string): Member[] {
    const members =
      parsed.get(folder) ??
      (byFolder.get(folder) ?? []).map((path) => ({ path, ...parse(read(path) ?? "") }));
    parsed.set(folder, members);
    return members;
  }

  return (path, text) => {
    const neighbours = membersOf(posix.dirname(path));
    const file = neighbours.find((member) => member.path === path) ?? parse(text);
    const ownPackage = neighbours.filter(({ packageName }) => packageName === file.packageName);
    const imported = file.imports.flatMap(({ path: importPath, alias }) => {
      const folder = folderOf(importPath, path, modules);
      // A generator, kept out of the build by a constraint, may share the folder.
      const members = folder ? membersOf(folder).filter(({ packageName }) => packageName !== "main") : [];
      return alias === "_"
        ? runOnImport(members)
        : members.filter((member) => uses(file, member, alias ?? member.packageName));
    });
    return [...ownPackage.filter((member) => uses(file, member, ".")), ...imported].map(
      (member) => member.path,
    );
  };
}

/** The longest module path wins, as it does in a go.work. Of two with one path, the file's own does. */
function folderOf(importPath: string, from: string, modules: Manifest[]): string | undefined {
  const above = foldersAbove(from);
  const [module] = modules
    .flatMap(({ name, folder }) => (name && `${importPath}/`.startsWith(`${name}/`) ? { name, folder } : []))
    .sort(
      (a, b) =>
        b.name.length - a.name.length || Number(above.includes(b.folder)) - Number(above.includes(a.folder)),
    );
  return module && posix.join(module.folder, importPath.slice(module.name.length));
}

function uses({ used }: GoFile, { declared }: GoFile, qualifier: string): boolean {
  const prefix = qualifier === "." ? "" : `${qualifier}.`;
  return [...declared].some((name) => used.has(prefix + name));
}

function runOnImport(members: Member[]): Member[] {
  const withInit = members.filter(({ declared }) => declared.has("init"));
  return withInit.length > 0 ? withInit : members;
}
