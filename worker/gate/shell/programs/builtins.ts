import type { Call } from "../call.ts";
import { isGatehouseVariable } from "../variables.ts";
import { type Arg, concat, dynamic, literal } from "../words.ts";
import { type Program, type Programs, usedAs } from "./program.ts";

const INERT: Program = {
  readOnly: true,
  inert: true,
  uses: ({ args }) => usedAs("list", args.filter(isGlob)),
};

/** The shell's own commands, and the programs that only print. */
export const BUILTINS: Programs = {
  ": true false exit return break continue pwd sleep seq expr basename dirname tr": INERT,
  "whoami id uname arch nproc uptime which type jobs": INERT,
  echo: { ...INERT, prints: ({ operands }) => printed(operands, " ") },
  printf: {
    // `-v` assigns, and a dynamic format could be `-v`.
    readOnly: ({ args: [format] }) => format?.kind === "literal" && !format.text.startsWith("-v"),
    inert: true,
    optionsFirst: true,
    options: [["variable", "-v"]],
    operands: ["text"],
    prints: ({ operands }) => printed(operands, "\n"),
  },
  "test [": {
    // Both evaluate a subscript, and so any command in it.
    readOnly: ({ args }) => !args.some(({ text }) => text === "-v" || text === "-R"),
    unless: "-v",
    uses: ({ args }) =>
      usedAs(
        "list",
        args.filter((_, place) => /^-[bcdefhLprsSwx]$/.test(args[place - 1]?.text ?? "")),
      ),
  },
  cd: { readOnly: true, inShell: true, uses: (call) => [{ role: "folder", arg: targetOf(call) }] },
  "pushd popd": {
    inShell: true,
    uses: ({ operands: [target = dynamic()] }) => [{ role: "folder", arg: target }],
  },
  set: {
    readOnly: ({ args }) =>
      args.length > 0 &&
      args.every(({ text }) => /^([-+][euxvEo]+|pipefail|errexit|nounset|xtrace)$/.test(text)),
    operands: ["text"],
  },
  "export unset": {
    readOnly: ({ operands }) => operands.length > 0,
    unless: "-f -p",
    operands: ["variable"],
  },
  "declare typeset local readonly let mapfile readarray getopts": { operands: ["variable"] },
  read: {
    options: [
      ["text", "-d -i -n -N -p -t -u"],
      ["variable", "-a"],
    ],
    operands: ["variable"],
  },
  alias: {
    defers: true,
    uses: ({ operands }) => [
      ...usedAs("alias", operands),
      ...usedAs(
        "shell",
        operands.map((arg) => ({ ...arg, text: arg.text.slice(arg.text.indexOf("=") + 1) })),
      ),
    ],
  },
  "hash enable shopt": { uses: ({ args }) => usedAs("alias", args) },
  eval: { readOnly: true, inShell: true, optionsFirst: true, operands: ["line"] },
  trap: { defers: true, operands: ["shell", "text"] },
  printenv: {
    operands: ["text"],
    danger: ({ operands }) => operands.some(({ text }) => isGatehouseVariable(text)) && "gatehouseVariable",
  },
};

function targetOf({ operands: [target = literal("~")] }: Call): Arg {
  return target.text === "-" ? dynamic() : target;
}

/** Near enough to find a danger in, but never exact: escapes and formats differ from shell to shell. */
function printed(operands: Arg[], separator: string): Arg {
  return dynamic(concat(operands, separator).text.replaceAll("\\n", "\n"));
}

function isGlob({ kind }: Arg): boolean {
  return kind === "glob";
}
