import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { UsageError } from "../../../config/errors.ts";
import { stateFolder } from "../../../config/home.ts";
import { print, printJson } from "../../../terminal/output.ts";
import { withSummary } from "../../../workflows/eval/record.ts";
import { renderResults } from "../../../workflows/eval/report/text.ts";
import { RESULTS_FILE, type Results, readResults } from "../../../workflows/eval/results.ts";
import { foldersIn } from "../../../workflows/eval/task.ts";
import type { JsonFlag } from "../../listing.ts";

export function defineReport(parent: Command): void {
  parent
    .command("report")
    .description("Show an eval's results again")
    .argument("[results]", "its folder (default: the last eval in the state folder)")
    .option("--json", "print JSON")
    .action((path: string | undefined, flags: JsonFlag) =>
      printResults(readResults(path ?? lastEval()), flags),
    );
}

export function printResults(results: Results, { json }: JsonFlag): void {
  if (json) printJson(withSummary(results));
  else print(renderResults(results));
}

/** Named for its start, so that the last in order is the latest. */
export function newEvalFolder(startedAt: string): string {
  return join(stateFolder(), "evals", startedAt.replaceAll(/[:.]/g, "-"));
}

export function lastEval(): string {
  const last = foldersIn(join(stateFolder(), "evals")).findLast((folder) =>
    existsSync(join(folder, RESULTS_FILE)),
  );
  if (last) return last;
  throw new UsageError("The state folder has no eval. If yours was run with --out, give that folder.");
}
