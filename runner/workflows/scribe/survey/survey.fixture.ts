import { type Files, scratchFolder } from "../../../workspace/scratch.fixture.ts";
import type { Survey } from "./findings.ts";
import { surveyRepository } from "./survey.ts";

export function surveyOf(files: Files): Promise<Survey> {
  return surveyRepository(scratchFolder(files), { home: scratchFolder() });
}

/** What each file imports. A file that imports nothing is not listed. */
export async function graphOf(files: Files): Promise<Record<string, string[]>> {
  const graph: Record<string, string[]> = {};
  for (const [from, to] of (await surveyOf(files)).imports) graph[from] = [...(graph[from] ?? []), to];
  return graph;
}

/** Files that only have to exist. */
export function stubs(paths: string, text = "x = 1\n"): Files {
  return Object.fromEntries(paths.split(/\s+/).map((path) => [path, text]));
}
