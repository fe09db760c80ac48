import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { dumpDatabase, loadDatabase } from "./sqlite-text.ts";

/** Files by their paths. A database is `NAME.sqlite.sql`, and a git repository is `NAME.git-export`. */
export type Texts = Record<string, string>;

/** The files under these paths of `root`, but for those that `leaveOut` matches. */
export function readAsText(root: string, paths: string[], leaveOut = /^$/): Texts {
  const visit = (path: string): [string, string][] => {
    const full = join(root, path);
    if (leaveOut.test(path) || /\.sqlite-(wal|shm)$/.test(path)) return [];
    if (path.endsWith(".sqlite")) return [[`${path}.sql`, dumpDatabase(full)]];
    if (existsSync(join(full, "HEAD"))) return [[`${path}.git-export`, git(full, ["fast-export", "--all"])]];
    if (!existsSync(`${full}/`)) return [[path, readFileSync(full, "utf8")]];
    return readdirSync(full).flatMap((name) => visit(join(path, name)));
  };
  return Object.fromEntries(paths.flatMap(visit));
}

export function writeFromText(root: string, texts: Texts): void {
  for (const [path, text] of Object.entries(texts)) {
    const full = join(root, path.replace(/(?<=\.sqlite)\.sql$|\.git-export$/, ""));
    mkdirSync(dirname(full), { recursive: true });
    if (path.endsWith(".sqlite.sql")) loadDatabase(full, text);
    else if (path.endsWith(".git-export")) loadRepository(full, text);
    else writeFileSync(full, text);
  }
}

/** As if they had been made in the folder `to`. Ledger entries are hashed, and stay as they are. */
export function moved(texts: Texts, from: string, to: string): Texts {
  // Snapshots and memory are filed under the start of a hash of the workspace's path.
  const [was, is] = [from, to].map((root) => createHash("sha256").update(`${root}/work`).digest("hex"));
  const rename = (path: string) =>
    path.replace(/[0-9a-f]{12,}/, (key) => (was.startsWith(key) ? is.slice(0, key.length) : key));
  const move = (line: string) => (line.includes('"prev_hash"') ? line : line.replaceAll(from, to));
  return Object.fromEntries(
    Object.entries(texts).map(([path, text]) => [rename(path), text.replace(/.+/g, move)]),
  );
}

function loadRepository(folder: string, exported: string): void {
  const isCheckedOut = folder.endsWith("/.git");
  mkdirSync(isCheckedOut ? folder : join(folder, "users"), { recursive: true });
  git(folder, ["init", "--quiet", "--template=", "--initial-branch=main"]);
  git(folder, ["config", "core.bare", String(!isCheckedOut)]);
  git(folder, ["fast-import", "--quiet"], exported);
  if (isCheckedOut) git(folder, ["read-tree", "HEAD"]);
}

function git(folder: string, args: string[], input = ""): string {
  const env = { PATH: process.env.PATH, GIT_DIR: folder, GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("git", args, { env, input, encoding: "utf8" });
}
