import { lstatSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, extname, relative, resolve } from "node:path";
import { hashText } from "../../../../shared/hash.ts";
import { UsageError } from "../../../config/errors.ts";
import { decodeSavedText } from "../../../config/saved-text.ts";
import { writeAtomically } from "../../../workspace/atomic-write.ts";
import { isInside } from "../../../workspace/bounds.ts";

/** Where a repository's guide is. The notes are beside it, so that they are committed with it. */
export interface GuidePaths {
  root: string;
  guide: string;
  notes: string;
  /** The guide's, relative to the repository. */
  folder: string;
}

export type GuideFile = { state: "absent" | "foreign" } | { state: "ours" | "edited"; text: string };

const SEAL = /\n<!-- Written by gatehouse scribe\. Seal: (\w+) -->\s*$/;

export function guidePaths(root: string, out = "ARCHITECTURE.md"): GuidePaths {
  const guide = resolve(root, out);
  if (extname(guide).toLowerCase() !== ".md" || !isInside(root, nearestReal(dirname(guide))))
    throw new UsageError(`The guide has to be a .md file in ${root}, and ${out} is not.`);
  return {
    root,
    guide,
    notes: guide.replace(/\.md$/i, ".notes.json"),
    folder: relative(root, dirname(guide)),
  };
}

export function readGuide({ guide }: GuidePaths): GuideFile {
  const stats = lstatSync(guide, { throwIfNoEntry: false });
  if (stats === undefined) return { state: "absent" };
  const text = stats.isFile() ? decodeSavedText(readFileSync(guide)) : "";
  const seal = SEAL.exec(text);
  if (seal === null)
    return text.includes("Written by gatehouse scribe.") ? { state: "edited", text } : { state: "foreign" };
  return { state: sealOf(text.slice(0, seal.index)) === seal[1] ? "ours" : "edited", text };
}

/** Throws if writing the guide would lose someone's words. */
export function requireOwnGuide(paths: GuidePaths): void {
  const { state } = readGuide(paths);
  if (state === "absent" || state === "ours") return;
  const why = state === "edited" ? "has been edited since scribe wrote it" : "was not written by scribe";
  throw new UsageError(`${paths.guide} ${why}. Give --out for another file, or --force to replace it.`);
}

export async function writeGuide({ guide }: GuidePaths, text: string): Promise<void> {
  mkdirSync(dirname(guide), { recursive: true });
  await writeAtomically(
    guide,
    Buffer.from(`${text}\n<!-- Written by gatehouse scribe. Seal: ${sealOf(text)} -->\n`),
  );
}

/** Of its letters and digits, less the numbers of lists, so that a formatter's changes are not taken for a person's. */
function sealOf(text: string): string {
  return hashText(text.replace(/^\d+[.)] /gm, "").replace(/[^\p{L}\p{N}]+/gu, "")).slice(0, 16);
}

function nearestReal(folder: string): string {
  return lstatSync(folder, { throwIfNoEntry: false }) ? realpathSync(folder) : nearestReal(dirname(folder));
}
