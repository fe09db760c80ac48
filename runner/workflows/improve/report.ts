import { countOf } from "../../../shared/figures.ts";
import type { Ending } from "../../journal/events.ts";
import type { CheckRun } from "../../verify/check-run.ts";
import type { Finding } from "../review/findings.ts";
import type { Assessment } from "./assess.ts";
import type { Fate, Task } from "./task.ts";

export interface TaskReport extends Task {
  outcome: Fate;
  reason: string;
  branch: string | null;
  commit: string | null;
  files: string[];
  /** The file that has its diff. */
  patch: string | null;
  /** Those of its last review. */
  findings: Finding[];
  fix_rounds: number;
  /** The verifier lets a test expect something else, so a person should look. */
  changed_expectations: string[];
  /** Why the gate denied each call that it did. */
  denied: string[];
  score: number | null;
  run_id: string | null;
}

export interface Report {
  outcome: "landed" | "empty" | "failed" | "planned" | "busy" | "incomplete";
  reason: string;
  head: string;
  checks: (Pick<CheckRun, "command" | "status"> & { failures: string[] })[];
  score: number | null;
  risky_files: Assessment["risky"];
  protected_paths: string[];
  /** The branches of earlier cycles that are not merged. */
  waiting: string[];
  tasks: TaskReport[];
  /** With this one. */
  empty_cycles: number;
  models: Record<"coder" | "reviewer", string> | null;
  run_id: string | null;
  cost_usd: number | null;
  max_cost_usd: number;
}

export function newReport(head: string, max_cost_usd: number): Report {
  const assessment = { checks: [], score: null, risky_files: [], protected_paths: [], waiting: [] };
  const work = { tasks: [], empty_cycles: 0, models: null, run_id: null, cost_usd: 0 };
  return { outcome: "incomplete", reason: "", head, ...assessment, ...work, max_cost_usd };
}

export function newTaskReport(task: Task, waitsOn: string | undefined): TaskReport {
  return {
    ...task,
    outcome: waitsOn ? "waiting" : "planned",
    reason: waitsOn ? `It was done before, and waits on ${waitsOn}.` : "It was not begun.",
    branch: waitsOn ?? null,
    commit: null,
    files: [],
    patch: null,
    findings: [],
    fix_rounds: 0,
    changed_expectations: [],
    denied: [],
    score: null,
    run_id: null,
  };
}

interface Circumstances {
  /** Why no task was planned. */
  reasons: string[];
  halted: Ending | undefined;
  dryRun: boolean;
  maxEmpty: number;
}

const FATES: Partial<Record<Fate, string>> = {
  set_aside: "set aside",
  refused: "refused",
  waiting: "already on a branch",
};

export function conclude(
  { tasks, empty_cycles }: Pick<Report, "tasks" | "empty_cycles">,
  { reasons, halted, dryRun, maxEmpty }: Circumstances,
): Pick<Report, "outcome" | "reason"> {
  const count = (fate: string): number => tasks.filter(({ outcome }) => outcome === fate).length;
  const others = Object.entries(FATES).flatMap(([fate, words]) =>
    count(fate) > 0 ? `${count(fate)} ${words}` : [],
  );
  const why = [...(halted ? [halted.reason] : []), ...(tasks.length === 0 ? reasons : [])];
  const sum = (lead: string): string => [`${[lead, ...others].join("; ")}.`, ...why].join(" ");

  if (dryRun)
    return {
      outcome: halted ? "incomplete" : "planned",
      reason: sum(`Dry run: ${countOf(count("planned"), "task")} planned`),
    };
  if (count("landed") > 0)
    return {
      outcome: halted ? "incomplete" : "landed",
      reason: sum(`${countOf(count("landed"), "task")} landed`),
    };
  if (empty_cycles >= maxEmpty && halted?.cause !== "interrupted")
    return {
      outcome: "failed",
      reason: sum(`Nothing has landed for ${countOf(empty_cycles, "cycle")} in a row`),
    };
  return { outcome: halted ? "incomplete" : "empty", reason: sum("Nothing landed") };
}
