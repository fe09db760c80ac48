import type { Command } from "commander";
import { formatTime } from "../../../shared/figures.ts";
import { formatUsd } from "../../../shared/money.ts";
import { hint } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import type { RunState } from "../../journal/state.ts";
import { readRuns, type StoredRun } from "../../journal/stored-runs.ts";
import { tell } from "../../terminal/output.ts";
import type { Column } from "../../terminal/table.ts";
import { wholeNumber } from "../flags.ts";
import { type JsonFlag, printList } from "../listing.ts";

interface Row {
  run_id: string;
  updated_at: string;
  /** Null while it is running, or if it was killed. */
  outcome: string | null;
  steps: number;
  cost_usd: number | null;
  model: string;
  workspace: string;
  task: string;
}

const COLUMNS: Column<Row>[] = [
  { title: "run", cell: (row) => row.run_id },
  { title: "last active (UTC)", cell: (row) => formatTime(row.updated_at) },
  { title: "outcome", cell: (row) => row.outcome ?? "not ended" },
  { title: "steps", cell: (row) => String(row.steps), right: true },
  { title: "cost", cell: (row) => formatUsd(row.cost_usd), right: true },
  { title: "folder", cell: (row) => row.workspace },
  { title: "task", cell: (row) => row.task, maxWidth: 50 },
];

export function define(command: Command): void {
  command
    .option("--limit <n>", "how many, latest first", wholeNumber, 20)
    .option("--json", "print JSON")
    .action(list);
}

function list({ json, limit }: JsonFlag & { limit: number }): void {
  const rows: Row[] = [];
  for (const run of readRuns(stateFolder(), tell)) if (rows.push(toRow(run)) === limit) break;
  printList(rows, {
    json,
    columns: COLUMNS,
    empty: `No runs yet. Start one: ${hint("run", "Fix the failing test")}`,
  });
}

function toRow({ id, updatedAt, state }: StoredRun & { state: RunState }): Row {
  return {
    run_id: id,
    updated_at: updatedAt.toISOString(),
    outcome: state.ending?.outcome ?? null,
    steps: state.steps,
    cost_usd: state.costUsd,
    model: state.settings.model,
    workspace: state.start.workspace,
    task: state.turns[0] ?? "",
  };
}
