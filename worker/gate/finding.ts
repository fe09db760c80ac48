import { Lift, Verdict } from "../../shared/wire/actions.ts";
import type { Access } from "./intent.ts";
import type { Place } from "./paths.ts";

/** What one rule says. */
export interface Finding {
  verdict: Verdict;
  rule: string;
  /** For the approver, and for the model when the call is not released. */
  reason: string;
  /** It changes nothing and reveals nothing from outside the workspace. */
  harmless?: boolean;
  /** What it has to be let out of to work at all, as `git push` does. */
  lifts?: Lift;
}

/** One thing that a call does, with the standard policy's word on it. Users' rules and grants apply part by part. */
export interface Part {
  finding: Finding;
  command?: Command;
  file?: FileUse;
  origin?: string;
}

export interface FileUse {
  access: Access;
  place: Place;
  /** All that is under it goes or changes too. */
  recursive?: boolean;
  /** A shell will expand it. */
  isGlob?: boolean;
  /** It starts with, or is relative to, what is not known, so it could be anywhere. */
  isAdrift?: boolean;
}

/** One program that a shell line runs. A wrapper and what it wraps are two. */
export interface Command {
  /** Its words with quoting removed. Null stands for one whose value is known only when it runs. */
  argv: (string | null)[];
  /** The words say all that it does: none is dynamic, and nothing is fed to its input. */
  selfContained: boolean;
}

export function allow(rule: string, reason: string): Finding {
  return { verdict: "allow", rule, reason };
}

export function harmless(rule: string, reason: string): Finding {
  return { verdict: "allow", rule, reason, harmless: true };
}

export function ask(rule: string, reason: string): Finding {
  return { verdict: "ask", rule, reason };
}

/** For what could only fail inside the sandbox, so that one yes is enough. */
export function askToLeave(rule: string, reason: string): Finding {
  return { verdict: "ask", rule, reason, lifts: "sandbox" };
}

export function deny(rule: string, reason: string): Finding {
  return { verdict: "deny", rule, reason };
}

/** Verdicts are ordered, so combining them is taking the highest. Of none, it is `allow`. */
export function strictest(judged: { verdict: Verdict }[]): Verdict {
  return Verdict.options.findLast((level) => judged.some(({ verdict }) => verdict === level)) ?? "allow";
}

export function widest(lifts: (Lift | undefined)[]): Lift {
  return Lift.options.findLast((level) => lifts.includes(level)) ?? "nothing";
}
