import { behaviourOf } from "./behaviour.ts";
import { DANGERS } from "./dangers.ts";
import type { Trace } from "./effects.ts";
import { either, enter, type Folders } from "./folders.ts";
import type { Use } from "./programs/program.ts";
import { type Arg, dynamic } from "./words.ts";

/** What a command inherits from the line around it. */
export interface Scope {
  trace: Trace;
  workspace: string | null;
  folders: Folders;
  /** What is piped or redirected into it. */
  input?: Arg;
  depth: number;
  /** The way back into the walk, for text that a program hands to a shell. */
  walkText(text: string, scope: Scope): Aftermath;
}

/** Where a command leaves the shell if it works and if it fails, and what it prints where that is known. */
export interface Aftermath {
  ok: Folders;
  failed: Folders;
  output?: Arg;
}

/** Adds one command to the trace, with all that it touches and runs in turn. */
export function traceCommand(argv: Arg[], scope: Scope): Aftermath {
  const { trace, depth, input } = scope;
  const [name, ...args] = argv;
  const characters = argv.reduce((sum, { text }) => sum + text.length, 0);
  if (!name || !trace.afford({ depth, steps: argv.length, characters })) return stay(scope.folders);

  const { readOnly, danger, uses, downloads, inShell, defers, output } = behaviourOf(name, args, input);
  trace.effects.push({
    kind: "command",
    argv,
    fed: input !== undefined,
    readOnly,
    changesShell: (inShell && !readOnly) || name.kind !== "literal",
    danger: danger && DANGERS[danger],
  });
  if (downloads) trace.downloads++;
  if (defers) trace.deferred.push((later) => traceCommand(argv, { ...scope, folders: later }));

  let { folders } = scope;
  for (const use of uses) {
    const after = follow(use, { ...scope, folders, depth: depth + 1 });
    if (inShell || use.role === "folder") folders = after;
  }
  return inShell
    ? { ok: folders, failed: either(scope.folders, folders) }
    : { ...stay(scope.folders), output };
}

export function stay(folders: Folders): Aftermath {
  return { ok: folders, failed: folders };
}

/** Adds what a program does with one of its arguments, and gives the folders that it is in after that. */
function follow(use: Use, scope: Scope): Folders {
  const { trace, folders } = scope;
  switch (use.role) {
    case "text":
    case "code":
      return folders;
    case "command": {
      const { ok, failed } = traceCommand(use.argv, scope);
      return either(ok, failed);
    }
    case "shell": {
      if (use.arg.kind !== "literal")
        trace.effects.push({ kind: "indirection", reason: "It runs text that is known only when it runs." });
      // A shell that takes its script from its input leaves the rest of that for the script's commands.
      const input = use.arg === scope.input ? dynamic() : scope.input;
      return scope.walkText(use.arg.text, { ...scope, input }).ok;
    }
    case "variable": {
      const [name = "", value] = use.arg.text.split(/=(.*)/s);
      trace.effects.push({ kind: "variable", name, value, exported: true });
      return folders;
    }
    case "alias":
      trace.effects.push({ kind: "indirection", reason: "It redefines what a command's name runs." });
      return folders;
    default:
      trace.touch(use.role, use.arg, folders);
      return use.role === "folder" ? enter(folders, use.arg, scope.workspace) : folders;
  }
}
