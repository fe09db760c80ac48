import { createHash, type Hash } from "node:crypto";
import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "../../../shared/hash.ts";
import type { RunStarted } from "../../journal/events.ts";
import { toRawPath } from "../../workspace/raw-path.ts";
import { ifReadable, readRegularFile } from "../../workspace/readable.ts";
import type { Words } from "../ecosystems/ecosystem.ts";
import { ECOSYSTEMS, wordsReached } from "../ecosystems/index.ts";
import type { Project } from "../project.ts";
import { settingsIn } from "./settings.ts";
import type { Weakening } from "./tests.ts";

/** Where test runners look for their settings. */
const SETTINGS_FOLDERS = [".", "test", "tests", ".cargo", ".mvn"];

const MOST_FILES = 3000;
/** A larger file is a binary, and is known by its size. */
const MOST_HASHED_BYTES = 2_000_000;
const NO_PART_OF_PACKAGE = ["node_modules", "__pycache__"];

/**
 * Hashes what the checks stand on and a diff may not show, because it is ignored: the installed test runner, and
 * settings such as `.npmrc`. A runner that is first installed during the run is taken as it is, and a runner's own
 * dependencies are mostly not watched.
 */
export function measureFooting(project: Project, checks: readonly string[]): Record<string, string> {
  const words = wordsReached(checks, project);
  const paths = [
    ...SETTINGS_FOLDERS.flatMap((folder) => project.list(folder).map((name) => join(folder, name))).filter(
      (path) => settingsIn(path, "", words) !== undefined,
    ),
    ...ECOSYSTEMS.flatMap((ecosystem) => ecosystem.installed?.(project, words) ?? []),
  ];
  const hashes = [...new Set(paths)].map((path) => [path, hashOf(project, path, words)]);
  return Object.fromEntries(hashes.filter(([, hash]) => hash !== undefined));
}

/** How the footing has changed since the run began, but for the paths that its diff shows anyway. */
export function footingChanges(
  project: Project,
  start: Pick<RunStarted, "footing" | "settings">,
  inDiff: readonly string[],
): Weakening[] {
  const { footing: before, settings } = start;
  if (before === undefined) return [];
  const now = measureFooting(project, settings.checks);
  const words = wordsReached(settings.checks, project);
  return Object.keys({ ...before, ...now }).flatMap((path) => {
    if (inDiff.includes(path) || before[path] === (now[path] ?? hashOf(project, path, words))) return [];
    const stamp = `now ${now[path]?.slice(0, 8) ?? "gone"}`;
    if (settingsIn(path, "", words) !== undefined && !path.includes("site-packages"))
      return [{ path, what: `the test settings were changed (${stamp})` }];
    const wasInstalled = !(path in before || ECOSYSTEMS.some(({ isPlanted }) => isPlanted?.(project, path)));
    return wasInstalled ? [] : [{ path, what: `the installed test runner was changed (${stamp})` }];
  });
}

function hashOf(project: Project, path: string, words: Words): string | undefined {
  if (!project.has(path)) return undefined;
  if (settingsIn(path, "", words) !== undefined) {
    const settings = settingsIn(path, project.text(path), words);
    return settings ? hashText(settings) : undefined;
  }
  const hash = createHash("sha256");
  addContents(hash, join(project.root, path));
  return hash.digest("hex");
}

/** By content, so that installing the same version again changes nothing. */
function addContents(hash: Hash, top: string): void {
  const queue = [top];
  for (const path of queue) {
    const stats = ifReadable(() => statSync(path));
    hash.update(`${path.slice(top.length)}\0`);
    if (stats?.isDirectory()) {
      const names = ifReadable(() => readdirSync(path))?.filter((name) => !NO_PART_OF_PACKAGE.includes(name));
      const room = Math.max(0, MOST_FILES - queue.length);
      queue.push(
        ...(names ?? [])
          .sort()
          .slice(0, room)
          .map((name) => join(path, name)),
      );
    } else if (stats) {
      const isSmall = stats.size <= MOST_HASHED_BYTES;
      const bytes = isSmall ? ifReadable(() => readRegularFile(toRawPath(realpathSync(path)))) : undefined;
      hash.update(bytes ?? String(stats.size));
    }
  }
}
