import { posix } from "node:path";
import { isSecretFile } from "../../../shared/secret-files.ts";
import { readAttributes } from "../sources/attributes.ts";
import { judgeText, reasonByPath } from "../sources/selection.ts";
import type { Checkout } from "./checkout.ts";
import { listBlobs, readBlobs } from "./tree.ts";

export interface Source {
  /** From the repository's top. */
  path: string;
  lines: number;
  /** As Rust's and Zig's files do. */
  holdsTests: boolean;
}

const INLINE_TEST = /^[ \t]*(?:#\[cfg\((?:all\()?test\b|test "[^"\n]*" \{)/m;
/** Read as UTF-8. Without its zero bytes, such a file is near enough for counting lines. */
const UTF16_MARK = "\ufffd\ufffd";

/** The folder's own source as of a commit. The disk is not read. */
export async function readSources({ git, prefix }: Checkout, commit: string): Promise<Source[]> {
  const blobs = await listBlobs(git, commit);
  const rules = new Map<string, string>();
  const ruleFiles = blobs.filter(({ path }) => posix.basename(path) === ".gitattributes");
  for await (const [{ path }, text] of readBlobs(git, ruleFiles)) rules.set(path, text);
  const attributesOf = readAttributes({ files: new Set(rules.keys()), read: (path) => rules.get(path) });

  // Whoever asks about examples/shop means it, so only the folders below are held against a file.
  const candidates = blobs.filter(
    ({ path }) =>
      path.startsWith(prefix) &&
      !isSecretFile(path) &&
      !reasonByPath(path.slice(prefix.length), attributesOf(path)),
  );
  const sources: Source[] = [];
  for await (const [{ path }, saved] of readBlobs(git, candidates)) {
    const text = saved.startsWith(UTF16_MARK) ? saved.replaceAll("\0", "") : saved;
    if ("reason" in judgeText(path, text, attributesOf(path))) continue;
    sources.push({ path, lines: text.trimEnd().split("\n").length, holdsTests: INLINE_TEST.test(text) });
  }
  return sources;
}
