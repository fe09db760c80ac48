import { realpathSync } from "node:fs";
import { groupBy } from "../../../../shared/group-by.ts";
import { ifReadable } from "../../../workspace/readable.ts";
import { createSelection, type Selection, type Source, type Verdict } from "../../sources/selection.ts";
import { findEntryPoints } from "./entry-points.ts";
import type { Survey } from "./findings.ts";
import { createImportFinder, hasGraph } from "./imports/readers.ts";
import { readManifests } from "./manifests.ts";
import { openRepository, type Repository } from "./repository.ts";
import { suggestSystems } from "./suggestions.ts";

/** Reads the folder and nothing else: no model, no gateway, no git. `home` is left out if it lies inside. */
export async function surveyRepository(root: string, { home }: { home: string }): Promise<Survey> {
  const repository = openRepository(realpathSync(root), ifReadable(() => realpathSync(home)) ?? home);
  const selection = createSelection(repository);
  const verdicts = judgeAll(repository, selection);
  const sources = sourcesIn(verdicts);
  const manifests = readManifests(repository, sources.keys());
  const findImports = createImportFinder(repository, manifests);

  const targets = new Map<string, string[]>();
  // The loop also reaches the files that it brings back.
  for (const [path, source] of sources) {
    const imported = [...new Set(await findImports(path, source))].filter((to) => to !== path).sort();
    targets.set(path, imported);
    for (const to of imported.filter((to) => !sources.has(to))) {
      const verdict = selection.judgeImported(to);
      if ("language" in verdict) sources.set(to, verdict);
    }
  }

  const significant = [...sources.keys()].sort();
  return {
    significant,
    imports: significant.flatMap((from) =>
      (targets.get(from) ?? []).filter((to) => sources.has(to)).map((to): [string, string] => [from, to]),
    ),
    languages: countLanguages(sources),
    manifests: manifests.map(({ path, dependencies }) => ({ path, dependencies })),
    entry_points: findEntryPoints(sources, manifests),
    suggestions: suggestSystems(significant, manifests),
    left_out: listLeftOut(repository, verdicts, sources),
    notices: [...repository.notices].sort(),
  };
}

function judgeAll({ files }: Repository, { judge, judgeLeniently }: Selection): Map<string, Verdict> {
  const strict = new Map([...files].map((path) => [path, judge(path)]));
  return sourcesIn(strict).size > 0
    ? strict
    : new Map([...files].map((path) => [path, judgeLeniently(path)]));
}

function sourcesIn(verdicts: Map<string, Verdict>): Map<string, Source> {
  return new Map(
    [...verdicts].flatMap(([path, verdict]) => ("language" in verdict ? [[path, verdict]] : [])),
  );
}

function countLanguages(sources: Map<string, Source>): Survey["languages"] {
  return [...groupBy(sources.values(), ({ language }) => language)]
    .map(([name, { length }]) => ({ name, files: length, graph: hasGraph(name) }))
    .sort((a, b) => b.files - a.files);
}

function listLeftOut(
  { unopened }: Repository,
  verdicts: Map<string, Verdict>,
  sources: Map<string, Source>,
): Survey["left_out"] {
  const reasons = new Map(unopened);
  for (const [path, verdict] of verdicts)
    if ("reason" in verdict && !sources.has(path)) reasons.set(path, verdict.reason);
  return Object.fromEntries(groupBy([...reasons.keys()].sort(), (path) => reasons.get(path)));
}
