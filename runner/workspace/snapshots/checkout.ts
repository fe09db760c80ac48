import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { bytesOf, toRawPath } from "../raw-path.ts";
import type { Repository } from "./repository.ts";
import { type Tree, withBytes } from "./tree.ts";

export async function checkOut(repository: Repository, tree: Tree, folder: string): Promise<void> {
  const entries = await withBytes(repository, [...tree.values()]);
  mkdirSync(folder, { recursive: true });
  if (readdirSync(folder).length > 0) throw new Error(`${folder} is not empty, so no snapshot can go there.`);
  const root = toRawPath(folder);

  // Every folder is made before any link, and nothing is replaced. So no write goes through a link,
  // even where the file system takes two names for one.
  for (const parent of new Set(entries.map(({ path }) => dirname(path))))
    mkdirSync(bytesOf(join(root, parent)), { recursive: true });
  for (const { path, kind, bytes } of entries) {
    const target = bytesOf(join(root, path));
    if (kind === "link") symlinkSync(bytes, target);
    else writeFileSync(target, bytes, { flag: "wx", mode: kind === "executable" ? 0o777 : 0o666 });
  }
}
