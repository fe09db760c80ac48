import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { OpenRun } from "../../agent/open-run.ts";
import { LONE_CODER } from "../../agent/role.ts";
import type { Stint } from "../../agent/stint.ts";
import type { Api } from "../../client/api.ts";
import { withDeadline } from "../../config/stop-signals.ts";
import type { RunSettings } from "../../journal/events.ts";
import { firstSnapshotId } from "../../journal/spans.ts";
import { runFolder } from "../../journal/stored-runs.ts";
import type { Attempt, Occasion } from "./evaluate.ts";
import type { Plan } from "./results.ts";

export interface Contender {
  api: Api;
  plan: Plan;
  /** The umbrella, which holds the cap and confines its children. */
  parentId: string;
  modelOf(id: string): Pick<RunSettings, "model" | "window" | "vision">;
  /** The eval's folder, as a real path. Each run's journal and diff are kept under it. */
  folder: string;
}

/** Gatehouse's own agent: the run that a user would get, with nobody there to approve anything. */
export function attemptByGatehouse(contender: Contender): Attempt {
  return async (occasion) => {
    const stint = stintFor(contender, occasion);
    const run = await OpenRun.start(occasion.task.prompt, stint);
    try {
      const receipt = await run.work(stint);
      const { snapshots } = run.bench;
      const diff = await snapshots.diff(firstSnapshotId(run.journal.state), (await snapshots.take()).id);
      const { run_id, outcome, cause, reason, answer, steps, compactions, cost_usd, usage } = receipt;
      cpSync(join(stint.home, "runs"), join(contender.folder, "runs"), { recursive: true });
      writeFileSync(join(runFolder(contender.folder, run_id), "changes.diff"), diff);
      const changed_files = receipt.changes.map(({ path }) => path);
      return { run_id, outcome, cause, reason, answer, changed_files, steps, compactions, cost_usd, usage };
    } finally {
      await run.close();
    }
  };
}

function stintFor(
  { api, plan, parentId, modelOf, folder }: Contender,
  { slot, task, workspace, home, hidden, signal }: Occasion,
): Stint {
  const model = modelOf(slot.model);
  const contract = plan.verifier
    ? { checks: task.checks, kind: task.kind, no_check: false }
    : { checks: [], no_check: true };
  return {
    api,
    home,
    workspace,
    settings: {
      ...model,
      ...contract,
      window: Math.min(model.window, task.context_window ?? model.window),
      sandbox: plan.sandbox,
      hidden: [...hidden, folder],
    },
    role: { ...LONE_CODER, bounds: { parent_id: parentId }, unverified: !plan.verifier },
    approver: () => ({ seconds: 0 }),
    maxSteps: plan.max_steps ?? task.max_steps,
    maxCostUsd: undefined,
    forceFirstCall: plan.force_tool,
    signal: withDeadline(signal, plan.max_time),
    observe: () => undefined,
  };
}
