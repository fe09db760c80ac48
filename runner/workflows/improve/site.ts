import type { Model } from "../../../shared/wire/models.ts";
import { Halt } from "../../agent/halt.ts";
import { OpenRun } from "../../agent/open-run.ts";
import type { Role } from "../../agent/role.ts";
import type { Stint } from "../../agent/stint.ts";
import { modelSettings } from "../../client/model-settings.ts";
import { openWorktree, type Worktree } from "../../extensions/sub-agents/worktree.ts";
import type { Ending } from "../../journal/events.ts";
import type { Agent } from "../../loop/agent.ts";
import type { Snapshots } from "../../workspace/snapshots.ts";
import { temporaryFolder } from "../../workspace/temporary-folder.ts";
import type { Committed } from "./repository.ts";
import type { Terms } from "./terms.ts";

/** What every step of a cycle works with. */
export interface Site extends Pick<Stint, "api" | "home" | "signal" | "observe"> {
  repository: Committed;
  terms: Terms;
  models: Record<"coder" | "reviewer", Model>;
  /** The run that holds the cap, and confines the others. */
  parentId: string;
  snapshots: Snapshots;
  /** The snapshot of HEAD. */
  base: string;
  /** What of the user's folder the commands in a copy must not see. */
  hidden: string[];
}

const HANDS: Role = { prompt: () => "", tools: ["bash"], extensions: [], unverified: true };
const DONE: Ending = { outcome: "unverified", reason: "Its commands have run." };

/** With no `copy`, it works in the user's own folder. */
export function stintAt(
  site: Site,
  { role = HANDS, copy, model = site.models.coder }: { role?: Role; copy?: Worktree; model?: Model },
): Stint {
  const { api, home, signal, observe, terms, repository } = site;
  return {
    ...{ api, home, signal, observe },
    workspace: copy?.folder ?? repository.root,
    copy: copy && { of: repository.root, snapshots: copy.snapshots },
    settings: {
      ...modelSettings(model),
      checks: [],
      no_check: true,
      aside: true,
      sandbox: terms.sandbox,
      hidden: copy && site.hidden,
    },
    role: { ...role, bounds: { ...role.bounds, parent_id: site.parentId } },
    approver: () => ({ seconds: 0 }),
    maxSteps: terms.maxSteps,
    maxCostUsd: undefined,
    forceFirstCall: false,
  };
}

export async function inCopy<Result>(
  { repository, snapshots }: Site,
  snapshot: string,
  use: (copy: Worktree) => Promise<Result>,
): Promise<Result> {
  const copy = await openWorktree({ workspace: repository.root, snapshots }, snapshot, temporaryFolder);
  return use(copy).finally(copy.remove);
}

export async function inRun<Result>(
  { task, stint }: { task: string; stint: Stint },
  use: (run: OpenRun) => Promise<Result>,
): Promise<Result> {
  const run = await OpenRun.start(task, stint);
  return use(run).finally(() => run.close());
}

/** A run that calls no model, so that the cycle's own commands go through the gate and the sandbox too. */
export function runCommands<Result>(
  site: Site,
  { task, copy }: { task: string; copy?: Worktree },
  commands: (agent: Agent, scratch: string) => Promise<Result>,
): Promise<Result> {
  const stint = stintAt(site, { copy });
  return inRun({ task, stint }, async (run) => {
    let done: { result: Result } | undefined;
    const receipt = await run.work(stint, {
      async job(agent) {
        done = { result: await commands(agent, run.bench.facts.scratch) };
        return DONE;
      },
    });
    if (done === undefined) throw new Halt(receipt);
    return done.result;
  });
}
