import { lstatSync, readFileSync } from "node:fs";
import { describeIssue } from "../../../../shared/issues.ts";
import { tryParseJson } from "../../../../shared/json.ts";
import { UsageError } from "../../../config/errors.ts";
import { refuseNewer } from "../../../config/refuse-newer.ts";
import { decodeSavedText } from "../../../config/saved-text.ts";
import { writeAtomically } from "../../../workspace/atomic-write.ts";
import { repeatedIn } from "./repeated.ts";
import { NOTES_FORMAT, Notes } from "./schema.ts";

const START_AGAIN =
  "Restore it (after a merge, take either side's whole), or start again with --fresh --force.";

/** The notes as they stand, and their file. Every change is saved whole before the next is made. */
export class Notebook {
  #notes: Notes;
  readonly #path: string;

  constructor(path: string, notes: Notes) {
    this.#path = path;
    this.#notes = notes;
  }

  get notes(): Notes {
    return this.#notes;
  }

  async change(edit: (draft: Notes) => void): Promise<void> {
    const draft = structuredClone(this.#notes);
    edit(draft);
    await writeAtomically(this.#path, Buffer.from(`${JSON.stringify(draft, null, 2)}\n`));
    this.#notes = draft;
  }
}

/** Undefined if there are none. */
export function readNotes(path: string): Notes | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats === undefined) return undefined;
  if (!stats.isFile()) throw new UsageError(`${path} is a link or a folder. Remove it.`);
  const stored = tryParseJson(decodeSavedText(readFileSync(path)));
  if (stored === undefined) throw new UsageError(`${path} is not JSON. ${START_AGAIN}`);
  refuseNewer(path, stored, NOTES_FORMAT);
  const { data, error } = Notes.safeParse(stored, { reportInput: true });
  const fault = error ? describeIssue(error).message : clashIn(data);
  if (data && fault === undefined) return data;
  throw new UsageError(`${path} is damaged. ${fault} ${START_AGAIN}`);
}

/** Ids are never used twice, so text that cites a fact cannot come to cite another. */
export function newFactId(draft: Notes): string {
  draft.facts_made += 1;
  return `F${draft.facts_made}`;
}

/** Two branches hand out the same ids. Merged, a sentence of one would link to the lines of the other. */
function clashIn({ systems, sections, facts_made }: Notes): string | undefined {
  const ids = [
    ...systems.flatMap(({ insights, complexities, dependencies }) => [
      ...insights,
      ...complexities,
      ...dependencies,
    ]),
    ...sections.flatMap(({ claims }) => claims),
  ].map(({ id }) => id);
  const [twice] = [ids, systems.map(({ name }) => name), sections.map(({ key }) => key)].flatMap(repeatedIn);
  if (twice !== undefined) return `It has ${JSON.stringify(twice)} twice.`;
  const early = ids.find((id) => Number(id.slice(1)) > facts_made);
  return early && `It has ${early}, but "facts_made" is ${facts_made}.`;
}
