const COMMENT = /^\s*(?:\/\/|\/\*|\*|#(?!define)|--|;|<!--)/;
const GENERATED =
  /@generated\b|^\W*(?:(?:this|the following) (?:file|code|module|source) (?:is|was|has been) |code |file )(?:auto(?:matically |-)?|machine[- ])?generated\b|^\W*(?:auto(?:matically |-)?|machine[- ])generated(?: (?:by|from|with|file|code)\b|\W*$)|\bgenerated\b.*\bdo not (?:edit|modify)\b|\bdo not (?:edit|modify)\b.*generated\b|^\W*generated (?:by|from|with) /i;
const HEADER_LINES = 40;
const LONGEST_HEADER_LINE = 300;

const LONGEST_WRITTEN_LINE = 1000;
const SMALLEST_TABLE = 16 * 1024;
const TABLE_SHARE = 0.9;
/** Strings, numbers, constants and keys. A string may be cut short. */
const LITERAL =
  /\b[bru]?(?=["'])|"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|\b\d\w*|\b(?:true|false|null|nil|None|True|False)\b|\b\w+ ?:/g;

/** What a source file's text says against it. Size alone says nothing. */
export function reasonByContent(text: string): "binary" | "empty" | "generated" | "data" | undefined {
  if (text.slice(0, 8000).includes("\0")) return "binary";
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  if (lines.length === 0) return "empty";
  if (headerOf(lines).some((line) => GENERATED.test(line))) return "generated";
  if (
    text.length >= SMALLEST_TABLE &&
    shareOf(
      lines.filter((line) => !COMMENT.test(line)),
      isDataLine,
    ) >= TABLE_SHARE
  )
    return "data";
  return shareOf(lines, isMinified) > 0.5 ? "generated" : undefined;
}

/** What comes before the first code, because a generator holds the same words further down. */
function headerOf(lines: string[]): string[] {
  const top = lines
    .slice(0, HEADER_LINES)
    .map((line) => line.slice(0, LONGEST_HEADER_LINE))
    .join("\n");
  const header =
    /^(?:\s*(?:\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|(?:\/\/|#|--|;|<\?php|package \w|["']use strict).*))*/.exec(
      top,
    );
  return header?.[0].split("\n") ?? [];
}

function isDataLine(line: string): boolean {
  const rest = withoutLiterals(line);
  // A long row may begin with the table's name.
  return line.length > LONGEST_WRITTEN_LINE ? rest.replace(/\W/g, "").length < 50 : !/[A-Za-z]/.test(rest);
}

function isMinified(line: string): boolean {
  return line.length > LONGEST_WRITTEN_LINE && !isDataLine(line);
}

function withoutLiterals(line: string): string {
  return line
    .slice(0, LONGEST_WRITTEN_LINE)
    .replace(LITERAL, "")
    .replace(/(?:\/\/|\/\*|#(?!define)).*/, "");
}

/** By length, not by count. */
function shareOf(lines: string[], test: (line: string) => boolean): number {
  const lengthOf = (some: string[]): number => some.reduce((sum, line) => sum + line.trim().length, 0);
  return lengthOf(lines.filter(test)) / (lengthOf(lines) || 1);
}
