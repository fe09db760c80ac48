import { join } from "node:path";
import type { Lines } from "../../journal/tool-result.ts";
import { ToolError } from "../../loop/tool.ts";
import { shorten } from "../../tools/clip.ts";
import type { Absence, Citation, Evidence } from "./notes/schema.ts";
import type { Source } from "./source.ts";

/** As a model gives it. */
export interface Offered {
  path?: string;
  quote?: string;
  line?: number;
  absent?: string;
}

/** The repository, and what of it this run has been shown. */
export interface Witness {
  source: Source;
  shown: readonly Lines[];
}

type Span = Pick<Citation, "first" | "last">;

const LEAST_QUOTED = 8;
const MOST_CITED = 2000;

/** Throws a ToolError that says what is wrong with it. */
export async function checkEvidence(offered: Offered, witness: Witness): Promise<Evidence> {
  return offered.absent
    ? checkAbsence(offered.absent, offered.path, witness)
    : checkCitation(offered, witness);
}

/** The harness finds the lines from the quote, since models miscount. */
export function checkCitation({ path: given, quote = "", line = 0 }: Offered, witness: Witness): Citation {
  if (!given || squeezed(quote).length < LEAST_QUOTED)
    throw new ToolError(
      `Give the path of a file that you read, and a quote of ${LEAST_QUOTED} characters or more.`,
    );
  const path = witness.source.spell(given);
  if (!witness.source.has(path)) throw new ToolError(`${shorten(given, 200)} is no file that can be cited.`);
  const shown = linesShown(path, witness);
  if (shown.size === 0) throw new ToolError(`You have not read ${path} in this run. Read it first.`);

  const lines = witness.source.linesOf(path);
  const spans = findQuote(quote, lines);
  if (spans.length === 0)
    throw new ToolError(`That quote is not in ${path}. Copy it exactly, with no line numbers.`);
  const wasRead = ({ first, last }: Span): boolean =>
    lines.slice(first - 1, last).every((_, index) => shown.has(first + index));
  const span = nearest(spans.filter(wasRead), line);
  if (span === undefined) throw new ToolError(`You have not read that part of ${path} in this run.`);
  const text = lines.slice(span.first - 1, span.last).join("\n");
  if (text.length > MOST_CITED)
    throw new ToolError("Those lines are too long to cite. Quote the few that matter.");
  return { kind: "lines", path, ...span, text };
}

/** The same evidence in the code as it is now, where lines may have moved. Undefined if it no longer holds. */
export async function recheck(evidence: Evidence, source: Source): Promise<Evidence | undefined> {
  if (evidence.kind === "lines") return relocate(evidence, source);
  try {
    return (await source.search(evidence.pattern, evidence.under)) === undefined ? evidence : undefined;
  } catch (error) {
    if (error instanceof ToolError) return undefined;
    throw error;
  }
}

function relocate(citation: Citation, source: Source): Citation | undefined {
  const lines = source.linesOf(citation.path);
  const isWhole = ({ first, last }: Span): boolean =>
    squeezed(lines.slice(first - 1, last).join("")) === squeezed(citation.text);
  const span = nearest(findQuote(citation.text, lines).filter(isWhole), citation.first);
  return span && { ...citation, ...span };
}

export function linesShown(path: string, { source, shown }: Witness): Set<number> {
  const real = join(source.root, path);
  return new Set(
    shown.flatMap(({ path: each, first, last }) =>
      each === real ? Array.from({ length: last - first + 1 }, (_, index) => first + index) : [],
    ),
  );
}

export function placeOf({ path, first, last }: Citation): string {
  return `${path}:${first}${last > first ? `-${last}` : ""}`;
}

async function checkAbsence(
  pattern: string,
  path: string | undefined,
  { source }: Witness,
): Promise<Absence> {
  const under = source.spell(path ?? "");
  const found = await source.search(pattern, under);
  if (found) throw new ToolError(`It is not absent. The search finds ${shorten(found, 300)}`);
  return { kind: "absence", pattern, under };
}

/** White space is ignored, so a quote may be wrapped or indented differently. */
function findQuote(quote: string, lines: readonly string[]): Span[] {
  const [wanted, parts] = [squeezed(quote), lines.map(squeezed)];
  const whole = parts.join("");
  let end = 0;
  const ends = parts.map(({ length }) => {
    end += length;
    return end;
  });
  const lineAt = (offset: number, from: number): number => {
    let index = from;
    while ((ends[index] ?? Number.POSITIVE_INFINITY) <= offset) index++;
    return index;
  };
  const spans: Span[] = [];
  let first = 0;
  for (let at = whole.indexOf(wanted); wanted && at !== -1; at = whole.indexOf(wanted, at + wanted.length)) {
    first = lineAt(at, first);
    spans.push({ first: first + 1, last: lineAt(at + wanted.length - 1, first) + 1 });
  }
  return spans;
}

function nearest(spans: Span[], line: number): Span | undefined {
  return spans.toSorted((a, b) => Math.abs(a.first - line) - Math.abs(b.first - line))[0];
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, "");
}
