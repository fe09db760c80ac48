import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { tryParseJson } from "../../../../shared/json.ts";
import { type LoadedConfig, loadConfig } from "../../../config/config.ts";
import { UsageError } from "../../../config/errors.ts";
import { stateFolder } from "../../../config/home.ts";
import { decodeSavedText } from "../../../config/saved-text.ts";
import { InnerPath } from "../../../config/schema.ts";
import { tell } from "../../../terminal/output.ts";
import { type Issue, issueFilesAt, issuesInJson, readIssues } from "../../../workflows/improve/issues.ts";
import { literally } from "../../../workflows/improve/protection.ts";
import type { Committed } from "../../../workflows/improve/repository.ts";
import type { Terms } from "../../../workflows/improve/terms.ts";
import { isInside } from "../../../workspace/bounds.ts";
import { asSettings } from "../../running/configured.ts";
import { readInput } from "../../running/task.ts";
import type { ImproveFlags } from "./flags.ts";

const GOALS = "GOALS.md";

export function configOf(flags: ImproveFlags, root: string): LoadedConfig {
  const own = {
    "improve.tasks": flags.tasks,
    "improve.reviewer": flags.reviewer,
    "improve.fix_rounds": flags.fixRounds,
    "improve.max_cost": flags.maxCost,
    "improve.max_empty": flags.maxEmpty,
    "improve.score": flags.score,
    "improve.protected": flags.protect,
  };
  const config = loadConfig({
    home: stateFolder(),
    workspace: root,
    flags: { ...asSettings(flags), ...own },
  });
  for (const sentence of config.ignored) tell(sentence);
  return config;
}

export async function termsOf(
  flags: ImproveFlags,
  config: LoadedConfig,
  repository: Committed,
): Promise<Terms> {
  const { improve, max_cost = improve.max_cost, max_steps, sandbox } = config.values;
  const goals = await committedGoals(repository, improve.goals, flags.goals !== undefined);
  const ownFiles = [flags.goals ?? [], flags.issues ?? []].flat().filter((path) => existsSync(path));
  const inside = (paths: string[]): string[] => paths.flatMap((path) => pathIn(repository.root, path) || []);
  const issueFiles = inside((flags.issues ?? []).filter((path) => path !== "-").flatMap(issueFilesAt));
  return {
    checks: flags.check || [],
    score:
      improve.score === undefined
        ? undefined
        : { command: improve.score, isTyped: flags.score !== undefined },
    goals: flags.goals === undefined ? goals.text : readGoals(flags.goals),
    issues: (await Promise.all((flags.issues ?? []).map(issuesAt))).flat(),
    issueFiles,
    // Every layer adds to the list, so none can take from another's.
    protect: [
      ...config.layers.flatMap(({ values }) => InnerPath.array().parse(values["improve.protected"] ?? [])),
      ...[GOALS, goals.path, ...inside(ownFiles)].map(literally),
    ],
    tasks: improve.tasks,
    fixRounds: improve.fix_rounds,
    maxEmpty: improve.max_empty,
    maxCostUsd: Math.min(improve.max_cost, max_cost),
    maxSteps: max_steps,
    sandbox: sandbox.enabled,
    dryRun: flags.dryRun ?? false,
  };
}

/** From the commit, where a link cannot lead to a file of the user's. */
async function committedGoals(
  { root, entries, objects }: Committed,
  configured: string | undefined,
  isOverridden: boolean,
): Promise<{ path: string; text: string }> {
  const path = posix.normalize(configured ?? GOALS);
  const entry = entries.find((tracked) => tracked.path === path && tracked.kind === "file");
  if (entry) return { path, text: decodeSavedText(await objects.gitBytes(["cat-file", "blob", entry.id])) };
  const missing = `The last commit has no plain file ${path} to read goals from. Commit it, or give it with --goals.`;
  if (!isOverridden && configured !== undefined) throw new UsageError(missing);
  if (!isOverridden && existsSync(join(root, path))) tell(missing);
  return { path, text: "" };
}

function readGoals(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === false)
    return decodeSavedText(readFileSync(path));
  throw new UsageError(`There is no file ${path}. Check --goals.`);
}

async function issuesAt(path: string): Promise<Issue[]> {
  return path === "-" ? issuesInJson(tryParseJson(await readInput()), "The piped input") : readIssues(path);
}

/** Empty for a path that is not below `root`, or is a pipe. */
function pathIn(root: string, path: string): string {
  const real = statSync(path).isFIFO() ? root : realpathSync(path);
  return isInside(root, real) ? relative(root, real) : "";
}
