import { faultOfPath, type Policy, type Rule } from "../../shared/wire/policies.ts";
import type { Command, Finding, Part } from "./finding.ts";
import { ADRIFT, globCovers } from "./globs.ts";
import { joinReasons } from "./reasons.ts";

const FILE_CAPABILITIES = { read: ["read_file", "search"], write: ["write_file", "edit_file"] };

/** Whether a user's rule speaks of this part of a call. One that allows is read strictly; one that restricts, widely. */
export function ruleMatches(rule: Rule, capability: string, { command, file, origin }: Part): boolean {
  const restricts = rule.verdict !== "allow";
  if (rule.path !== undefined) {
    // What write_file may not do to a file, a shell's redirect may not do either.
    const sameAccess =
      restricts && file !== undefined && FILE_CAPABILITIES[file.access].includes(rule.capability);
    return (
      file !== undefined &&
      (sameAccess || namesCapability(rule, capability)) &&
      // A stored path that would be refused today must neither lapse nor allow what was not meant.
      (faultOfPath(rule.path) ? restricts : globCovers(rule.path, file, { restricts }))
    );
  }
  if (!namesCapability(rule, capability)) return false;
  if (rule.argv !== undefined)
    return command !== undefined && (restricts ? mayBe : startsWith)(command, rule.argv);
  return rule.origin === undefined || (origin !== undefined && matchesWildcard(rule.origin, origin));
}

export function namesCapability(rule: Rule, capability: string): boolean {
  return matchesWildcard(rule.capability, capability);
}

/** What a user's rule says, under the name that verdicts and the ledger give it. */
export function findingOf(rule: Rule, policy: Policy, part?: Part): Finding {
  const name = `${policy.id}.${rule.id ?? policy.rules.indexOf(rule) + 1}`;
  return { verdict: rule.verdict, rule: name, reason: joinReasons(rule.reason, ...caveatsOf(rule, part)) };
}

/** Why a rule matched a path that it does not name. */
function caveatsOf({ path, verdict }: Rule, part: Part | undefined): string[] {
  if (path === undefined || verdict === "allow") return [];
  const fault = faultOfPath(path);
  if (fault) return [`This rule covers every path until an admin mends its glob: ${fault}.`];
  return part?.file?.isAdrift ? [ADRIFT] : [];
}

function startsWith({ argv }: Command, prefix: string[]): boolean {
  return prefix.every((word, place) => argv[place] === word);
}

/** The same program by any path, with the other words in order among whatever options stand between them. */
function mayBe({ argv: [program, ...args] }: Command, [name = "", ...wanted]: string[]): boolean {
  if (program == null || baseName(program) !== baseName(name)) return false;
  // An option of the rule's can stand anywhere.
  if (
    !wanted
      .filter(isOption)
      .every((option) => args.some((word) => word === null || spellsOption(word, option)))
  )
    return false;
  const operands = wanted.filter((word) => !isOption(word));
  let found = 0;
  for (const [place, word] of args.entries()) {
    if (found === operands.length) break;
    if (word === null) return true;
    const mayBeValue = isOption(args[place - 1] ?? "");
    if (word === operands[found]) found++;
    else if (!isOption(word) && !mayBeValue) return false;
  }
  return found === operands.length;
}

function spellsOption(word: string, option: string): boolean {
  const isCluster = /^-\w$/.test(option) && /^-\w+$/.test(word);
  return word === option || word.startsWith(`${option}=`) || (isCluster && word.includes(option.slice(1)));
}

function isOption(word: string): boolean {
  return word.startsWith("-");
}

function baseName(program: string): string {
  return program.slice(program.lastIndexOf("/") + 1);
}

/** `*` stands for any text. Pieces are found left to right, so no pattern can make it slow. */
function matchesWildcard(pattern: string, text: string): boolean {
  const [first = "", ...pieces] = pattern.split("*");
  const last = pieces.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : -1;
  for (const piece of pieces) {
    const found = at === -1 ? -1 : text.indexOf(piece, at);
    at = found === -1 ? -1 : found + piece.length;
  }
  return at !== -1 && text.length - last.length >= at && text.endsWith(last);
}
