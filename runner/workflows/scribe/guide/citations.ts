import { findLink, linksBetween } from "../graph.ts";
import type { Evidence, Notes } from "../notes/schema.ts";
import type { Survey } from "../survey/findings.ts";

export type Cited = Evidence | { kind: "file"; path: string };

/** What each marker that a section may hold stands for. */
export function citationsIn({ systems, sections }: Notes, survey: Survey): Map<string, Cited> {
  const cited = new Map<string, Cited>();
  const links = linksBetween(systems, survey);
  for (const path of [
    ...survey.significant,
    ...survey.entry_points,
    ...survey.manifests.map(({ path }) => path),
  ])
    cited.set(path, { kind: "file", path });
  for (const { name, insights, complexities, dependencies } of systems) {
    for (const { id, evidence } of [...insights, ...complexities]) cited.set(id, evidence);
    for (const { id, on, evidence } of dependencies) {
      const path = findLink(links, name, on)?.example[0];
      if (evidence) cited.set(id, evidence);
      else if (path) cited.set(id, { kind: "file", path });
    }
  }
  for (const { id, evidence } of sections.flatMap(({ claims }) => claims))
    if (evidence) cited.set(id, evidence);
  return cited;
}
