import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "../../../shared/hash.ts";
import { Halt } from "../../agent/halt.ts";
import { Umbrella } from "../../agent/umbrella.ts";
import { GatewayError } from "../../client/api.ts";
import type { Ending } from "../../journal/events.ts";
import { endingForError } from "../../loop/endings.ts";
import { holderOf, tryLock } from "../../machine/lock.ts";
import { pidOf } from "../../machine/processes.ts";
import { removeFolder } from "../../workspace/remove-folder.ts";
import { openSnapshots } from "../../workspace/snapshots.ts";
import { temporaryFolder } from "../../workspace/temporary-folder.ts";
import { isScripted } from "../demo/scripted-model.ts";
import { assess } from "./assess.ts";
import { attempt } from "./attempt.ts";
import { branchWaitingFor, checkRoomForBranches, waitingBranches } from "./branches.ts";
import { land } from "./land.ts";
import { commitOfNotes, emptyInARow, type Notes, readNotes } from "./notes.ts";
import { plan } from "./plan.ts";
import { pythonPackagesOf } from "./python-packages.ts";
import { conclude, newReport, newTaskReport, type Report } from "./report.ts";
import { checkSandboxCanCommit, snapshotOfHead } from "./repository.ts";
import { inCopy, type Site } from "./site.ts";

export interface Commission extends Pick<Site, "repository" | "terms" | "home" | "signal" | "observe"> {
  /** Not called for a cycle that cannot begin. */
  connect(): Promise<Pick<Site, "api" | "models">>;
}

/** One cycle, under one lock and one cap. */
export async function improve(commission: Commission): Promise<Report> {
  const { repository, terms, home } = commission;
  const report = newReport(repository.head, terms.maxCostUsd);
  const release = lock(home, repository.gitFolder);
  if (typeof release === "string") return { ...report, outcome: "busy", reason: release };
  try {
    await checkRoomForBranches(repository);
    if (terms.sandbox && !terms.dryRun) checkSandboxCanCommit(repository);
    const notes = await readNotes(repository);
    const { api, models } = await commission.connect();
    const nameOf = (role: keyof typeof models): string =>
      models[role].id + (isScripted(models[role]) ? " (scripted)" : "");
    report.models = { coder: nameOf("coder"), reviewer: nameOf("reviewer") };
    const stored = await storeHead(commission);
    const hidden = pythonPackagesOf(repository);
    const umbrella = await Umbrella.open(
      { api, home },
      { workspace: repository.root, max_cost_usd: terms.maxCostUsd },
    );
    report.run_id = umbrella.id;
    try {
      await conduct({ ...commission, ...stored, api, models, hidden, parentId: umbrella.id }, notes, report);
    } finally {
      const { outcome } = report;
      report.cost_usd = await umbrella.close(
        outcome === "failed" || outcome === "incomplete" ? outcome : "unverified",
      );
    }
    return report;
  } finally {
    release();
  }
}

/** Gives the function that releases it. If a living process has it, a sentence that says so. */
function lock(home: string, gitFolder: string): (() => void) | string {
  const folder = join(home, "improve", hashText(gitFolder).slice(0, 32));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const release = tryLock(join(folder, "lock"));
  if (release) return release;
  const holder = holderOf(join(folder, "lock"));
  return `Another cycle${holder ? ` (process ${pidOf(holder)})` : ""} is at work in this repository.`;
}

/** Does the work, sums it up, and notes it for the next cycle. */
async function conduct(site: Site, notes: Notes, report: Report): Promise<void> {
  const started_at = new Date().toISOString();
  const reasons: string[] = [];
  const halted = await haltOf(site, work(site, notes, report, reasons));
  const isCounted =
    !site.terms.dryRun && (halted?.cause !== "interrupted" || report.tasks.some(({ commit }) => commit));
  report.empty_cycles = emptyInARow(isCounted ? [...notes.cycles, report] : notes.cycles);
  Object.assign(report, conclude(report, { ...site.terms, reasons, halted }));
  if (!isCounted) return;

  const cycle = { ...report, run_id: site.parentId, started_at };
  const unsaved = await haltOf(site, land(site, commitOfNotes(notes, cycle)));
  if (unsaved === undefined) return;
  report.reason += ` The cycle is not in the notes. ${unsaved.reason}`;
  if (report.outcome !== "failed") report.outcome = "incomplete";
}

async function work(site: Site, { cycles }: Notes, report: Report, reasons: string[]): Promise<void> {
  const { repository, terms, signal } = site;
  const tell = (text: string): void => site.observe({ type: "notice", text });
  const waiting = await waitingBranches(repository);
  report.waiting = waiting.map(({ branch }) => branch);

  tell(`Assessing ${repository.head.slice(0, 10)}.`);
  const assessment = await inCopy(site, site.base, async (copy) => {
    const assessment = await assess(site, copy);
    report.checks = assessment.runs.map(({ command, status, tests }) => ({
      command,
      status,
      failures: tests?.failures ?? [],
    }));
    report.score = assessment.score ?? null;
    report.risky_files = assessment.risky;
    report.protected_paths = assessment.protectedPaths;

    tell("Planning.");
    const planned = await plan(site, copy, {
      assessment,
      goals: terms.goals,
      issues: terms.issues,
      cycles,
      waiting,
    });
    report.tasks = planned.tasks.map((task) => newTaskReport(task, branchWaitingFor(task, waiting)));
    reasons.push(...planned.reasons);
    return assessment;
  });

  const due = terms.dryRun ? [] : report.tasks.filter(({ outcome }) => outcome === "planned");
  for (const [index, task] of due.entries()) {
    signal.throwIfAborted();
    tell(`Task ${index + 1} of ${due.length}: ${task.title}`);
    Object.assign(task, { outcome: "set_aside", reason: "The cycle stopped during this task." });
    Object.assign(task, await attempt(site, assessment, task));
  }
}

/** Why the work stopped short, unless that is for the user to correct, or a bug. */
async function haltOf({ signal }: Site, working: Promise<unknown>): Promise<Ending | undefined> {
  try {
    await working;
    return undefined;
  } catch (error) {
    // Ctrl-C reaches git too, so anything may fail after it.
    if (signal.aborted || error instanceof GatewayError) return endingForError(error, signal);
    if (error instanceof Halt) return error.ending;
    throw error;
  }
}

async function storeHead({
  repository,
  terms,
  home,
  observe,
}: Commission): Promise<Pick<Site, "snapshots" | "base">> {
  const snapshots = await openSnapshots({ workspace: repository.root, home });
  const stage = temporaryFolder("worktree");
  const { id, omitted } = await snapshotOfHead(repository, snapshots, {
    stage,
    withheld: terms.issueFiles,
  }).finally(() => removeFolder(stage));
  if (omitted)
    observe({
      type: "notice",
      text: `${omitted} The tasks' copies lack them, and their branches keep them.`,
    });
  return { snapshots, base: id };
}
