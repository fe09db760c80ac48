import { linksBetween } from "../graph.ts";
import type { System } from "../notes/schema.ts";
import type { Survey } from "../survey/findings.ts";

/** Mermaid draws no more than 500, and nobody can follow half that. */
const MOST_ARROWS = 120;

/** An arrow for each pair of systems with a real import between them. No note and no model has a say in it. */
export function diagramOf(systems: readonly System[], survey: Survey): string {
  const links = linksBetween(systems, survey);
  const heaviest = new Set(links.toSorted((a, b) => b.imports - a.imports).slice(0, MOST_ARROWS));
  const node = (name: string): string => `s${systems.findIndex((system) => system.name === name)}`;
  const core = systems.filter(({ tier }) => tier === "core").map(({ name }) => node(name));
  const lines = [
    ...systems.map(({ name }) => `${node(name)}["${label(name)}"]`),
    ...links.filter((link) => heaviest.has(link)).map(({ from, to }) => `${node(from)} --> ${node(to)}`),
    ...(core.length > 0 ? ["classDef core stroke-width:3px", `class ${core.join(",")} core`] : []),
  ];
  const cut = links.length > MOST_ARROWS ? ` Only the ${MOST_ARROWS} with the most imports are drawn.` : "";
  const caption = `An arrow is an import that is in the code. Core systems have thick borders.${cut}`;
  return ["```mermaid", "flowchart LR", ...lines.map((line) => `  ${line}`), "```", "", caption].join("\n");
}

function label(name: string): string {
  return name.replace(/[^\p{L}\p{N} ./-]/gu, (character) => `#${character.codePointAt(0)};`);
}
