import type { Command } from "commander";
import { countOf, formatPercent } from "../../../../shared/figures.ts";
import { formatUsd } from "../../../../shared/money.ts";
import { UsageError } from "../../../config/errors.ts";
import { stateFolder } from "../../../config/home.ts";
import { print, printJson } from "../../../terminal/output.ts";
import { safeLine } from "../../../terminal/safe-text.ts";
import { renderFields, renderTable } from "../../../terminal/table.ts";
import { type GuidePaths, guidePaths } from "../../../workflows/scribe/guide/file.ts";
import { type Inspection, inspect } from "../../../workflows/scribe/inspect.ts";
import { claimsInWords, type Report, STOPPING_RULES } from "../../../workflows/scribe/report.ts";
import { findWorkspace } from "../../find-workspace.ts";
import type { JsonFlag } from "../../listing.ts";

export interface GuideFlags extends JsonFlag {
  out?: string;
}

/** Adds what every command takes that is about a guide. */
export function aboutGuide(command: Command): Command {
  return command
    .argument("[dir]", "the repository (default: this folder)")
    .option("-o, --out <file>", "the guide, relative to the repository (default: ARCHITECTURE.md)")
    .option("--json", "print JSON");
}

export function pathsOf(folder: string | undefined, { out }: GuideFlags): GuidePaths {
  return guidePaths(findWorkspace(folder), out);
}

export function defineStatus(parent: Command): void {
  aboutGuide(parent.command("status").description("Show how far scribe has got, and its scores")).action(
    async (folder: string | undefined, flags: GuideFlags) => {
      const inspection = await requireInspection(pathsOf(folder, flags));
      if (flags.json) printJson(inspection);
      else print(`${renderReport(inspection)}\n\n${renderStaleness(inspection)}`);
    },
  );
}

export function defineCheck(parent: Command): void {
  aboutGuide(parent.command("check").description("Exit 1 if the guide has gone stale. It needs no model"))
    .option("--strict", "also if cited lines have only moved")
    .action(async (folder: string | undefined, flags: GuideFlags & { strict?: boolean }) => {
      const inspection = await requireInspection(pathsOf(folder, flags));
      const { stale, moved } = inspection;
      if (flags.json) printJson({ stale, moved });
      else print(renderStaleness(inspection));
      process.exitCode = Number(stale.length > 0 || (flags.strict === true && moved > 0));
    });
}

export function renderReport(report: Report): string {
  const { stage, coverage, read, significant, rounds, stopped_by, sections, systems, gaps } = report;
  const table = renderTable(systems, [
    { title: "system", cell: ({ name }) => name },
    { title: "tier", cell: ({ tier }) => tier },
    { title: "files", cell: ({ files }) => String(files), right: true },
    { title: "insights", cell: ({ sound_insights }) => String(sound_insights), right: true },
    { title: "dependencies", cell: ({ dependencies }) => String(dependencies), right: true },
    { title: "complete", cell: ({ completeness }) => formatPercent(completeness), right: true },
    { title: "clarity", cell: ({ clarity }) => clarity },
  ]);
  const fields = renderFields({
    Stage: stage,
    Coverage: `${formatPercent(coverage)} of ${countOf(significant, "file")} mapped, ${formatPercent(read)} read whole`,
    Rounds: `${rounds}${stopped_by ? `; stopped because ${STOPPING_RULES[stopped_by]}` : ""}`,
    Sections: `${sections.final} of ${sections.all} finished`,
    Claims: claimsInWords(report),
    Models: [...new Set(Object.values(report.models))].join(", "),
    Cost: formatUsd(report.cost_usd),
  });
  const gapLines = gaps.map((gap) => `Gap: ${safeLine(gap)}`).join("\n");
  return [systems.length > 0 && table, fields, gapLines].filter(Boolean).join("\n\n");
}

async function requireInspection(paths: GuidePaths): Promise<Inspection> {
  const inspection = await inspect(paths, stateFolder());
  if (inspection) return inspection;
  throw new UsageError(
    `There are no notes at ${paths.notes}. Run \`gatehouse scribe\`, and commit them with the guide.`,
  );
}

function renderStaleness({ stale, moved }: Inspection): string {
  if (stale.length > 0)
    return [
      "The guide is stale. `gatehouse scribe` brings it up to date.",
      ...stale.map((why) => safeLine(why)),
    ].join("\n- ");
  const links = `${countOf(moved, "citation")} moved; \`gatehouse scribe\` mends the links with no model.`;
  return `The guide holds.${moved > 0 ? ` ${links}` : ""}`;
}
