import type { Command } from "commander";
import { UsageError } from "../../../config/errors.ts";
import { print, printJson } from "../../../terminal/output.ts";
import { compare, type Side } from "../../../workflows/eval/compare.ts";
import { renderComparison } from "../../../workflows/eval/report/text.ts";
import { readResults } from "../../../workflows/eval/results.ts";
import { summarise } from "../../../workflows/eval/summary.ts";
import { commaList } from "../../flags.ts";
import type { JsonFlag } from "../../listing.ts";
import { lastEval } from "./report.ts";

export function defineCompare(parent: Command): void {
  parent
    .command("compare")
    .description("Test, task by task, whether one result is better than another")
    .argument("[a]", "an eval's folder or JSON (default: the last eval)")
    .argument("[b]", "another (default: the same, for two of its models)")
    .option("-m, --model <a,b>", "which model of each, where it has several", commaList)
    .option("--json", "print JSON")
    .action(compareResults);
}

function compareResults(a = lastEval(), b: string | undefined, flags: JsonFlag & { model?: string[] }): void {
  const ids = readResults(a).plan.models.map(({ id }) => id);
  const [first, second = first, ...more] = flags.model ?? (b === undefined && ids.length === 2 ? ids : []);
  if (more.length > 0 || (b === undefined && first === second))
    throw new UsageError(`Give two results, or two models with --model A,B. ${a} has ${ids.join(", ")}.`);
  const comparison = compare(sideOf(a, first), sideOf(b ?? a, second));
  if (flags.json) printJson(comparison);
  else print(renderComparison(comparison));
}

function sideOf(path: string, id: string | undefined): Side {
  const results = readResults(path);
  const summaries = summarise(results);
  const [summary, ...others] = summaries.filter(({ model }) => id === undefined || model === id);
  if (summary && others.length === 0) return { plan: results.plan, summary };
  const models = summaries.map(({ model }) => model).join(", ");
  throw new UsageError(`${path} has results for ${models}. Say which to compare, with --model A,B.`);
}
