import { UsageError } from "../../config/errors.ts";
import type { Worktree } from "../../extensions/sub-agents/worktree.ts";
import { shorten } from "../../tools/clip.ts";
import type { CheckRun } from "../../verify/check-run.ts";
import { withChecksChosen } from "../../verify/choose-checks.ts";
import { projectAt } from "../../verify/project.ts";
import { rankRisk } from "../risk/risk.ts";
import { measure } from "./measure.ts";
import { objectionTo, protectedPaths } from "./protection.ts";
import { type Site, stintAt } from "./site.ts";

/** How things stand at HEAD. */
export interface Assessment {
  runs: CheckRun[];
  score: number | undefined;
  risky: { path: string; reasons: string[] }[];
  protectedPaths: string[];
}

const RISKY_FILES = 5;

/** Throws a UsageError if no task could land whatever it did, before any model is paid. */
export async function assess(site: Site, copy: Worktree): Promise<Assessment> {
  const { repository, terms } = site;
  const stint = stintAt(site, { copy });
  const { checks } = withChecksChosen({ ...stint.settings, checks: terms.checks, no_check: false }, stint);
  if (checks.length === 0)
    throw new UsageError(
      "No check was found in the last commit, and only work that passes one can land. Give a --check, or set checks in the config.",
    );
  const globs = await protectedPaths(repository, { terms, checks, project: projectAt(copy.folder) });

  const { runs, score } = await measure(site, copy, checks);
  const [unrun] = runs;
  if (unrun && runs.every(({ status }) => status === "could not run" || status === "was not allowed"))
    throw new UsageError(
      `The check ${unrun.command} ${unrun.status}, so no work could land. ${shorten(unrun.output.trim(), 300)} ${adviceOn(unrun)}`,
    );
  if (typeof score === "string") throw new UsageError(`There is no score to hold the tasks to. ${score}`);

  const risky = (await rankRisk(repository.root, { limit: 10 * RISKY_FILES }))
    .filter(({ path }) => repository.entries.some((entry) => entry.path === path))
    .filter(({ path }) => objectionTo({ path, isLink: false }, globs) === undefined)
    .slice(0, RISKY_FILES)
    .map(({ path, reasons }) => ({ path, reasons }));
  return { runs, score, risky, protectedPaths: globs };
}

function adviceOn({ status }: CheckRun): string {
  return status === "could not run"
    ? "Install what it needs."
    : "With no sandbox, only a check that you give with --check may run.";
}
