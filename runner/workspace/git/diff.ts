import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { maskSecrets } from "../../../shared/mask.ts";
import { isSecretFile } from "../../../shared/secret-files.ts";
import { rawPathsOf } from "../decoded-name.ts";
import { bytesOf } from "../raw-path.ts";
import { type Git, INERT_DIFF, inertGit } from "./inert-git.ts";
import { type Range, resolveRange } from "./range.ts";

/** What changed in the user's repository, below the workspace, with paths relative to it. */
export interface GitDiff {
  git: Git;
  range: Range;
  /** With secrets masked. */
  patch: string;
  /** Changes whenever the content does, even where the patch does not show it. */
  fingerprint: string;
  /** Every path in the patch. A renamed file has two. */
  paths: string[];
  /** Those of them that git does not track yet. */
  untracked: string[];
  /** Secret files that changed, and are in nothing above. */
  withheld: string[];
  /** Submodules whose files may have changed unseen. Git would run the filters of their own configs to find out. */
  submodules: string[];
}

const SUBMODULE_MODE = "160000";
const MOST_NEW_BYTES = 1_000_000;
const FORMAT = ["--relative", "--find-renames", "--no-color", "--src-prefix=a/", "--dst-prefix=b/"];

export async function readGitDiff(workspace: string, rangeText?: string): Promise<GitDiff> {
  const git = await inertGit(workspace);
  const range = await resolveRange(git, rangeText);
  const diff = (flags: string[], excluded: string[] = []): Promise<string> =>
    git([
      ...["diff", ...INERT_DIFF, ...FORMAT, ...flags, range.base, ...(range.head ? [range.head] : [])],
      ...["--", ".", ...excluded.map((path) => `:(exclude,literal)${path}`)],
    ]);
  const tracked = pathsByChange(await diff(["--name-status", "-z"]));
  const others = range.head ? "" : await git(["ls-files", "--others", "--exclude-standard", "-z"]);
  // A path that ends in a slash is another repository.
  const fresh = others.split("\0").filter((path) => path !== "" && !path.endsWith("/"));
  // A secret file is still one under the name that it was moved to.
  const withheld = [
    ...tracked.filter((paths) => paths.some(isSecretFile)).flat(),
    ...fresh.filter(isSecretFile),
  ];
  const isShown = (path: string): boolean => !withheld.includes(path);
  const untracked = [...new Set(fresh.filter(isShown))];
  const additions = untracked.flatMap((path) =>
    rawPathsOf(workspace, path).map((file) => additionOf(path, bytesOf(file))),
  );
  const patch = (await diff(["--unified=3"], withheld)) + additions.join("");
  const paths = [...new Set([...tracked.flat().filter(isShown), ...untracked])];
  const submodules = (await submodulesOf(git)).filter(
    (path) => paths.includes(path) || (!range.head && existsSync(join(workspace, path, ".git"))),
  );
  return {
    git,
    range,
    patch: maskSecrets(patch),
    fingerprint: digest(patch),
    paths,
    untracked,
    withheld,
    submodules,
  };
}

/** A line for each kind of thing that the patch does not hold, so that its silence is not taken for no change. */
export function describeLeftOut({ withheld, submodules }: GitDiff): string[] {
  return [
    ...(withheld.length > 0 ? [`Left out as secret: ${withheld.join(", ")}`] : []),
    ...(submodules.length > 0 ? [`Submodules not looked into: ${submodules.join(", ")}`] : []),
  ];
}

async function submodulesOf(git: Git): Promise<string[]> {
  const index = await git(["ls-files", "--stage", "-z"]);
  const entries = index.split("\0").filter((entry) => entry.startsWith(SUBMODULE_MODE));
  return [...new Set(entries.map((entry) => entry.slice(entry.indexOf("\t") + 1)))];
}

function pathsByChange(listing: string): string[][] {
  const changes = listing.match(/[RC]\d*\0[^\0]+\0[^\0]+\0|[A-Z]\d*\0[^\0]+\0/g) ?? [];
  return changes.map((change) => change.split("\0").slice(1, -1));
}

/** The patch that git would give once the file was added. Adding it here would change the user's index. */
function additionOf(path: string, file: Buffer): string {
  const name = path.replaceAll("\n", "\\n");
  const head = `diff --git a/${name} b/${name}\nnew file\n--- /dev/null\n+++ b/${name}\n`;
  const stats = lstatSync(file);
  if (stats.size > MOST_NEW_BYTES)
    return `${head}Too large to show: ${stats.size} bytes, saved ${stats.mtime.toISOString()}\n`;
  const bytes = stats.isSymbolicLink() ? readlinkSync(file, "buffer") : readFileSync(file);
  if (bytes.includes(0)) return `${head}Binary file ${digest(bytes).slice(0, 12)}\n`;
  const lines = bytes.toString().match(/[^\n]*\n|[^\n]+$/g) ?? [];
  return `${head}@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line.replace(/\n$/, "")}\n`).join("")}`;
}

function digest(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}
