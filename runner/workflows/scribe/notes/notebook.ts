import { readFileSync, statSync } from "node:fs";
import { describeIssue } from "../../../../shared/issues.ts";
import { field, tryParseJson } from "../../../../shared/json.ts";
import { UsageError } from "../../../config/errors.ts";
import { decodeSavedText } from "../../../config/saved-text.ts";
import { writeAtomically } from "../../../workspace/atomic-write.ts";
import { NOTES_FORMAT, Notes } from "./schema.ts";

const START_AGAIN = "Restore it, or start again with --fresh --force.";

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
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined) return undefined;
  const stored = stats.isFile() ? tryParseJson(decodeSavedText(readFileSync(path))) : undefined;
  if (stored === undefined) throw new UsageError(`${path} is not JSON. ${START_AGAIN}`);
  if (Number(field(stored, "format")) > NOTES_FORMAT)
    throw new UsageError(`${path} was written by a newer Gatehouse. Upgrade to open it.`);
  const { data, error } = Notes.safeParse(stored, { reportInput: true });
  if (data) return data;
  throw new UsageError(`${path} is damaged. ${describeIssue(error).message} ${START_AGAIN}`);
}

/** Ids are never used twice, so text that cites a fact cannot come to cite another. */
export function newFactId(draft: Notes): string {
  draft.facts_made += 1;
  return `F${draft.facts_made}`;
}
