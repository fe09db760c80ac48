import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { randomText } from "../../../shared/ids.ts";
import { nameSome } from "../../../shared/some-of.ts";
import { messageOf } from "../../config/errors.ts";
import type { ToolContext } from "../../loop/tool.ts";
import { shorten } from "../../tools/clip.ts";
import type { Place } from "../extension.ts";
import { keepWork } from "./keep-work.ts";
import { mergeWork } from "./merge-work.ts";
import { type Work, type Worktree, workIn } from "./worktree.ts";

/** What became of a sub-agent's edits. */
export interface Homecoming {
  merged?: string;
  /** What is not in the workspace, and where it is instead. The user is told too. */
  trouble?: string;
  /** For the model alone, since it lasts only as long as the run. */
  patch?: string;
}

interface Errand {
  task: string;
  worktree: Worktree;
  isFinished: boolean;
}

const MOST_NAMED = 12;

/** Merges finished work, and puts on a branch any that is not wholly merged. The worktree goes only once nothing is lost by that. */
export async function bringBack(errand: Errand, place: Place, context: ToolContext): Promise<Homecoming> {
  const { worktree } = errand;
  const stays = (why: string): string => `Its files are still in ${worktree.folder}. ${why}`;
  try {
    const work = await workIn(worktree);
    const homecoming =
      work.files.length > 0
        ? await mergeOrKeep(work, errand, place, context)
        : { merged: "It changed no file." };
    if (work.omitted)
      return { ...homecoming, trouble: [homecoming.trouble ?? [], stays(work.omitted)].flat().join(" ") };
    worktree.remove();
    return homecoming;
  } catch (error) {
    return { trouble: stays(`Its work could not be brought back: ${messageOf(error)}`) };
  }
}

async function mergeOrKeep(
  work: Work,
  { task, isFinished }: Errand,
  place: Place,
  context: ToolContext,
): Promise<Homecoming> {
  const keeping = async (why: string): Promise<Homecoming> => {
    const branch = { name: `gatehouse/${randomText(8).toLowerCase()}`, message: `${shorten(task, 2000)}\n` };
    const trouble = `${why} ${await keepWork(work, branch, place)}`;
    const path = join(mkdtempSync(join(place.scratch, "sub-agent-")), "work.patch");
    writeFileSync(path, await place.snapshots.diff(work.base, work.result), { flag: "wx" });
    return { trouble, patch: `All that it changed is in ${path}` };
  };
  if (!isFinished || context.signal.aborted) return keeping("Nothing of it was merged.");

  const merge = await mergeWork(work, place, context).catch(messageOf);
  if (typeof merge === "string") return keeping(`The merge failed: ${merge}`);
  const merged = merge.merged.length > 0 ? `Merged: ${nameSome(merge.merged, MOST_NAMED)}.` : undefined;
  if (merge.left.length === 0) return { merged };
  const left = merge.left.map(({ path, why }) => `${path} (${why})`);
  return { merged, ...(await keeping(`Not merged: ${nameSome(left, MOST_NAMED)}.`)) };
}
