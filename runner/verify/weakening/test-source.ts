import { C_COMMENTS, captures, endOfBrackets, type TestSyntax } from "../ecosystems/ecosystem.ts";
import { ECOSYSTEMS } from "../ecosystems/index.ts";
import { isCode, isTestPath } from "../paths.ts";

export interface DeclaredTest {
  path: string;
  name: string;
  /** With no comments, spacing or other matters of style, so that reformatting changes nothing. */
  body: string;
  assertions: number;
  skips: number;
  /** Ways for it to pass although an assertion does not hold. */
  escapes: number;
  /** The starts of the assertions that it expects to fail, in the form of `body`. */
  inverted: string[];
}

export interface TestSource {
  tests: DeclaredTest[];
  /** Outside any test: in a helper, or in a plain script. */
  looseAssertions: number;
  wideSkips: number;
  /** The tests that were found in each group that is skipped. */
  skippedGroups: DeclaredTest[][];
}

const NOTHING = /(?!)/g;

/** For a language that no ecosystem knows, only assertions are counted. */
const ANY_SYNTAX: TestSyntax = { files: /./, declaration: NOTHING, skip: NOTHING, comments: C_COMMENTS };

/** Helpers count too, by their names, so that moving assertions into one loses nothing. */
const ASSERTION =
  /(?<![\w$]|console\.)(?:(?:assert|expect|ASSERT|EXPECT)\w*(?:\.\w+){0,9}!?\s*\(|assert\s+(?![=,}]|from\b)|(?:check|verify)[A-Z_]\w*\(|(?:require|should)\.\w+|t\.(?:Error|Fatal|Fail|is|true|false|ok|not|throws)\w*\(|(?:raises|warns|fail|(?:deep)?(?:[sS]trict)?[eE]qual|throws|rejects)\().*/g;

/** Read without spaces: `assert(true)`, `equal(x, x)`, `expect(1).toBe(1)` and `… or True`. */
const CANNOT_FAIL =
  /^(?:assert(?:\.ok|True|!)?|expect)\(?(?:true|True|1)(?![\w=<>!+*/.-])|^[\w.!]+\((.+),\1\)|^expect\((.+)\)\.to\w+\(\2\)|^assert(.+)==\3$|(?:\|\|true|orTrue)\b/;

const LONGEST_COMPARED = 2000;

/** A `try` around an assertion, and what other languages have for it. */
const SWALLOWS =
  /\btry\b(?:(?!\b(?:(?:catch|except|finally)\b|assert|expect))[\s\S]){0,2000}\b(?:assert|expect)[\s\S]{0,4000}?\b(?:catch|except)\b|\bsuppress\(|\brecover\(\)|#\[should_panic/g;

/** The failure of an assertion, turned into what the test expects. */
const EXPECTS_FAILURE =
  /(?:[rR]aises\(AssertionError\):\s*(?:self\.)?|\b(?:throws|expect)\(\(\) =>[\s{]*)((?:assert|expect\()[^),\n]{0,200}\)?)/g;

const MOST_GROUPS_READ = 100;

const BARE_RETURN = /(?<![\w$])return\s*(?:[;}]|$)/gm;

/** Ends a plain script with success, whatever came before or follows. */
const ENDS_SCRIPT = /^(?:return\b|exit 0|(?:sys\.|os\._)?exit\(0?\))/m;

/** A `try` with its handler, when nothing from there on can fail the script. */
const SWALLOWED =
  /\btry\b(?:(?!\b(?:catch|except|finally)\b)[\s\S]){0,20000}\b(?:catch|except)\b(?![\s\S]*\b(?:throw|raise|exit(?:Code|\((?!0?\)))))/g;

const WAITS = /\bawait\b|\.then\(|\bset(?:Timeout|Immediate)\(/;

/** Finds a file's tests by their look. It is no parser, and reads both sides of a change with the same faults. */
export function readTestSource(path: string, source: string): TestSource {
  const syntax = syntaxOf(path);
  const text = mayHoldTests(path) ? withoutComments(source.replaceAll("\r\n", "\n"), syntax) : "";
  const declarations = declarationsIn(text, syntax);
  let end = 0;
  const tests = declarations.map((declaration, place): DeclaredTest => {
    const bodyStart = declaration.index + declaration[0].length;
    const head = annotationsOf(text.slice(end, declaration.index)) + declaration[0];
    end = endOfBlock(text, declaration.index, bodyStart, declarations[place + 1]?.index ?? text.length);
    const body = text.slice(bodyStart, end);
    const name = declaration.groups?.name ?? "";
    // A test may well be called "does not call test.skip".
    const marked = head.replace(name, "") + body;
    return {
      path,
      name,
      body: unstyled(marked),
      assertions: countAssertions(body),
      skips: captures(marked, syntax.skip).length + captures(body, syntax.skipOption ?? NOTHING).length,
      escapes: captures(marked, SWALLOWS).length + caughtAssertions(body) + earlyReturns(body),
      inverted: captures(body, EXPECTS_FAILURE).map(unstyled),
    };
  });
  const testsIn = ({ 0: mark, index, groups }: RegExpExecArray): DeclaredTest[] => {
    const last = endOfBlock(text, index, index + mark.length + (groups?.head?.length ?? 0), text.length);
    return declarations.flatMap(({ index: at }, place) =>
      at > index && at < last ? (tests[place] ?? []) : [],
    );
  };
  const inTests = tests.reduce((sum, { assertions }) => sum + assertions, 0);
  const isScript = tests.length === 0;
  // An exit after a script's last assertion skips nothing.
  const skippable = isScript && !WAITS.test(text) ? text.slice(0, lastAssertionIn(text)) : text;
  const assertions = countAssertions(isScript ? partThatCanFail(text) : text);
  return {
    tests,
    looseAssertions: isTestPath(path) ? Math.max(0, assertions - inTests) : 0,
    wideSkips: captures(skippable, syntax.wideSkip ?? NOTHING).length,
    skippedGroups: Array.from(skippable.matchAll(syntax.groupSkip ?? NOTHING), (group, place) =>
      place < MOST_GROUPS_READ ? testsIn(group) : [],
    ),
  };
}

export function mayHoldTests(path: string): boolean {
  return isCode(path) && (isTestPath(path) || syntaxOf(path).inlineFrom !== undefined);
}

export function syntaxOf(path: string): TestSyntax {
  return ECOSYSTEMS.find(({ syntax }) => syntax?.files.test(path))?.syntax ?? ANY_SYNTAX;
}

export function unstyled(code: string): string {
  return code.replace(/[\s;,]+/g, "").replace(/['`]/g, '"');
}

function declarationsIn(text: string, { declaration }: TestSyntax): RegExpExecArray[] {
  const declarations: RegExpExecArray[] = [];
  let read = 0;
  for (const found of text.matchAll(declaration)) {
    const [outer, limit] = [declarations.at(-1), found.index + 1];
    const isHelper = found.groups?.own && outer && endOfBlock(text, outer.index, read, limit) === limit;
    if (!isHelper) declarations.push(found);
    read = found.index + found[0].length;
  }
  return declarations;
}

function withoutComments(source: string, { comments }: TestSyntax): string {
  // From each `/*` that is never closed, the pattern would read to the end of the file.
  const closed = source.lastIndexOf("*/") + 1;
  const text = source.slice(0, closed) + source.slice(closed).replaceAll("/*", "/ *");
  return text.replace(comments, (whole, comment) => (comment ? "" : whole));
}

function countAssertions(code: string): number {
  const statements = code.replace(/;/g, "\n");
  return captures(statements, ASSERTION).filter(
    (line) => !CANNOT_FAIL.test(line.replace(/\s+/g, "").slice(0, LONGEST_COMPARED)),
  ).length;
}

function lastAssertionIn(code: string): number | undefined {
  return [...code.matchAll(ASSERTION)].at(-1)?.index;
}

function partThatCanFail(script: string): string {
  const [reached = ""] = script.split(ENDS_SCRIPT, 1);
  return reached.replace(SWALLOWED, "");
}

/** Rust's `catch_unwind` around an assertion. Around anything else, it is how a test expects a panic. */
function caughtAssertions(body: string): number {
  const [, ...calls] = body.split(/catch_unwind(?=\()/);
  return calls.filter((rest) => /\bassert/.test(rest.slice(0, endOfBrackets(rest, 0, "()")))).length;
}

/** Those that come before the last assertion. */
function earlyReturns(body: string): number {
  const last = lastAssertionIn(body) ?? 0;
  // Deeper than the test's own statements, a value is returned by a callback or a stub.
  const indent = /\n[ \t]*(?=\S)/.exec(body)?.[0] ?? "\n";
  const withValue = new RegExp(`${indent}return (?:true|True|None|null|undefined|Ok\\(\\(\\)\\));?$`, "gm");
  return [...body.matchAll(BARE_RETURN), ...body.matchAll(withValue)].filter(({ index }) => index < last)
    .length;
}

/** The decorators or attributes at the end of what comes before a test. */
function annotationsOf(before: string): string {
  const paragraph = before.slice(before.lastIndexOf("\n\n") + 1);
  return /^[ \t]*(?:@|#\[)[\s\S]*/m.exec(paragraph)?.[0].replace(/^[\s\S]*\b(?:class|mod) .*/, "") ?? "";
}

/** A block ends before the first line that is no deeper than its start, but for the brackets that close it. */
function endOfBlock(text: string, start: number, from: number, limit: number): number {
  const depth = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", start) + 1, start))?.[0].length ?? 0;
  const outside = new RegExp(`\\n(?:[ \\t]{0,${depth}}[^\\s)\\]}{]|(?![ \\t]{${depth}})[ \\t]*\\S)`);
  const found = text.slice(from, limit).search(outside);
  return found === -1 ? limit : from + found;
}
