import { countOf, formatCount } from "../../../shared/figures.ts";
import { gapsIn, openCheckout } from "./checkout.ts";
import { gatherEvidence, MOST_COMMITS } from "./evidence.ts";
import { reasonsFor } from "./reasons.ts";
import { riskScore } from "./scores.ts";

export interface RiskyFile {
  /** From the folder that was asked about. */
  path: string;
  /** For ordering one repository's files. It is not a probability. */
  score: number;
  reasons: string[];
}

export interface RiskReport {
  /** Null before the first commit. */
  commit: string | null;
  /** How many were ranked, whatever the limit. */
  source_files: number;
  files: RiskyFile[];
  notices: string[];
}

interface Options {
  limit?: number;
}

/** A folder's committed source files, those most likely to need a fix first. Outside git, it throws a UsageError. */
export async function rankRisk(root: string, options: Options = {}): Promise<RiskyFile[]> {
  return (await reportRisk(root, options)).files;
}

export async function reportRisk(root: string, { limit }: Options = {}): Promise<RiskReport> {
  const checkout = await openCheckout(root);
  const { head, prefix } = checkout;
  if (!head) return { commit: null, source_files: 0, files: [], notices: ["There are no commits yet."] };

  const { files, commits } = await gatherEvidence(checkout, head);
  // No tool could open a file by such a name.
  const named = files.filter(({ path }) => !path.includes("\ufffd"));
  const ranked = named
    .map((file) => ({ file, score: Number(riskScore(file).toFixed(3)) }))
    .sort((a, b) => b.score - a.score || (a.file.path < b.file.path ? -1 : 1))
    .slice(0, limit)
    .map(({ file, score }) => ({
      path: file.path.slice(prefix.length),
      score,
      reasons: reasonsFor(file, prefix),
    }));

  const unnamed = files.length - named.length;
  const notices = [
    commits === MOST_COMMITS && `The newest ${formatCount(MOST_COMMITS)} commits were read.`,
    unnamed > 0 && `Left out for a name that is not UTF-8: ${countOf(unnamed, "file")}.`,
    files.length === 0 &&
      `No source file is committed in ${root}. Tests, vendored and generated files are not ranked.`,
  ].filter((notice) => notice !== false);
  return {
    commit: head,
    source_files: named.length,
    files: ranked,
    notices: [...gapsIn(checkout), ...notices],
  };
}
