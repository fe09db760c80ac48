import * as z from "zod";
import { tryParseJson } from "../../../shared/json.ts";
import { UsageError } from "../../config/errors.ts";
import { refuseNewer } from "../../config/refuse-newer.ts";
import type { NewCommit } from "../../workspace/git/fast-import.ts";
import type { Committed } from "./repository.ts";
import { Fate, Task } from "./task.ts";

const NOTES_FORMAT = 1;

/** A branch, so that they travel with the repository to a machine that has nothing else. */
const NOTES_BRANCH = "gatehouse/improve-notes";

const FILE = "notes.json";
const CYCLES_KEPT = 50;

export const Cycle = z.object({
  run_id: z.string(),
  started_at: z.string(),
  head: z.string(),
  reason: z.string(),
  tasks: z.array(Task.omit({ details: true }).extend({ outcome: Fate, reason: z.string() })),
});
export type Cycle = z.infer<typeof Cycle>;

const Stored = z.object({ format: z.int(), cycles: z.array(Cycle) });

/** What earlier cycles did, oldest first. */
export interface Notes {
  cycles: Cycle[];
  /** The commits that they were read from. There are several if two machines have each added to them. */
  tips: string[];
}

export async function readNotes({ git }: Committed): Promise<Notes> {
  const worktree = (
    await git(["for-each-ref", "--format=%(worktreepath)", `refs/heads/${NOTES_BRANCH}`])
  ).trim();
  if (worktree)
    throw new UsageError(
      `${NOTES_BRANCH} is checked out in ${worktree}, and a cycle adds to it. Switch away from it.`,
    );
  const places = [`refs/heads/${NOTES_BRANCH}`, `refs/remotes/*/${NOTES_BRANCH}`];
  const found = (await git(["for-each-ref", "--format=%(objectname)", ...places])).match(/\w+/g);
  const tips = (found && (await git(["merge-base", "--independent", ...found])).match(/\w+/g)) ?? [];
  const cycles = new Map<string, Cycle>();
  for (const tip of tips) {
    const blob = (await git(["rev-parse", "--verify", "--quiet", `${tip}:${FILE}`], 1)).trim();
    for (const cycle of parseNotes(blob && (await git(["cat-file", "blob", blob]))))
      cycles.set(cycle.run_id, cycle);
  }
  return { tips, cycles: [...cycles.values()].sort((a, b) => a.started_at.localeCompare(b.started_at)) };
}

export function commitOfNotes({ cycles, tips }: Notes, latest: Cycle): NewCommit {
  const stored = Stored.parse({ format: NOTES_FORMAT, cycles: [...cycles, latest].slice(-CYCLES_KEPT) });
  const bytes = Buffer.from(`${JSON.stringify(stored, null, 2)}\n`);
  return {
    ref: `refs/heads/${NOTES_BRANCH}`,
    message: `Note the cycle of ${latest.started_at}\n`,
    parents: tips,
    edits: { deleted: [], written: [{ path: FILE, kind: "file", bytes }] },
  };
}

/** How many of the latest cycles landed nothing. */
export function emptyInARow(cycles: readonly Pick<Cycle, "tasks">[]): number {
  const last = cycles.findLastIndex(({ tasks }) => tasks.some(({ outcome }) => outcome === "landed"));
  return cycles.length - 1 - last;
}

function parseNotes(text: string): Cycle[] {
  const json = tryParseJson(text.replace(/^\ufeff/, ""));
  const where = `${FILE} on the branch ${NOTES_BRANCH}`;
  refuseNewer(where, json, NOTES_FORMAT);
  const stored = Stored.safeParse(json);
  if (stored.success) return stored.data.cycles;
  throw new UsageError(
    `${where} is damaged. Repair it, or delete the branch, here and on any remote, to start afresh.`,
  );
}
