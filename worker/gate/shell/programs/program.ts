import type { Call } from "../call.ts";
import type { Danger } from "../dangers.ts";
import type { Arg } from "../words.ts";

/** What the gate knows of a program. With `{}` it knows nothing, and that is how a program with no entry is judged. */
export interface Program {
  /** It changes nothing, and runs nothing but what the roles below show. */
  readOnly?: Depends<boolean>;
  /** Options that make it write or run something after all. Lists of options are separated by spaces. */
  unless?: string;
  /** No argument can make it do more than print, so dynamic ones do no harm. */
  inert?: boolean;
  danger?: Depends<Danger | false | undefined>;
  /** The options that take a value, by what it does with the value. */
  options?: [Role, string][];
  /** Its options end at the first operand. */
  optionsFirst?: boolean;
  /** An option may start with `+` too, as in `bash +e`. */
  plusOptions?: boolean;
  /** By place, and the last for all that follow. From a `command` or a `line` on, they are one argv or one shell line. */
  operands?: Depends<(Role | "command" | "line")[]>;
  /** Given no file, it reads the folder that it is in. */
  readsFolder?: Depends<boolean>;
  /** In place of `options` and `operands`, for a program with a syntax of its own. */
  uses?(call: Call): Use[];
  /** By its first operand. `otherwise` is for one that is not listed. */
  subcommands?: Programs;
  otherwise?: Program;
  /** What it takes its input for, if it runs it. */
  runsInput?: Depends<"shell" | "code" | false>;
  /** What it prints, in case that is piped into a shell. */
  prints?(call: Call): Arg | undefined;
  /** What it prints may come from the network. */
  downloads?: boolean;
  /** It runs in the calling shell, so a change of folder outlasts it. */
  inShell?: boolean;
  /** The text that it is given runs later, wherever the shell is by then. */
  defers?: boolean;
}

/** Each key lists the names that share the entry, separated by spaces. */
export type Programs = Record<string, Program>;

export type Depends<Value> = Value | ((call: Call) => Value);

export type PathRole =
  /** It may be a path or not, and what happens to it is not known. */
  | "named"
  /** Its name, size or existence is looked at, but not its content. */
  | "list"
  | "read"
  /** It is run. */
  | "script"
  /** The program moves into it. */
  | "folder"
  | "write"
  /** The shell writes it. */
  | "redirect"
  /** Everything under it is changed. */
  | "sweep"
  /** Everything under it is lost. */
  | "remove";

/** What a program does with an argument. `code` is in another language than `shell`, and a `variable` is set. */
export type Role = PathRole | "text" | "shell" | "code" | "variable" | "alias";

export interface WordUse {
  role: Role;
  arg: Arg;
}

export type Use = WordUse | { role: "command"; argv: Arg[] };

export function usedAs(role: Role, args: Arg[]): WordUse[] {
  return args.map((arg) => ({ role, arg }));
}
