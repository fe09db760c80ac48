import { loadConfig } from "../../config/config.ts";
import { messageOf } from "../../config/errors.ts";
import type { Agent } from "../../loop/agent.ts";
import type { ToolContext, ToolReturn } from "../../loop/tool.ts";
import { BODY_BYTES, shorten } from "../../tools/clip.ts";
import { isReadOnly } from "../../verify/choose-checks.ts";
import { lastingFolder } from "../../workspace/temporary-folder.ts";
import type { Place } from "../extension.ts";
import { bringBack, type Homecoming } from "./bring-back.ts";
import type { ChildEnding } from "./spawn.ts";
import { Switchboard } from "./switchboard.ts";
import { openWorktree, type Worktree } from "./worktree.ts";

interface Task {
  task: string;
  edits?: boolean;
}

interface Delegation {
  parent: Agent;
  place: Place;
  context: ToolContext;
}

interface Attempt {
  label: string;
  task: string;
  worktree?: Worktree;
  isFinished: boolean;
  /** How it ended, in words. */
  status: string;
  answer?: string | null;
}

const ONLY_READS = "You can only read for now, so your sub-agents could not edit either.";

/** Runs the tasks at once, up to the limit. When all have ended, their work is merged in the order of the tasks. */
export async function runTasks(tasks: Task[], { parent, place, context }: Delegation): Promise<ToolReturn> {
  const { at_once, model } = loadConfig(place).values.sub_agents;
  const { settings } = parent.journal.state;
  const wantsEdits = tasks.some(({ edits }) => edits);
  const mayEdit = settings.acts_as === undefined && !isReadOnly(settings);
  const from = wantsEdits && mayEdit ? await place.snapshots.take() : undefined;
  const switchboard = new Switchboard(parent);

  const attempts = await mapAtMost(at_once, tasks, async ({ task, edits }, index): Promise<Attempt> => {
    const label = `Sub-agent ${index + 1}`;
    let worktree: Worktree | undefined;
    try {
      context.signal.throwIfAborted();
      switchboard.say(label, task);
      worktree = edits && from ? await openWorktree(place, from.id, lastingFolder) : undefined;
      const ending = await place.spawn({
        task,
        parent,
        place,
        model,
        worktree,
        ...switchboard.lineFor(label),
      });
      const status = statusOf(ending);
      switchboard.say(label, status);
      return {
        label: `${label} (${ending.run_id})`,
        task,
        worktree,
        isFinished: isFinished(ending),
        status,
        answer: ending.answer,
      };
    } catch (error) {
      const status = context.signal.aborted ? "was stopped." : `could not run: ${messageOf(error)}`;
      return { label, task, worktree, isFinished: false, status };
    }
  });

  const sections = [
    ...(wantsEdits && !mayEdit ? [ONLY_READS] : []),
    ...(from?.omitted ? [`The sub-agents' copies were not whole. ${from.omitted}`] : []),
  ];
  const troubles: string[] = [];
  for (const attempt of attempts) {
    const { label, worktree, status } = attempt;
    const homecoming = worktree ? await bringBack({ ...attempt, worktree }, place, context) : {};
    sections.push(reportOn(attempt, homecoming, BODY_BYTES / tasks.length));
    if (attempt.isFinished && !homecoming.trouble) continue;
    troubles.push(`Sub-agent ${attempts.indexOf(attempt) + 1}`);
    parent.observe({ type: "notice", text: `${label} ${status} ${homecoming.trouble ?? ""}`.trim() });
  }
  if (troubles.length > 0) sections.unshift(`Work is left to do from: ${troubles.join(", ")}.`);
  return { ok: troubles.length === 0, content: sections.join("\n\n") };
}

/** A sub-agent has no checks of its own, so at best it ends unverified. */
function isFinished({ outcome }: ChildEnding): boolean {
  return outcome === "unverified";
}

function statusOf(ending: ChildEnding): string {
  if (isFinished(ending)) return "finished.";
  const advice = ending.approval_id ? " Nobody decided. If it is needed, the main agent can ask itself." : "";
  return `ended ${ending.outcome}. ${ending.reason}${advice}`;
}

/** The answer comes last, so that it is what gets cut. */
function reportOn(
  { label, status, answer }: Attempt,
  { merged, trouble, patch }: Homecoming,
  bytes: number,
): string {
  const lines = [`${label} ${status}`, merged, trouble, patch, answer && `Its report: ${answer}`];
  return shorten(lines.filter(Boolean).join("\n"), Math.floor(bytes));
}

async function mapAtMost<Item, Result>(
  limit: number,
  items: Item[],
  map: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  // The workers share one iterator, so each item is taken once.
  const waiting = items.entries();
  const work = async (): Promise<void> => {
    for (const [index, item] of waiting) results[index] = await map(item, index);
  };
  await Promise.all(Array.from({ length: limit }, work));
  return results;
}
