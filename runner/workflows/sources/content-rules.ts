const COMMENT = /^\s*(?:\/\/|\/\*|\*|#(?!define)|--|;|<!--)/;
const GENERATED = [
  /@generated\b/,
  /\bgenerated\b.*\bdo not (?:edit|modify)\b|\bdo not (?:edit|modify)\b.*generated\b/i,
  /^\W*(?:this (?:file|code|module|source) (?:is|was|has been)|code|file) (?:auto(?:matically |-)?|machine[- ])?generated\b/i,
  /^\W*(?:auto(?:matically |-)?|machine[- ])generated(?: (?:by|from|with|file|code)\b|\W*$)/i,
  // In lower case, this is the middle of a sentence.
  /^\W*Generated (?:by|from|with) /,
];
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
  if (headerOf(lines).some((line) => GENERATED.some((mark) => mark.test(line)))) return "generated";
  if (text.length >= SMALLEST_TABLE && isTable(lines)) return "data";
  return lengthOf(lines.filter(isMinified)) > lengthOf(lines) / 2 ? "generated" : undefined;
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

/** One embedded image does not outweigh the code around it. */
function isTable(lines: string[]): boolean {
  const code = lines.filter((line) => !COMMENT.test(line));
  const weigh = (some: string[]): number => lengthOf(some, LONGEST_WRITTEN_LINE);
  return weigh(code.filter(isDataLine)) > weigh(code) * TABLE_SHARE;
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

function lengthOf(lines: string[], mostForOne = Number.POSITIVE_INFINITY): number {
  return lines.reduce((sum, line) => sum + Math.min(line.trim().length, mostForOne), 0);
}
