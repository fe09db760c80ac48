import type { Command } from "commander";
import { countOf, formatCount } from "../../../../shared/figures.ts";
import { stateFolder } from "../../../config/home.ts";
import { print, printJson, tell } from "../../../terminal/output.ts";
import { safeText } from "../../../terminal/safe-text.ts";
import type { Survey } from "../../../workflows/scribe/survey/findings.ts";
import { findWorkspace } from "../../find-workspace.ts";
import type { JsonFlag } from "../../listing.ts";

const MOST_SHOWN = 12;

export function defineScan(parent: Command): void {
  parent
    .command("scan")
    .description("Find the files that matter and their imports, with no model")
    .argument("[dir]", "the repository", ".")
    .option("--json", "print JSON, with every path")
    .action(scan);
}

async function scan(dir: string, _flags: JsonFlag, command: Command): Promise<void> {
  const root = findWorkspace(dir);
  const { surveyRepository } = await import("../../../workflows/scribe/survey/survey.ts");
  const survey = await surveyRepository(root, { home: stateFolder() });
  // `scribe` takes the flag for itself if it has one of the same name.
  if (command.optsWithGlobals<JsonFlag>().json) printJson(survey);
  else print(safeText(summarize(survey)));
  for (const notice of survey.notices) tell(notice);
  if (survey.significant.length === 0)
    tell(`${root} has no source in a language that scribe knows. Check the path, and what .gitignore hides.`);
}

function summarize({ significant, imports, languages, entry_points, suggestions, left_out }: Survey): string {
  const reasons = Object.entries(left_out).sort(([, a], [, b]) => b.length - a.length);
  return [
    `${countOf(significant.length, "significant file")}, with ${countOf(imports.length, "import")} between them.`,
    ...section(
      "Languages",
      languages.map(
        ({ name, files, graph }) => `${name}: ${countOf(files, "file")}${graph ? "" : " (imports not read)"}`,
      ),
    ),
    ...section("Entry points", entry_points),
    ...section(
      "Likely systems",
      suggestions.map(({ name, why }) => `${name} (${why})`),
    ),
    ...section(
      "Left out",
      reasons.map(([reason, paths]) => `${reason.replaceAll("_", " ")}: ${formatCount(paths.length)}`),
    ),
  ].join("\n");
}

function section(title: string, lines: string[]): string[] {
  if (lines.length === 0) return [];
  const more =
    lines.length > MOST_SHOWN ? [`and ${formatCount(lines.length - MOST_SHOWN)} more, in --json`] : [];
  return ["", title, ...[...lines.slice(0, MOST_SHOWN), ...more].map((line) => `  ${line}`)];
}
