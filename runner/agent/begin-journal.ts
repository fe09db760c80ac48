import { type NewRun, OpenedRun } from "../../shared/wire/runs.ts";
import { JOURNAL_FORMAT, NOT_TAKEN } from "../journal/events.ts";
import { Journal } from "../journal/journal.ts";
import { isReadOnly } from "../verify/choose-checks.ts";
import { projectAt } from "../verify/project.ts";
import { measureFooting } from "../verify/weakening/footing.ts";
import { CODER } from "./role.ts";
import type { Stint } from "./stint.ts";
import { systemMessage } from "./system-message.ts";
import type { Workbench } from "./workbench.ts";

/** Opens a run at the gateway, and writes the first line of its journal. */
export async function beginJournal(task: string, stint: Stint, bench: Workbench): Promise<Journal> {
  const { api, home, workspace, settings, observe, role = CODER } = stint;
  const body: NewRun = {
    workspace,
    ...bench.facts,
    max_cost_usd: stint.maxCostUsd,
    tools: bench.tools.map(({ name }) => name),
    read_only: isReadOnly(settings),
    copy_of: stint.copy?.of,
    ...role.bounds,
  };
  const run = await api.send("POST /v1/runs", OpenedRun, { body });
  const start = {
    type: "run_started",
    format: JOURNAL_FORMAT,
    run_id: run.id,
    parent_id: role.bounds?.parent_id,
    workspace,
    task,
    system: systemMessage(stint, bench.extensions),
    tools: run.tools,
    settings,
    snapshot: NOT_TAKEN,
    footing: measureFooting(projectAt(workspace), settings.checks),
    taken_at: Date.now(),
  } as const;
  return Journal.create(home, start, observe);
}
