import {
  type AndOr,
  type Assignment,
  type Command,
  forEachChild,
  type Pipeline,
  parse,
  type Redirection,
  type SyntaxNode,
  type Word,
} from "unbash";
import { type Aftermath, type Scope, stay, traceCommand } from "./command.ts";
import { Trace } from "./effects.ts";
import { either, enter, type Folders } from "./folders.ts";
import { effectsOfSyntax } from "./syntax.ts";
import { type Arg, concat, dynamic, expand, heredocText, literal, UNKNOWN } from "./words.ts";

/** Everything that a line would do, on any of its branches. */
export function traceLine(line: string, folders: Folders, workspace: string | null): Trace {
  const trace = new Trace();
  // One shell drops a NUL and another stops at it.
  if (line.includes("\0")) trace.gap = "syntax";
  walkText(line, { trace, workspace, folders, depth: 0, walkText });
  walkDeferred(trace, folders, workspace);
  return trace;
}

/** A function or a trap may run in any folder that the line enters. */
function walkDeferred({ effects, deferred }: Trace, start: Folders, workspace: string | null): void {
  if (deferred.length === 0) return;
  const entered = effects
    .flatMap((effect) => (effect.kind === "path" && effect.role === "folder" ? effect : []))
    .map(({ folders, arg }) => enter(folders, arg, workspace))
    .reduce(either, start);
  if (entered.length > start.length) for (const walkFrom of [...deferred]) walkFrom(entered);
}

function walkText(text: string, scope: Scope): Aftermath {
  const readable = scope.trace.readable(text);
  if (!scope.trace.afford({ depth: scope.depth, characters: readable.length })) return stay(scope.folders);
  return walk(parse(readable), scope);
}

function walk(node: SyntaxNode, outer: Scope): Aftermath {
  const scope = { ...outer, depth: outer.depth + 1 };
  const { trace, folders, depth } = scope;
  // The parser scans a word again for each word that it is nested in.
  const characters = node.type === "Word" || node.type === "HereDocBody" ? node.text.length : 0;
  if (!trace.afford({ depth, characters })) return stay(folders);
  trace.effects.push(...effectsOfSyntax(node));

  switch (node.type) {
    case "Script":
      if (node.errors?.length) trace.gap ??= "syntax";
      return walkChildren(node, scope);
    case "Statement": {
      const aftermath = walk(node.command, scope);
      return node.background ? stay(folders) : aftermath;
    }
    case "Command":
      return walkCommand(node, scope);
    case "Pipeline":
      return walkPipeline(node, scope);
    case "AndOr":
      return walkAndOr(node, scope);
    case "Redirected":
      return walk(node.command, redirect(node.redirects, scope));
    case "For":
    case "Select":
    case "ArithmeticFor":
    case "While":
      return walkLoop(node, scope);
    case "Subshell":
    case "Coproc":
    case "CommandExpansion":
    case "ProcessSubstitution":
    case "ArithmeticCommandExpansion":
      walkChildren(node, scope);
      return stay(folders);
    case "If":
    case "Case":
    case "Function":
      // Its body may not run, or not yet.
      if (node.type === "Function")
        trace.deferred.push((later) => walkChildren(node, { ...scope, folders: later }));
      return stay(either(folders, walkChildren(node, scope).ok));
    default:
      return walkChildren(node, scope);
  }
}

/** One after another, each from wherever the last one may have left the shell. */
function walkChildren(node: SyntaxNode, scope: Scope): Aftermath {
  let { folders } = scope;
  forEachChild(node, (child) => {
    const { ok, failed } = walk(child, { ...scope, folders });
    folders = either(ok, failed);
  });
  return stay(folders);
}

function walkAndOr({ commands, operators }: AndOr, scope: Scope): Aftermath {
  let { ok, failed } = stay(scope.folders);
  for (const [place, command] of commands.entries()) {
    const operator = operators[place - 1];
    const next = walk(command, { ...scope, folders: operator === "||" ? failed : ok });
    ok = operator === "||" ? either(ok, next.ok) : next.ok;
    failed = operator === "&&" ? either(next.failed, failed) : next.failed;
  }
  return { ok, failed };
}

function walkPipeline({ commands }: Pipeline, scope: Scope): Aftermath {
  const { trace, folders } = scope;
  const before = trace.downloads;
  let { input } = scope;
  let last = folders;
  for (const command of commands) {
    const { ok, failed, output = dynamic() } = walk(command, { ...scope, input });
    last = either(ok, failed);
    input = { ...output, downloaded: input?.downloaded || trace.downloads > before };
  }
  // A lone command, after `!` or `time`, runs in this very shell. In zsh, so does the last of several.
  return stay(commands.length === 1 ? last : either(folders, last));
}

function walkLoop(loop: SyntaxNode, scope: Scope): Aftermath {
  const { trace, folders } = scope;
  const items = "wordlist" in loop ? (loop.wordlist ?? []) : [];
  const start = trace.effects.length;
  const { ok } = walkChildren(loop, scope);
  for (const word of items) {
    if (!trace.afford({ characters: word.text.length })) break;
    for (const arg of expand(word)) if (arg.kind === "glob") trace.touch("list", arg, folders);
  }
  if (ok.every((folder) => folders.includes(folder))) return stay(ok);
  // Its later rounds start somewhere else.
  for (const effect of trace.effects.slice(start))
    if (effect.kind === "path") trace.touch(effect.role, effect.arg, [UNKNOWN]);
  trace.effects.push({
    kind: "indirection",
    reason: "It changes folder in a loop, so it could end up anywhere.",
  });
  return stay(either(ok, [UNKNOWN]));
}

function walkCommand({ prefix, name, args, redirects }: Command, scope: Scope): Aftermath {
  for (const assignment of prefix) {
    if (assignment.type !== "Assignment") continue;
    walk(assignment, scope);
    const value = assignment.value.type === "Word" && !assignment.append ? assignment.value.value : undefined;
    scope.trace.effects.push({
      kind: "variable",
      name: assignment.name,
      value,
      exported: name !== undefined,
    });
  }
  const argv = (name ? [name, ...args] : []).flatMap((word) =>
    word.type === "Word" ? walkWord(word, scope) : walkDeclaration(word, scope),
  );
  return traceCommand(argv, redirect(redirects, scope));
}

/** The `NAME=value` after `export` or `alias`, as that builtin receives it. */
function walkDeclaration(assignment: Assignment, scope: Scope): Arg {
  const { name, value, text } = assignment;
  walk(assignment, scope);
  if (value.type !== "Word" || !scope.trace.afford({ characters: text.length })) return literal(text);
  return concat([literal(`${name}=`), ...expand(value).slice(-1)]);
}

/** Walks the substitutions in a word, and gives the arguments that it becomes. */
function walkWord(word: Word, scope: Scope): Arg[] {
  const downloaded = walkForDownloads(word, scope);
  if (!scope.trace.afford({ characters: word.text.length })) return [dynamic()];
  const args = expand(word);
  const isAffordable = scope.trace.afford({ steps: (args.length - 1) * (word.parts?.length ?? 1) });
  return isAffordable ? args.map((arg) => ({ ...arg, downloaded })) : [dynamic()];
}

function walkForDownloads(node: SyntaxNode, scope: Scope): boolean {
  const before = scope.trace.downloads;
  walk(node, scope);
  return scope.trace.downloads > before;
}

/** Notes the files that redirects open, and gives the scope with the input that they leave. */
function redirect(redirects: readonly Redirection[], scope: Scope): Scope {
  let { input } = scope;
  for (const node of redirects) {
    if (node.descriptor) walk(node.descriptor, scope);
    if (node.type === "HereDoc") {
      const downloaded = walkForDownloads(node.body, scope);
      input = { ...heredocText(node), downloaded };
      continue;
    }
    const targets = node.target ? walkWord(node.target, scope) : [];
    const target = concat(targets, " ");
    const reads = node.operator.startsWith("<");
    if (reads) input = node.type === "HereString" ? target : { ...dynamic(), downloaded: target.downloaded };
    const copiesDescriptor = node.operator.endsWith("&") && /^(\d+-?|-)$/.test(target.text);
    if (node.type === "HereString" || copiesDescriptor) continue;
    for (const arg of targets)
      scope.trace.touch(node.operator.includes(">") ? "redirect" : "read", arg, scope.folders);
  }
  return { ...scope, input };
}
