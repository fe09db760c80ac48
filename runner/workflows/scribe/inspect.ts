import { UsageError } from "../../config/errors.ts";
import { importsStamp } from "./guide/diagram.ts";
import { type GuidePaths, readGuide } from "./guide/file.ts";
import { stampOf } from "./guide/render.ts";
import { readNotes } from "./notes/notebook.ts";
import { refresh } from "./refresh.ts";
import { type Report, reportOn } from "./report.ts";
import { Source } from "./source.ts";
import { surveyRepository } from "./survey/survey.ts";

export interface Inspection extends Report {
  /** Why the guide cannot be trusted as it is. */
  stale: string[];
  /** Links whose lines are unchanged, but now elsewhere in their file. */
  moved: number;
}

export async function openSource({ root, guide, notes }: GuidePaths, home: string): Promise<Source> {
  const survey = await surveyRepository(root, { home });
  if (survey.significant.length > 0) return new Source(root, survey, [guide, notes]);
  const isEmpty = Object.values(survey.left_out).every(({ length }) => length === 0);
  throw new UsageError(
    isEmpty
      ? `${root} has no files, or only ignored ones.`
      : `${root} has no source code in a language that scribe knows. \`gatehouse scribe scan\` shows what it found.`,
  );
}

/** How the guide stands against the code as it is now. Undefined if there are no notes. It changes nothing. */
export async function inspect(paths: GuidePaths, home: string): Promise<Inspection | undefined> {
  const stored = readNotes(paths.notes);
  if (stored === undefined) return undefined;
  const source = await openSource(paths, home);
  const { notes, changes, moved } = await refresh(stored, source);
  const report = reportOn(notes, source.survey);
  const guide = readGuide(paths);

  const stale = [...changes];
  if (!("text" in guide)) stale.push("Scribe has not written the guide.");
  else if (!guide.text.includes(importsStamp(notes.systems, source.survey)))
    stale.push("The imports between systems are not those in the diagram.");
  if (stale.length === 0 && report.stage !== "done")
    stale.push(
      report.stage === "exploring"
        ? "Exploring is not finished."
        : "Some sections are older than the notes, the manifests or the entry points.",
    );
  if (stale.length === 0 && "text" in guide && !guide.text.includes(stampOf(stored)))
    stale.push("The guide was not made from these notes.");
  return { ...report, stale, moved };
}
