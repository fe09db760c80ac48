import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { countOf } from "../../../shared/figures.ts";
import { PROTECTED_IN_RUN } from "../../../shared/wire/runs.ts";
import { haltIfStopped } from "../../agent/halt.ts";
import type { OpenRun } from "../../agent/open-run.ts";
import type { Receipt } from "../../agent/receipt.ts";
import type { Stint } from "../../agent/stint.ts";
import type { Worktree } from "../../extensions/sub-agents/worktree.ts";
import { runFolder } from "../../journal/stored-runs.ts";
import { asBaseline } from "../../verify/baseline.ts";
import { inWords } from "../../verify/report.ts";
import type { Finding } from "../review/findings.ts";
import { renderFinding } from "../review/render.ts";
import { reviewDiff } from "../review/review.ts";
import type { Assessment } from "./assess.ts";
import { commitMessage, newBranchName } from "./branches.ts";
import { type Candidate, candidateIn } from "./candidate.ts";
import { briefForReviewer, coder, requestForFixes } from "./coder.ts";
import { faultOnFreshCopy } from "./confirm.ts";
import { land } from "./land.ts";
import { measure } from "./measure.ts";
import type { TaskReport } from "./report.ts";
import { inCopy, inRun, type Site, stintAt } from "./site.ts";
import { describeTask } from "./task.ts";

type Ruling = Pick<TaskReport, "outcome" | "reason">;

/** A diff, and what its reviewer held against it. */
interface SentBack {
  patch: string;
  faults: Finding[];
}

/** Takes one task from a fresh copy to a branch, or to the reason why not. `report` is kept up to date, in case of a `Halt`. */
export function attempt(site: Site, assessment: Assessment, report: TaskReport): Promise<Ruling> {
  return inCopy(site, site.base, (copy) => new Attempt(site, assessment, report, copy).make());
}

class Attempt {
  readonly #site: Site;
  readonly #assessment: Assessment;
  readonly #report: TaskReport;
  readonly #copy: Worktree;
  readonly #stint: Stint;

  constructor(site: Site, assessment: Assessment, report: TaskReport, copy: Worktree) {
    this.#site = site;
    this.#assessment = assessment;
    this.#report = report;
    this.#copy = copy;
    const stint = stintAt(site, { role: coder(report, assessment.protectedPaths), copy });
    this.#stint = {
      ...stint,
      settings: { ...stint.settings, checks: site.terms.checks, no_check: false, aside: false },
      observe(seen) {
        const actions = seen.type === "model_replied" ? seen.reply.actions : [];
        for (const { state, reason } of actions) if (state === "denied") report.denied.push(reason);
        site.observe(seen);
      },
    };
  }

  make(): Promise<Ruling> {
    return inRun({ task: describeTask(this.#report), stint: this.#stint }, (run) => {
      // The assessment ran on a copy just like this one, so the verifier need not run the checks on HEAD again.
      for (const baseline of this.#assessment.runs.flatMap((check) => asBaseline(check, false) ?? []))
        run.journal.append({ type: "baseline_taken", baseline });
      return this.#round(run);
    });
  }

  /** The coder's work, the verifier's word on it, and the reviewer's. */
  async #round(run: OpenRun, sentBack?: SentBack): Promise<Ruling> {
    const report = this.#report;
    // The settings are the run's by now, with the checks that were chosen for it.
    const stint = { ...this.#stint, settings: run.journal.state.settings };
    const turn = sentBack ? { request: { request: requestForFixes(report, sentBack.faults) } } : {};
    const receipt = await run.work(stint, turn);
    report.changed_expectations = receipt.changed_expectations;
    const candidate = await this.#keepWork(run);
    haltIfStopped(receipt);
    const failure = failureOf(receipt, candidate, report.denied);
    if (failure) return failure;
    // Asked often enough about one diff, a model will pass it.
    if (sentBack?.patch === candidate.diff.patch)
      return setAside(
        `The coder changed nothing for the review: ${inWords(sentBack.faults.map(renderFinding))}`,
      );

    const { models, parentId, terms } = this.#site;
    const reviewing = stintAt(this.#site, { copy: this.#copy, model: models.reviewer });
    this.#site.observe({ type: "notice", text: `Reviewing it with ${models.reviewer.id}.` });
    const { findings, stopped } = await reviewDiff(candidate.diff, reviewing, {
      parentId,
      brief: briefForReviewer(report, sentBack?.faults ?? []),
    });
    report.findings = findings;
    if (stopped) {
      haltIfStopped(stopped);
      return setAside(`The review gave no verdict. ${stopped.reason}`);
    }
    const serious = findings.filter(({ severity }) => severity !== "low");
    if (serious.length === 0) return this.#confirmAndLand(candidate, receipt);
    if (report.fix_rounds >= terms.fixRounds)
      return setAside(
        `The reviewer still objects after ${countOf(report.fix_rounds, "round")} of fixes: ${inWords(serious.map(renderFinding))}`,
      );
    report.fix_rounds++;
    return this.#round(run, { patch: candidate.diff.patch, faults: serious });
  }

  /** The patch outlasts the copy, whatever becomes of the task. */
  async #keepWork({ journal }: OpenRun): Promise<Candidate> {
    const { start, verifier } = journal.state;
    const { protectedPaths } = this.#assessment;
    const candidate = await candidateIn(this.#copy, {
      byProducts: verifier.byProducts?.paths ?? [],
      protectedPaths,
      entries: this.#site.repository.entries,
    });
    const { patch, paths } = candidate.diff;
    const file = join(runFolder(this.#site.home, start.run_id), "changes.diff");
    writeFileSync(file, patch);
    Object.assign(this.#report, {
      run_id: start.run_id,
      files: paths,
      patch: paths.length > 0 ? file : null,
    });
    return candidate;
  }

  async #confirmAndLand({ snapshot, edits }: Candidate, receipt: Receipt): Promise<Ruling> {
    const [site, report] = [this.#site, this.#report];
    const checks = this.#assessment.runs.map(({ command }) => command);
    site.observe({ type: "notice", text: "Checking it again on a fresh copy." });
    const measured = await inCopy(site, snapshot, (fresh) => measure(site, fresh, checks));
    report.score = typeof measured.score === "number" ? measured.score : null;
    const fault = faultOnFreshCopy(measured, receipt, this.#assessment);
    if (fault) return setAside(fault);

    const branch = await newBranchName(site.repository, report);
    const message = commitMessage(report, {
      Verified: receipt.reason,
      Model: site.models.coder.id,
      Reviewer: site.models.reviewer.id,
      Run: receipt.run_id,
    });
    const parents = [site.repository.head];
    report.commit = await land(site, { ref: `refs/heads/${branch}`, message, parents, edits });
    report.branch = branch;
    return { outcome: "landed", reason: receipt.reason };
  }
}

/** What keeps work from review. A write that the gate denied did no harm, so work that is sound without it goes on. */
function failureOf(
  receipt: Receipt,
  { objections, unseen, diff }: Candidate,
  denied: string[],
): Ruling | undefined {
  if (objections.length > 0) return { outcome: "refused", reason: `In its diff, ${inWords(objections)}.` };
  const isVerified = receipt.outcome === "success";
  if (isVerified && diff.paths.length > 0) return unseen ? setAside(unseen) : undefined;
  const trespass = denied.find((reason) => reason.includes(PROTECTED_IN_RUN));
  if (trespass) return { outcome: "refused", reason: `The gate denied a write: ${trespass}` };
  const why = isVerified
    ? "It changed nothing that git would track."
    : `It ended ${receipt.outcome}. ${receipt.reason}`;
  return setAside(denied.length > 0 ? `${why} The gate denied a call: ${denied[0]}` : why);
}

function setAside(reason: string): Ruling {
  return { outcome: "set_aside", reason };
}
