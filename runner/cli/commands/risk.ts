import { type Command, Option } from "commander";
import { formatCount } from "../../../shared/figures.ts";
import { print, printJson, tell } from "../../terminal/output.ts";
import type { Plan } from "../../workflows/risk/cutoffs.ts";
import { renderBacktest, renderRanking } from "../../workflows/risk/render.ts";
import { findWorkspace } from "../find-workspace.ts";
import { wholeNumber } from "../flags.ts";
import type { JsonFlag } from "../listing.ts";

type Flags = JsonFlag & Plan & { limit: number; backtest?: boolean };

export function define(command: Command): void {
  const forBacktest = (flags: string, description: string, value: number): Option =>
    new Option(flags, description).argParser(wholeNumber).default(value).implies({ backtest: true });
  command
    .argument("[dir]", "a git repository, or a folder of one", ".")
    .addOption(
      new Option("--limit <count>", "how many files to show")
        .argParser(wholeNumber)
        .default(20)
        .conflicts("backtest"),
    )
    .option("--backtest", "score past rankings against the fixes that followed, beside churn alone")
    .addOption(forBacktest("--cutoffs <count>", "how many past rankings a backtest scores", 10))
    .addOption(forBacktest("--days <count>", "how many days of fixes each is scored against", 180))
    .option("--json", "print JSON")
    .action((dir: string, flags: Flags) => (flags.backtest ? score : rank)(findWorkspace(dir), flags));
}

async function rank(root: string, { limit, json }: Flags): Promise<void> {
  const { reportRisk } = await import("../../workflows/risk/risk.ts");
  const report = await reportRisk(root, { limit });
  if (json) printJson(report);
  else if (report.files.length > 0) print(renderRanking(report.files));
  const hidden = report.source_files - report.files.length;
  if (hidden > 0 && !json) tell(`And ${formatCount(hidden)} more, which --limit shows.`);
  for (const notice of report.notices) tell(notice);
}

async function score(root: string, { cutoffs, days, json }: Flags): Promise<void> {
  const { backtest } = await import("../../workflows/risk/backtest.ts");
  const result = await backtest(root, { cutoffs, days });
  if (json) printJson(result);
  else print(renderBacktest(result));
  for (const notice of result.notices) tell(notice);
}
