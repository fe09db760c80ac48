import { lstatSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { isSecretFile } from "../../shared/secret-files.ts";
import { foldersUnder } from "./folders.ts";
import { listFolder } from "./list-folder.ts";
import { bytesOf, fromRawPath, toRawPath } from "./raw-path.ts";
import { ifReadable } from "./readable.ts";

const DEPENDENCIES = /^(?:\.venv|venv|vendor|\.yarn|\.pnp\..*|bower_components)$/;

/**
 * Links into a checkout the ignored things that its checks need: installed packages and secret files.
 * Build outputs are not lent: they hold the new code, and a build in the copy would write over them.
 */
export function lendIgnored(workspace: string, copy: string): void {
  const folders = new Set<string>();
  // Not a recursive `readdir`, which from Node 22 on follows links, and so would reach files outside the copy.
  for (const { path, entries } of foldersUnder(toRawPath(copy), () => true)) {
    folders.add(fromRawPath(path));
    // The sandbox hides secret files where they are in the workspace, and would not hide a copy of one.
    for (const { name } of entries.filter((entry) => entry.isFile() && isSecretFile(entry.name))) {
      const secret = `${path}/${name}`;
      rmSync(bytesOf(secret));
      symlinkSync(bytesOf(toRawPath(workspace) + secret.slice(toRawPath(copy).length)), bytesOf(secret));
    }
  }
  for (const path of listFolder(workspace).ignored) {
    const [from, to, name] = [join(workspace, path), join(copy, path), basename(path)];
    if (!folders.has(dirname(to)) || lstatSync(to, { throwIfNoEntry: false })) continue;
    if (name === "node_modules") lendPackages(from, to);
    else if (DEPENDENCIES.test(name) || isSecretFile(name)) symlinkSync(from, to);
  }
}

/** One by one, so that a link to one of the workspace's own packages leads to the copy's, and caches stay apart. */
function lendPackages(from: string, to: string): void {
  mkdirSync(to);
  for (const entry of ifReadable(() => readdirSync(from, { withFileTypes: true })) ?? []) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    const link = entry.isSymbolicLink() ? readlinkSync(source) : undefined;
    if (entry.isDirectory() && entry.name.startsWith("@")) lendPackages(source, target);
    else if (!/^\.(?:cache|vite)/.test(entry.name))
      symlinkSync(link && !isAbsolute(link) ? link : source, target);
  }
}
