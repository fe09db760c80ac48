import { Call } from "./call.ts";
import type { Danger } from "./dangers.ts";
import type { Depends, Program, Role, Use } from "./programs/program.ts";
import { findProgram, findSubcommand, isSystemProgram } from "./programs/table.ts";
import { type Arg, concat, literal, UNKNOWN } from "./words.ts";

/** What one command would do, by its program's entry in the table. */
export interface Behaviour {
  /** It changes nothing itself. What it wraps and the paths that it names are judged apart. */
  readOnly: boolean;
  danger: Danger | undefined;
  uses: Use[];
  downloads: boolean;
  inShell: boolean;
  defers: boolean;
  output: Arg | undefined;
}

const CHANGING_ROLES: Role[] = ["write", "sweep", "remove", "script", "code"];

export function behaviourOf(name: Arg, args: Arg[], input: Arg | undefined): Behaviour {
  const behaviour = apply(findProgram(name.text), args, input);
  const runsDownload = (name.downloaded && name.text === UNKNOWN) || behaviour.uses.some(isRunningDownload);
  return {
    ...behaviour,
    readOnly: behaviour.readOnly && name.kind === "literal" && isSystemProgram(name.text),
    danger: runsDownload ? "runsDownload" : behaviour.danger,
  };
}

function apply(program: Program, args: Arg[], input: Arg | undefined): Behaviour {
  const call = new Call(program, args, input);
  const uses = usesOf(program, call);
  const own: Behaviour = {
    readOnly: isReadOnly(program, call, uses),
    danger: decide(program.danger, call) || undefined,
    uses,
    downloads: program.downloads === true,
    inShell: program.inShell === true,
    defers: program.defers === true,
    output: program.prints?.(call),
  };
  const [word, ...rest] = call.operands;
  if (!program.subcommands || !word) return own;

  const known = findSubcommand(program.subcommands, word.text);
  const inner = known ? apply(known, rest, input) : apply(program.otherwise ?? {}, call.operands, input);
  return {
    ...inner,
    readOnly: own.readOnly && inner.readOnly && word.kind === "literal",
    danger: inner.danger ?? own.danger,
    uses: [...own.uses, ...inner.uses],
  };
}

function usesOf(program: Program, call: Call): Use[] {
  if (program.uses) return program.uses(call);
  const uses: Use[] = [...call.values];
  const roles = program.subcommands ? [] : (decide(program.operands, call) ?? ["named"]);
  for (const [place, arg] of call.operands.entries()) {
    const role = roles[place] ?? roles.at(-1);
    if (role === "command") return [...uses, { role, argv: call.operands.slice(place) }];
    if (role === "line") return [...uses, { role: "shell", arg: concat(call.operands.slice(place), " ") }];
    // The shell lists a folder to expand a glob, whatever the program makes of the names.
    if (role) uses.push({ role: program.inert && arg.kind === "glob" ? "list" : role, arg });
  }
  const hasFile = call.operands.length > roles.indexOf("read");
  if (!hasFile && decide(program.readsFolder, call)) uses.push({ role: "read", arg: literal(".") });
  const inputRole = decide(program.runsInput, call);
  return inputRole && call.input ? [...uses, { role: inputRole, arg: call.input }] : uses;
}

function isReadOnly(program: Program, call: Call, uses: Use[]): boolean {
  if (!decide(program.readOnly, call) || call.has(program.unless ?? "")) return false;
  if (program.inert) return true;
  // The words of a wrapped command or a subcommand are for its own entry to judge.
  const passedOn = new Set(uses.flatMap((use) => (use.role === "command" ? use.argv : [])));
  if (program.subcommands) for (const arg of call.operands) passedOn.add(arg);
  const paths = new Set(uses.flatMap((use) => (use.role === "read" || use.role === "list" ? [use.arg] : [])));
  // A word that is not known could be any option, and so could a file that `*` finds.
  const isKnown = (arg: Arg): boolean =>
    arg.kind === "glob"
      ? paths.has(arg) && (program.unless === undefined || !/^[*?[]/.test(arg.text))
      : arg.kind !== "dynamic";
  return (
    call.args.every((arg) => passedOn.has(arg) || isKnown(arg)) &&
    !uses.some(({ role }) => role !== "command" && CHANGING_ROLES.includes(role))
  );
}

function isRunningDownload(use: Use): boolean {
  if (use.role === "command" || !use.arg.downloaded) return false;
  // A fetched value inside a longer program is that program's data.
  if (use.role === "code") return use.arg.text.trim() === UNKNOWN;
  return use.role === "shell" || use.role === "script";
}

function decide<Value extends string | boolean | unknown[] | undefined>(
  entry: Depends<Value>,
  call: Call,
): Value {
  return typeof entry === "function" ? entry(call) : entry;
}
