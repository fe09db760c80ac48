import { shellQuote } from "../../config/hints.ts";
import type { RawPath } from "../raw-path.ts";
import type { Repository } from "../snapshots/repository.ts";
import { quote } from "../snapshots/store.ts";
import { type Entry, withBytes } from "../snapshots/tree.ts";
import type { Version } from "../snapshots/view.ts";

export interface NewCommit {
  ref: string;
  message: string;
  /** The edits are made to the first. */
  parents: readonly string[];
  edits: Edits;
}

export interface Edits {
  deleted: RawPath[];
  written: (Pick<Entry, "path" | "kind"> & { bytes: Buffer })[];
}

const MODES = { file: "100644", executable: "100755", link: "120000" };

export const FAST_IMPORT = ["fast-import", "--quiet", "--date-format=now"];

/** The input of `git fast-import`, which makes a commit with no index or working tree, and only moves a ref forward. */
export function importCommands({ ref, message, parents, edits }: NewCommit): Buffer {
  const data = (bytes: Buffer): (string | Buffer)[] => [`data ${bytes.length}\n`, bytes, "\n"];
  const parts = [
    `commit ${ref}\ncommitter Gatehouse <gatehouse@localhost> now\n`,
    ...data(Buffer.from(message)),
    ...parents.map((parent, index) => `${index === 0 ? "from" : "merge"} ${parent}\n`),
    ...edits.deleted.map((path) => `D ${quote(path)}\n`),
    ...edits.written.flatMap(({ path, kind, bytes }) => [
      `M ${MODES[kind]} inline ${quote(path)}\n`,
      ...data(bytes),
    ]),
  ];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

/** The command line that imports a file of those into the user's repository, and starts none of its hooks. */
export function importLine(file: string): string {
  const git = "git -c core.hooksPath=/dev/null -c core.fsmonitor=false -c protocol.allow=never";
  return `${git} ${FAST_IMPORT.join(" ")} <${shellQuote(file)}`;
}

export async function editsOf(
  store: Repository,
  files: readonly { path: RawPath; theirs: Version }[],
): Promise<Edits> {
  const present = files.flatMap(({ theirs }) => (theirs === "absent" ? [] : theirs));
  return {
    deleted: files.filter(({ theirs }) => theirs === "absent").map(({ path }) => path),
    written: await withBytes(store, present),
  };
}
