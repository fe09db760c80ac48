import { countOf, formatPercent } from "../../../../shared/figures.ts";
import { hashJson } from "../../../../shared/hash.ts";
import { formatUsd } from "../../../../shared/money.ts";
import { someOf } from "../../../../shared/some-of.ts";
import { sectionOf } from "../compose.ts";
import { cyclesIn, linksBetween, ownersOf } from "../graph.ts";
import type { Notes, System } from "../notes/schema.ts";
import { claimsInWords, type Report, reportOn, STOPPING_RULES } from "../report.ts";
import type { Survey } from "../survey/findings.ts";
import { type Outline, outlinesOf } from "../write/sections.ts";
import { citationsIn } from "./citations.ts";
import { diagramOf } from "./diagram.ts";
import { bullets, code, plain, reference } from "./markdown.ts";
import { type Linker, renderSection } from "./section.ts";

const MOST_FILES_LISTED = 25;

const LEGEND =
  "Models wrote this guide from notes whose quotations were checked against the code. A link leads to the lines behind a statement. **Inference** marks what no such lines show, and **Unknown** what was not found out.";

/** `folder` is the guide's, relative to the repository. */
export function renderGuide(notes: Notes, survey: Survey, folder: string): string {
  const refuted = notes.sections.flatMap(({ claims }) => claims).filter(({ ruling }) => ruling === "refuted");
  const linker = { cited: citationsIn(notes, survey), folder, refuted };
  const report = reportOn(notes, survey);
  const outlines = outlinesOf(notes, survey);
  const firstSystem = outlines.find(({ system }) => system);
  const partsOf = (outline: Outline): string[] => {
    const { key, title, system } = outline;
    const prose = renderSection(sectionOf(outline, notes), outline, linker);
    if (system)
      return [
        ...(outline === firstSystem ? ["## Systems"] : []),
        `### ${plain(title)}`,
        prose,
        factsOf(system, report, linker),
      ];
    if (key === "overview")
      return [`## ${title}`, prose, diagramOf(notes.systems, survey), ...cyclesOf(notes, survey)];
    return [`## ${title}`, ...(key === "stack" ? [languagesOf(survey)] : []), prose];
  };
  const parts = ["# Architecture", LEGEND, ...outlines.flatMap(partsOf), ...gapsOf(notes, survey, report)];
  return `${[...parts, ...checksOf(notes, report, linker), stampOf(notes)].join("\n\n")}\n`;
}

/** Ties a guide to the sections that it was made from, since a merge or a kill can part the two files. */
export function stampOf({ sections }: Notes): string {
  const written = sections.map(({ key, text, claims }) => [key, text, claims.map(({ id }) => id)]);
  return `<!-- From notes ${hashJson(written).slice(0, 16)} -->`;
}

function factsOf({ name, tier, files }: System, report: Report, { folder }: Linker): string {
  const completeness = report.systems.find((score) => score.name === name)?.completeness ?? 0;
  const links = files.map((path) => reference({ kind: "file", path }, folder));
  return `A ${tier} system, with notes that are ${formatPercent(completeness)} complete. Its files: ${someOf(links, MOST_FILES_LISTED).join(", ")}.`;
}

function languagesOf({ languages }: Survey): string {
  return `${languages.map(({ name, files }) => `${plain(name)}: ${countOf(files, "file")}`).join("; ")}.`;
}

function cyclesOf({ systems }: Notes, survey: Survey): string[] {
  return cyclesIn(linksBetween(systems, survey)).map(
    (names) => `The imports of these systems form a cycle: ${names.map(plain).join(", ")}.`,
  );
}

function gapsOf({ systems }: Notes, survey: Survey, { gaps }: Report): string[] {
  const owners = ownersOf(systems);
  const unmapped = survey.significant.filter((path) => !owners.has(path)).map(code);
  const unparsed = survey.languages.filter(({ graph }) => !graph).map(({ name }) => plain(name));
  const all = [
    ...gaps.map(plain),
    ...(unmapped.length > 0
      ? [`Nothing is known of ${someOf(unmapped, MOST_FILES_LISTED).join(", ")}.`]
      : []),
    ...(unparsed.length > 0 ? [`Imports in ${unparsed.join(", ")} are not in the diagram.`] : []),
  ];
  return all.length > 0 ? ["## Gaps", bullets(all)] : [];
}

function checksOf({ sections }: Notes, report: Report, { folder }: Linker): string[] {
  const { coverage, read, significant, rounds, stopped_by, models, cost_usd } = report;
  const unwritten = sections.filter(({ from_notes }) => from_notes).length;
  const figures = [
    `Of ${countOf(significant, "significant file")}, ${formatPercent(coverage)} are mapped to a system, and ${formatPercent(read)} were read whole.`,
    `Exploring took ${countOf(rounds, "round")}${stopped_by ? `, and stopped because ${STOPPING_RULES[stopped_by]}` : ""}.`,
    ...(unwritten > 0
      ? [`The writer gave nothing usable for ${countOf(unwritten, "section")}, where the notes stand in.`]
      : []),
    `Claims that a critic doubted: ${claimsInWords(report)} No other claim was ruled on.`,
    `Models: ${Object.entries(models)
      .map(([role, id]) => `${plain(role)} ${code(id)}`)
      .join(", ")}. Cost: ${plain(formatUsd(cost_usd))}.`,
  ];
  const rulings = sections
    .flatMap(({ claims }) => claims)
    .map(({ claim, ruling, reason = "", evidence }) => {
      const place = evidence ? ` (${reference(evidence, folder)})` : "";
      return `**${ruling}:** "${plain(claim.replace(/ ?\[F\d[F\d,; ]*\]/g, ""))}" ${plain(reason)}${place}`;
    });
  return [
    "## How this guide was checked",
    bullets(figures),
    ...(rulings.length > 0 ? ["The rulings:", bullets(rulings)] : []),
  ];
}
