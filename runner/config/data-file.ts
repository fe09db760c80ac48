import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { devNull } from "node:os";
import { extname } from "node:path";
import { type ParseError, parse as parseJsonc, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { parse as parseYaml, YAMLError } from "yaml";
import { firstLine } from "../../shared/first-line.ts";
import { messageOf, systemCodeOf, UsageError } from "./errors.ts";
import { decodeSavedText } from "./saved-text.ts";

/** Each throws a SyntaxError that says where the fault is. */
const FORMATS: Record<string, (text: string) => unknown> = {
  ".toml": readToml,
  ".json": readJson,
  ".jsonc": readJson,
  ".yaml": readYaml,
  ".yml": readYaml,
};

/** Reads a file that a person wrote: TOML, YAML, or JSON that may have comments and trailing commas. */
export function readDataFile(path: string): unknown {
  const text = decodeSavedText(readBytes(path));
  const read = FORMATS[extname(path).toLowerCase()] ?? (/^\s*[{/]/.test(text) ? readJson : readToml);
  try {
    return read(text);
  } catch (error) {
    if (error instanceof SyntaxError) throw new UsageError(`${path}, ${error.message}.`);
    throw error;
  }
}

/** A repository can link one of its files to a device or a pipe, and reading that may never end. */
export function refuseEndless(path: string): void {
  const stats = existsSync(path) ? statSync(path) : undefined;
  const isEndless = stats && !stats.isFile() && !stats.isDirectory() && realpathSync(path) !== devNull;
  if (isEndless) throw new UsageError(`${path} is a device or a pipe, not a file. Remove it.`);
}

function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const isMissing = systemCodeOf(error) === "ENOENT";
    throw new UsageError(
      isMissing ? `There is no file ${path}.` : `Cannot read ${path}: ${messageOf(error)}.`,
    );
  }
}

function readToml(text: string): unknown {
  try {
    return parseToml(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new SyntaxError(
      `line ${error.line}: ${firstLine(error.message).replace("Invalid TOML document: ", "")}`,
    );
  }
}

function readYaml(text: string): unknown {
  try {
    return parseYaml(text, { merge: true, logLevel: "error", maxAliasCount: 10_000 });
  } catch (error) {
    // An alias that is unknown, or that expands without end, comes with no line.
    const place = error instanceof YAMLError ? `line ${error.linePos?.[0].line}` : "in an alias";
    throw new SyntaxError(`${place}: ${messageOf(error).replace(/ at line \d.*|\n.*/s, "")}`);
  }
}

function readJson(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parseJsonc(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first === undefined) return value;
  const problem = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw new SyntaxError(`line ${text.slice(0, first.offset).split("\n").length}: ${problem}`);
}
