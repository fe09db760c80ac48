import { groupBy } from "../../../../shared/group-by.ts";
import { hashJson } from "../../../../shared/hash.ts";
import { type Link, linksBetween } from "../graph.ts";
import type { System } from "../notes/schema.ts";
import type { Survey } from "../survey/findings.ts";

/** Nobody can follow more. */
const USUAL_ARROWS = 40;

/** An arrow for each pair of systems with a real import between them. No note and no model has a say in it. */
export function diagramOf(systems: readonly System[], survey: Survey): string {
  const links = linksBetween(systems, survey);
  const drawn = heaviestOf(links);
  const node = (name: string): string => `s${systems.findIndex((system) => system.name === name)}`;
  const core = systems.filter(({ tier }) => tier === "core").map(({ name }) => node(name));
  const lines = [
    importsStamp(systems, survey),
    ...systems.map(({ name }) => `${node(name)}["${label(name)}"]`),
    ...drawn.map(({ from, to }) => `${node(from)} --> ${node(to)}`),
    ...(core.length > 0 ? ["classDef core stroke-width:3px", `class ${core.join(",")} core`] : []),
  ];
  const cut =
    drawn.length < links.length
      ? ` Of ${links.length} arrows, ${drawn.length} are drawn: those of each system with the most imports.`
      : "";
  const caption = `An arrow is an import that is in the code. Core systems have thick borders.${cut}`;
  return ["```mermaid", "flowchart LR", ...lines.map((line) => `  ${line}`), "```", "", caption].join("\n");
}

/** It changes when one system starts or stops importing another, and not when an arrow only gets heavier. */
export function importsStamp(systems: readonly System[], survey: Survey): string {
  const pairs = linksBetween(systems, survey).map(({ from, to }) => [from, to]);
  return `%% imports ${hashJson(pairs).slice(0, 16)}`;
}

/** Each system keeps its heaviest arrow in and out, so that none looks unconnected. */
function heaviestOf(links: Link[]): Link[] {
  const sorted = links.toSorted((a, b) => b.imports - a.imports);
  const ends = [groupBy(sorted, ({ from }) => from), groupBy(sorted, ({ to }) => to)];
  const needed = new Set(ends.flatMap((groups) => [...groups.values()].map(([first]) => first)));
  const kept = [...new Set([...needed, ...sorted])].slice(0, Math.max(needed.size, USUAL_ARROWS));
  return links.filter((link) => kept.includes(link));
}

function label(name: string): string {
  return name.replace(/[^\p{L}\p{N} ./-]/gu, (character) => `#${character.codePointAt(0)};`);
}
