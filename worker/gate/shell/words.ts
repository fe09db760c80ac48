import type { HereDoc, Word, WordPart } from "unbash";

/** A word as a program would receive it, as far as that can be told without running anything. */
export interface Arg {
  /** With quoting removed, and `UNKNOWN` in place of each piece that only running would tell. */
  text: string;
  /** A `pipe` is the file name that `<(…)` or `>(…)` turns into. */
  kind: "literal" | "pipe" | "glob" | "dynamic";
  /** It is, or leads to, what a program fetched from the network. */
  downloaded?: boolean;
}

/** Spelled as a variable, so that it stays dynamic when `eval` or `bash -c` has the text parsed again. */
export const UNKNOWN = variable("unknown");

/** Variables whose meaning as the start of a path is known, though their value is not. */
export const FOLDER_VARIABLES = new Map([
  [variable("HOME"), "~"],
  [variable("PWD"), "."],
  [variable("XDG_STATE_HOME"), "~/.local/state"],
  // Wherever it is, it is taken to hold nothing that a rule protects.
  [variable("TMPDIR"), UNKNOWN],
]);

const KINDS: Arg["kind"][] = ["literal", "pipe", "glob", "dynamic"];
const MAX_ALTERNATIVES = 64;

/** The arguments that a word becomes: one, or several if it has braces. */
export function expand(word: Word): Arg[] {
  if (word.parts === undefined) return [literal(word.value)];
  let args = [literal("")];
  for (const part of word.parts) {
    const endings = part.type === "BraceExpansion" ? alternatives(part.text) : [pieceOf(part)];
    const kept = args.length * endings.length > MAX_ALTERNATIVES ? [dynamic()] : endings;
    args = args.flatMap((start) => kept.map((ending) => concat([start, ending])));
  }
  return args;
}

export function heredocText({ body }: HereDoc): Arg {
  return body.parts ? concat(body.parts.map(pieceOf)) : literal(body.text);
}

export function isFolderVariable(name: string): boolean {
  return FOLDER_VARIABLES.has(variable(name));
}

export function literal(text: string): Arg {
  return { text, kind: "literal" };
}

export function dynamic(text = UNKNOWN): Arg {
  return { text, kind: "dynamic" };
}

/** One argument out of several, as little known as the least known of them. */
export function concat(pieces: Arg[], separator = ""): Arg {
  return {
    text: pieces.map(({ text }) => text).join(separator),
    kind: KINDS.findLast((kind) => pieces.some((piece) => piece.kind === kind)) ?? "literal",
    downloaded: pieces.some(({ downloaded }) => downloaded),
  };
}

/** `arg` with `value` wherever it has the placeholder of `find -exec` or `xargs -I`. */
export function substitute(arg: Arg, placeholder: string, value: Arg): Arg {
  if (placeholder === "" || !arg.text.includes(placeholder)) return arg;
  const [before = "", ...after] = arg.text.split(placeholder);
  return { ...concat([arg, value]), text: before + value.text + after.join(UNKNOWN) };
}

function pieceOf(part: WordPart): Arg {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
      return literal(part.value);
    case "AnsiCQuoted":
      // Bash ends such a string at its first NUL.
      return literal(part.value.split("\0", 1).join(""));
    case "DoubleQuoted":
    case "LocaleString":
      return concat(part.parts.map(pieceOf));
    case "Glob":
      return /[$`]/.test(part.text) ? dynamic() : { text: part.value, kind: "glob" };
    case "ProcessSubstitution":
      return { text: "/dev/fd/63", kind: "pipe" };
    case "SimpleExpansion":
      return expansionOf(part.text.slice(1));
    case "ParameterExpansion": {
      // That a default or a subscript may put other text in its place is an effect of its own: see `syntax.ts`.
      const keepsValue =
        !part.operation || (part.operation.type === "Default" && !part.operation.operator.endsWith("+"));
      return keepsValue && !part.prefix ? expansionOf(part.parameter) : dynamic();
    }
    case "CommandExpansion":
      return /^(\$\(pwd\)|`pwd`)$/.test(part.text) ? expansionOf("PWD") : dynamic();
    case "ArithmeticExpansion":
    case "BraceExpansion":
    case "ExtendedGlob":
      return dynamic();
  }
}

function expansionOf(name: string): Arg {
  return dynamic(isFolderVariable(name) ? variable(name) : UNKNOWN);
}

/** A plain list is spelled out. A sequence, or a list with quotes, variables or more braces in it, is not. */
function alternatives(braces: string): Arg[] {
  const list = braces.slice(1, -1);
  if (!list.includes(",") || /[{}$`'"\\(]/.test(list)) return [dynamic()];
  return list.split(",").map((text) => ({ text, kind: /[*?[]/.test(text) ? "glob" : "literal" }));
}

function variable(name: string): string {
  return `\${${name}}`;
}
