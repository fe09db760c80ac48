import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
} from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, sep } from "node:path";
import { maskSecrets } from "../../../shared/mask.ts";
import { isSecretFile } from "../../../shared/secret-files.ts";
import { JOINERS, UNSEEN } from "../../../shared/unseen.ts";
import { systemCodeOf } from "../../config/errors.ts";
import { decodeSavedText } from "../../config/saved-text.ts";
import type { Place } from "../../extensions/extension.ts";
import { isInside } from "../../workspace/bounds.ts";

export type Site = Pick<Place, "workspace" | "home" | "notify">;

/** More than any window's share, so that nothing is lost by reading no further. */
const MOST_BYTES = 128_000;
const MOST_ENTRIES = 200;
const MOST_NOTICES = 10;
const PROSE = /\.(md|mdc|mdx|markdown|txt)$/i;

/**
 * The one way in which a file comes into a prompt without the model asking the gate for it.
 * A repository may be a stranger's, so its links and imports lead only to prose in the workspace.
 */
export class Library {
  /** From the repository's root down to the workspace. */
  readonly projectFolders: string[];
  readonly userFolders: string[];
  readonly #site: Site;
  readonly #stateFolder: string;
  #notices = 0;

  constructor(site: Site) {
    this.#site = site;
    this.#stateFolder = realPathOf(site.home);
    this.projectFolders = foldersFromRoot(site.workspace);
    this.userFolders = [this.#stateFolder, join(realPathOf(homedir()), ".agents")];
  }

  /** Nothing, if it is not there. If it is there and cannot be had, the user is told why. */
  read(path: string, importer?: string): string | undefined {
    return this.#ifThere(path, () => {
      const refusal = this.#refusal(path, realpathSync.native(path), importer);
      if (refusal) return this.leaveOut(path, refusal);
      const bytes = readStart(path);
      return bytes && presentable(decodeSavedText(bytes));
    });
  }

  /** The paths in a folder, in order. */
  list(folder: string): string[] {
    const names = this.#ifThere(folder, () => readdirSync(folder).sort()) ?? [];
    if (names.length > MOST_ENTRIES) this.leaveOut(folder, `only its first ${MOST_ENTRIES} entries are read`);
    return names.slice(0, MOST_ENTRIES).map((name) => join(folder, name));
  }

  /** What is in the user's folders of this name, first so that a repository cannot pose as them, then in the nearest. */
  shelves(users: string, projects: readonly string[]): string[] {
    return [
      ...this.userFolders.map((folder) => join(folder, users)),
      ...this.projectFolders.toReversed().flatMap((folder) => projects.map((name) => join(folder, name))),
    ].flatMap((shelf) => this.list(shelf));
  }

  /** Never absolute: small models that are shown an absolute path go on to invent their own. */
  nameOf(path: string): string {
    return this.#isUsers(path) ? `the user's own ${basename(path)}` : relative(this.#site.workspace, path);
  }

  leaveOut(path: string, why: string): undefined {
    const name = this.#isUsers(path) ? path : this.nameOf(path);
    if (this.#notices++ < MOST_NOTICES) this.#site.notify(`Not loaded: ${name} (${why}).`);
  }

  #refusal(path: string, real: string, importer: string | undefined): string | undefined {
    if (isSecretFile(path) || isSecretFile(real)) return "it is a secret file, or leads to one";
    if (this.#isUsers(importer ?? path)) return undefined;
    if (real === path && importer === undefined) return undefined;
    const { workspace } = this.#site;
    if (!isInside(workspace, real)) return "it leads outside the workspace";
    const isClosed =
      isInside(this.#stateFolder, real) || relative(workspace, real).split(sep).includes(".git");
    if (isClosed) return "it leads into .git or the state folder";
    return PROSE.test(real) ? undefined : "a link or an import must lead to Markdown or text";
  }

  /** What an agent could have written does not count as the user's. */
  #isUsers(path: string): boolean {
    if (isInside(this.#stateFolder, path)) return true;
    return !isInside(this.#site.workspace, path) && this.userFolders.some((folder) => isInside(folder, path));
  }

  #ifThere<Value>(path: string, get: () => Value): Value | undefined {
    try {
      return get();
    } catch (error) {
      const code = systemCodeOf(error);
      if (code === undefined) throw error;
      return code === "ENOENT" || code === "ENOTDIR"
        ? undefined
        : this.leaveOut(path, `it cannot be read: ${code}`);
    }
  }
}

/** Outside a repository, the workspace alone. */
export function foldersFromRoot(workspace: string): string[] {
  const folders: string[] = [];
  for (let folder = workspace; folder !== folders[0]; folder = dirname(folder)) {
    folders.unshift(folder);
    if (existsSync(join(folder, ".git"))) return folders;
  }
  return [workspace];
}

/** Where a path leads, or the path itself if nothing is there. */
export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}

/** Waits on no pipe. The start ends at a line's end, since half a character would pass for another encoding. */
function readStart(path: string): Buffer | undefined {
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    if (!fstatSync(file).isFile()) return undefined;
    const bytes = Buffer.alloc(MOST_BYTES);
    const length = readSync(file, bytes);
    return bytes.subarray(0, length < MOST_BYTES ? length : bytes.lastIndexOf("\n") + 1 || length);
  } finally {
    closeSync(file);
  }
}

/** The model is shown no credential, and nothing that a person who read the file would not have seen. */
function presentable(text: string): string {
  return maskSecrets(
    text.replace(UNSEEN, (character) => (JOINERS.includes(character) ? character : "")),
  ).trim();
}
