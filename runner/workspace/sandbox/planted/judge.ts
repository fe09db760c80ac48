import { realpathSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isInside } from "../../bounds.ts";
import { bytesOf, fromRawPath, type RawPath } from "../../raw-path.ts";
import { ifReadable } from "../../readable.ts";
import { isOrdinary, listSettings, renderSettings, type Setting } from "./git-config.ts";
import type { ControlFile, Inventory } from "./inventory.ts";

export interface Plant {
  path: RawPath;
  /** What takes its place: the file as it was, or a config with only its ordinary changes. */
  replacement: ControlFile | undefined;
  /** The git settings that gave it away. */
  keys: string[];
}

export interface Comparison {
  before: ReadonlyMap<RawPath, ControlFile>;
  now: Inventory;
  /** Folders that commands can write to, but that no inventory covers. */
  unwatched: RawPath[];
  git: string;
}

/** The control files that are new or changed in a way that everyday work does not explain. */
export async function findPlants(comparison: Comparison): Promise<Plant[]> {
  const { before, now } = comparison;
  const plants: Plant[] = [];
  for (const [path, file] of now.files) {
    const earlier = before.get(path);
    if (isDeepStrictEqual(file, earlier)) continue;
    if (file.type === "file" && file.role === "pointer" && !earlier && isGitsOwnPointer(path, file, now))
      continue;
    const whole: Plant = { path, replacement: earlier?.type === "special" ? undefined : earlier, keys: [] };
    const plant =
      file.type === "file" && file.role === "config" ? await judgeConfig(whole, file, comparison) : whole;
    if (plant) plants.push(plant);
  }
  return plants;
}

async function judgeConfig(
  whole: Plant,
  file: ControlFile,
  { git, unwatched }: Comparison,
): Promise<Plant | undefined> {
  const { path, replacement: earlier } = whole;
  const settings = await listSettings(git, file.content);
  if (!settings) return whole;
  const trusted = (earlier?.type === "file" && (await listSettings(git, earlier.content))) || [];
  const isSafeFolder = (remote: RawPath): boolean =>
    [dirname(path), dirname(dirname(path))].every((base) => {
      const target = realOf(base, remote) ?? resolve(base, remote);
      return !unwatched.some((folder) => isInside(folder, target));
    });
  const isFine = (setting: Setting): boolean =>
    trusted.some((known) => isDeepStrictEqual(known, setting)) || isOrdinary(setting, isSafeFolder);
  const keys = new Set(settings.filter((setting) => !isFine(setting)).map(({ key }) => key));
  if (keys.size === 0) return undefined;

  const kept = [
    ...settings.filter(({ key }) => !keys.has(key)),
    ...trusted.filter(({ key }) => keys.has(key)),
  ];
  const isAsBefore =
    earlier &&
    kept.length === trusted.length &&
    kept.every((setting) => trusted.some((known) => isDeepStrictEqual(known, setting)));
  const replacement = isAsBefore ? earlier : { ...file, content: renderSettings(kept) };
  return { path, replacement, keys: [...keys].map(fromRawPath) };
}

/** `git worktree add` and `git submodule` write these. They lead to a git folder whose own files are judged. */
function isGitsOwnPointer(path: RawPath, { content }: ControlFile, { gitFolders }: Inventory): boolean {
  const written = /^(?:gitdir: )?([^\0\r\n]+)\n?$/.exec(content)?.[1];
  const target = written && realOf(dirname(path), written);
  if (!target || !gitFolders.has(target)) return false;
  return path.endsWith("/commondir")
    ? written === "../.." && dirname(dirname(path)) === `${target}/worktrees`
    : content.startsWith("gitdir: ") &&
        /\/(?:worktrees|modules)\//.test(target) &&
        !isInside(dirname(path), target);
}

/** As the system resolves it, where `link/..` is not where the link is. */
function realOf(base: RawPath, path: RawPath): RawPath | undefined {
  return ifReadable(() =>
    realpathSync.native(bytesOf(isAbsolute(path) ? path : `${base}/${path}`), "latin1"),
  );
}
