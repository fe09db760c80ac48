import type { Call } from "../call.ts";
import { type Arg, dynamic, literal, substitute, UNKNOWN } from "../words.ts";
import { type Programs, type Use, usedAs } from "./program.ts";

const RUNS = /^-(exec|execdir|ok|okdir)$/;
const WRITES = /^-(fprint0?|fprintf|fls)$/;
/** Tests that pick some files out. With none of them, `-delete` takes everything. */
const NARROWS = /^-(i?(name|path|regex|wholename)|empty|size|newer|[acm](time|min))$/;
/** Tests whose value may be spelled like an action, or like another test. */
const TAKES_TEXT =
  /^-(i?(l?name|path|regex|wholename)|printf|fstype|context|samefile|[aBcm]?newer\w{0,2}|user|group|xattrname)$/;
/** What is run on the files is judged for this many of the folders that are searched. */
const MAX_ROOTS = 8;

export const FIND: Programs = {
  find: {
    // `-execdir` runs in folders that the line does not name.
    readOnly: ({ args }) => !args.some(({ text }) => /^-(files0-from|execdir|okdir|f)$/.test(text)),
    unless: "--delete",
    uses: usesOfFind,
  },
};

function usesOfFind({ args }: Call): Use[] {
  const words = args.slice(
    Math.max(
      args.findIndex(({ text }) => !/^-([HLPEXdsx-]|O\d)$/.test(text)),
      0,
    ),
  );
  const end = words.findIndex(({ text }) => /^(-.|[(!]$)/.test(text));
  const named = end === -1 ? words : words.slice(0, end);
  const roots = named.length > 0 ? named : [literal(".")];
  const narrowed = words.some(
    ({ text }, place) => NARROWS.test(text) && !/^(\*|\.git)$/.test(words[place + 1]?.text ?? ""),
  );
  const found = roots
    .slice(0, MAX_ROOTS)
    .map(({ text }) => dynamic(`${text.slice(0, 1000)}/${narrowed ? UNKNOWN : "*"}`));

  const uses: Use[] = [];
  let deletes = false;
  const expression = words.slice(named.length).values();
  for (const { text } of expression) {
    if (text === "-delete") deletes = true;
    else if (WRITES.test(text)) uses.push({ role: "write", arg: expression.next().value ?? dynamic() });
    else if (RUNS.test(text)) {
      if (text.endsWith("dir")) uses.push({ role: "folder", arg: dynamic() });
      uses.push(...commandsFrom(expression, found));
    }
    if (TAKES_TEXT.test(text) || text === "-fprintf") expression.next();
  }
  if (deletes && narrowed) return [...usedAs("write", [...roots, ...found]), ...uses];
  return [...usedAs(deletes ? "remove" : "list", roots), ...uses];
}

function commandsFrom(expression: Iterable<Arg>, found: Arg[]): Use[] {
  const argv: Arg[] = [];
  let previous = "";
  for (const arg of expression) {
    if (arg.text === ";" || (arg.text === "+" && previous === "{}")) break;
    argv.push(arg);
    previous = arg.text;
  }
  return found.map((file) => ({ role: "command", argv: argv.map((arg) => substitute(arg, "{}", file)) }));
}
