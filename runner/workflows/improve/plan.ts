import { countOf } from "../../../shared/figures.ts";
import { haltIfStopped } from "../../agent/halt.ts";
import { modelSettings } from "../../client/model-settings.ts";
import { bytesAllowed } from "../../context/window-share.ts";
import type { Worktree } from "../../extensions/sub-agents/worktree.ts";
import { safeLine } from "../../terminal/safe-text.ts";
import { slugOf } from "./branches.ts";
import { type Brief, type Evidence, issuesBrief, ownBrief } from "./brief.ts";
import { PLANNED, planner, readPlan } from "./planner.ts";
import { inRun, type Site, stintAt } from "./site.ts";
import type { Task } from "./task.ts";

export interface Plan {
  tasks: Task[];
  /** Why a planner gave none. */
  reasons: string[];
}

const NO_LEADS =
  "There is nothing to plan from: no failing check, goal, risky file or issue that has no branch waiting.";

/**
 * Issues have a planner of their own, and all that it plans is untrusted. A model that had read both could not be
 * believed about where a task came from.
 */
export async function plan(site: Site, copy: Worktree, evidence: Evidence): Promise<Plan> {
  const room = bytesAllowed("brief", modelSettings(site.models.coder).window);
  const [own, issues] = [ownBrief(evidence, room), issuesBrief(evidence, room)];
  if (own.sources.length + issues.sources.length === 0) return { tasks: [], reasons: [NO_LEADS] };

  // Issues are kept one place, unless it is the only one and a check needs it.
  const { tasks: most } = site.terms;
  const isRed = own.sources.some((source) => source.startsWith("check:"));
  const forOwn = issues.sources.length === 0 ? most : Math.max(most - 1, isRed ? 1 : 0);
  const first = await ask(site, copy, own, forOwn);
  const second = await ask(site, copy, withPlanned(issues, first.tasks), most - first.tasks.length);
  const tasks = [...first.tasks, ...second.tasks];
  return {
    tasks: tasks.filter(
      (task, at) => tasks.findIndex(({ title }) => slugOf(title) === slugOf(task.title)) === at,
    ),
    reasons: [...first.reasons, ...second.reasons],
  };
}

async function ask(
  site: Site,
  copy: Worktree,
  { text, sources, untrusted }: Brief,
  most: number,
): Promise<Plan> {
  if (most === 0 || sources.length === 0) return { tasks: [], reasons: [] };
  const stint = stintAt(site, { role: planner(sources), copy });
  const task = `Plan at most ${countOf(most, "task")} from these sources.\n\n${text}`;
  const receipt = await inRun({ task, stint }, (run) => run.work(stint));
  haltIfStopped(receipt);
  const answer = receipt.cause === PLANNED.cause ? readPlan(receipt.answer ?? "", sources) : receipt.reason;
  if (typeof answer === "string") return { tasks: [], reasons: [answer] };
  const why = `The planner found nothing to do${untrusted ? " in the issues" : ""}: ${safeLine(answer.reason || "it gave no reason.", 500)}`;
  return {
    tasks: answer.tasks.slice(0, most).map((planned) => ({ ...planned, untrusted })),
    reasons: answer.tasks.length === 0 ? [why] : [],
  };
}

function withPlanned(brief: Brief, tasks: readonly Task[]): Brief {
  if (tasks.length === 0) return brief;
  const titles = tasks.map(({ title }) => `- ${title}`).join("\n");
  return { ...brief, text: `${brief.text}\n\n# Already planned for this cycle\n${titles}` };
}
