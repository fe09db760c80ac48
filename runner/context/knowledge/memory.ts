import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { hashText } from "../../../shared/hash.ts";
import { maskSecrets } from "../../../shared/mask.ts";
import { decodeSavedText } from "../../config/saved-text.ts";
import { writePrivately } from "../../workspace/atomic-write.ts";
import { oneLine } from "./front-matter.ts";
import { foldersFromRoot, type Site } from "./library.ts";

type Folders = Pick<Site, "workspace" | "home">;

/**
 * One for each repository. It is in the state folder, so that a note is no change to the project,
 * and a repository cannot bring notes of its own.
 */
export function memoryPath({ workspace, home }: Folders): string {
  const [root = workspace] = foldersFromRoot(workspace);
  const name = basename(root)
    .replace(/[^\w-]/g, "_")
    .slice(0, 40);
  return join(home, "memory", `${name}-${hashText(root).slice(0, 12)}.md`);
}

export function readMemory(folders: Folders): string {
  return decodeSavedText(bytesIn(memoryPath(folders))).trim();
}

/** Adds a line, unless it is there already, and gives the fact as it is kept. */
export function addToMemory(folders: Folders, fact: string): string {
  const path = memoryPath(folders);
  const kept = oneLine(maskSecrets(fact));
  const bytes = bytesIn(path);
  const text = decodeSavedText(bytes);
  if (text.split("\n").includes(`- ${kept}`)) return kept;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // An editor may have saved it in an encoding that UTF-8 cannot be added to.
  if (!bytes.equals(Buffer.from(text))) writePrivately(path, text);
  appendFileSync(path, `${text === "" || text.endsWith("\n") ? "" : "\n"}- ${kept}\n`, { mode: 0o600 });
  return kept;
}

function bytesIn(path: string): Buffer {
  return existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
}
