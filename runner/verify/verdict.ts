import { countOf } from "../../shared/figures.ts";
import type { RunSettings } from "../journal/events.ts";
import type { CheckRun } from "./check-run.ts";
import { hasNamedChecks } from "./choose-checks.ts";
import type { Findings } from "./examine.ts";
import { inWords } from "./report.ts";

export type Verdict =
  /** There is positive evidence. A weakening may still need a person's yes. */
  | { kind: "shown"; reason: string }
  /** Nothing is wrong that the model could put right, and nothing shows that it is right. */
  | { kind: "not shown"; reason: string }
  | { kind: "objection"; reason: string; advice: string };

/** Holds the findings to the run's contract. */
export function verdictOn(findings: Findings, settings: RunSettings): Verdict {
  if (settings.no_check && settings.kind === undefined) return notShown("No check was wanted.");
  const objection = breachOfContract(findings, settings) ?? failureOfChecks(findings, settings);
  if (objection) return objection;
  if (settings.kind === "investigate")
    return { kind: "shown", reason: "Nothing changed, and the run read every line that its answer cites." };
  const reason = [whatWasShown(findings), ...aboutNewTests(findings)].join(" ");
  return lackOfEvidence(findings, settings) ?? { kind: "shown", reason };
}

function breachOfContract(findings: Findings, { kind }: RunSettings): Verdict | undefined {
  const { work, secrets, notTests, citations, ran, unsteady } = findings;
  const changed = work.edits.map(({ path }) => path);
  if (secrets.length > 0)
    return objection(
      `The change adds a secret to ${inWords(secrets)}.`,
      "Take it out, and read it from the environment.",
    );
  if (unsteady.length > 0) return changedUnderChecks(unsteady);
  if (kind === undefined) return undefined;
  if (kind === "investigate") {
    const faults = citations.flatMap(({ text, fault }) => (fault ? [`${text} ${fault}`] : []));
    const advice = "Cite lines that you saw with read_file or search, as path:line.";
    if (changed.length > 0)
      return objection(`The run was only to look, and changed ${inWords(changed)}.`, "Undo that.");
    if (citations.length === 0) return objection("The answer cites no line of any file.", advice);
    return faults.length > 0
      ? objection(`The answer's citations do not hold: ${inWords(faults)}.`, advice)
      : undefined;
  }
  if (changed.length === 0) return objection("Nothing was changed.", "Make the change with your tools.");
  if (kind === "edit") return undefined;
  if (notTests.length > 0)
    return objection(`Only tests were to change, and ${inWords(notTests)} did.`, "Undo that.");
  return ran.size === 0 ? objection("No test that runs was added or changed.", "Write the test.") : undefined;
}

export function changedUnderChecks(paths: readonly string[]): Verdict & { kind: "objection" } {
  return objection(`${inWords(paths)} changed during or after the checks.`, "Stop whatever writes there.");
}

function failureOfChecks({ standings, ran }: Findings, settings: RunSettings): Verdict | undefined {
  const failing = standings.filter(({ fresh }) => fresh.length > 0).map(({ run }) => run.command);
  if (failing.length > 0) return objection(`A check failed: ${inWords(failing)}.`, "Fix the cause.");
  const empty = standings.filter(({ run }) => run.status === "found no tests").map(({ run }) => run.command);
  const advice = "Put the tests where the check finds them.";
  if (empty.length > 0 && hasNamedChecks(settings))
    return objection(`A check ran no tests: ${inWords(empty)}.`, advice);
  const unrun = [...ran].filter(([, answer]) => answer === "no").map(([path]) => path);
  return unrun.length > 0
    ? objection(`The checks do not run the tests in ${inWords(unrun)}.`, advice)
    : undefined;
}

function lackOfEvidence({ standings, work, ran }: Findings, settings: RunSettings): Verdict | undefined {
  const isNamed = hasNamedChecks(settings);
  if (work.edits.length === 0 && !isNamed)
    return notShown("The model changed nothing, and nothing shows that it is right.");
  if (standings.length === 0)
    return notShown("The model finished, and there is no check to show that it is right.");

  const runs = standings.map(({ run }) => run);
  const old = standings.flatMap((standing) => standing.old);
  if (standings.some(({ isOpaque }) => isOpaque))
    return notShown(
      `${inWords(old)} failed before the run too, and its output does not tell old failures from new.`,
    );
  if (old.length > 0 && standings.every(({ fixed }) => fixed.length === 0))
    return notShown(
      `Nothing new failed, but no test went from red to green. Still failing as before: ${inWords(old)}.`,
    );
  if (old.length === 0 && !runs.some(hasPassed))
    return notShown(
      `There is no evidence: ${inWords(runs.map(({ command, status }) => `${command} ${status}`))}.`,
    );

  // The user's own check is enough, unless they asked to see the tests run.
  const unseen =
    isNamed && settings.kind === undefined ? [] : [...ran].filter(([, answer]) => answer !== "yes");
  if (unseen.length === 0) return undefined;
  return notShown(`Nothing shows that the tests in ${inWords(unseen.map(([path]) => path))} ran.`);
}

function whatWasShown({ standings, ran }: Findings): string {
  const [fixed, old] = [
    standings.flatMap((standing) => standing.fixed),
    standings.flatMap((standing) => standing.old),
  ];
  const passed = standings.map(({ run }) => run).filter(hasPassed);
  const checks = passed.length === 1 ? "the check passed" : `${countOf(passed.length, "check")} passed`;
  if (old.length > 0)
    return `Fixed: ${inWords(fixed)} went from red to green. Nothing new failed; ${countOf(old.length, "test")} failed as before.`;
  if (fixed.length > 0) return `Fixed: ${inWords(fixed)} went from red to green, and ${checks}.`;
  return `Nothing broke: ${checks}${haveAllRun(ran) ? ", and the changed tests ran" : ""}.`;
}

/** New tests were never tried on the starting tree, so they show that they pass, and not that anything was fixed. */
function aboutNewTests({ newTests: { count, passed }, moreRan, ran }: Findings): string[] {
  const named =
    passed.length > 0 ? [`${countOf(passed.length, "new test")} passed: ${inWords(passed)}.`] : [];
  const rest = count - passed.length;
  if (rest === 0 || haveAllRun(ran)) return named;
  if (named.length > 0) return [...named, `The output does not show whether ${countOf(rest, "other")} ran.`];
  return moreRan > 0
    ? [`The change adds ${countOf(count, "test")}, and ${moreRan} more ran than at the start.`]
    : [`The output does not show whether ${countOf(count, "new test")} ran.`];
}

function haveAllRun(ran: Findings["ran"]): boolean {
  return ran.size > 0 && [...ran.values()].every((answer) => answer === "yes");
}

function hasPassed({ status }: CheckRun): boolean {
  return status === "passed";
}

function objection(reason: string, advice: string): Verdict & { kind: "objection" } {
  return { kind: "objection", reason, advice };
}

function notShown(reason: string): Verdict {
  return { kind: "not shown", reason };
}
