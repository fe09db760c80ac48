import type { TestReport } from "../../journal/verification.ts";
import { captures, fromSummaries, sumOf } from "./ecosystem.ts";

export const NODE_READERS = [readNodeTest, readVitest, readJest, readMocha, readBun];

/** TAP; then the other reporters, which may put a test's groups before its name and its time after. */
export const NODE_PASSES = [
  /^ *ok \d+ - (?!.* # (?:SKIP|TODO))(.*)$/gm,
  /^ *(?:[✔✓]|\(pass\)) (?!.* # )(?:.* > )?(.*?)(?: [([]?[\d.]+ ?m?s[)\]]?)?$/gm,
];

/** `node --test` counts as passed a file that ended before it reported any test. These are their paths. */
export function silentFiles(output: string): string[] {
  return captures(output, /^(?:ok \d+ -|✔) (\S+\.[cm]?[jt]s)(?: \([\d.]+ms\))?$/gm);
}

/** TAP, or the spec reporter that later versions of Node prefer. */
function readNodeTest(output: string): TestReport | undefined {
  if (!/^[#ℹ] pass +\d+$/m.test(output)) return undefined;
  const inTap = captures(output, /^ *not ok \d+ -? ?(?!.* # TODO)(.*)\n(?!.*\n.*\n *type: 'suite')/gm);
  const inSpec = captures(output, /^test at .*\n✖ (.*?)(?: \([\d.]+ms\))?$/gm);
  const failures = [...inTap, ...inSpec];
  return {
    passed: sumOf(output, /^[#ℹ] pass +(\d+)$/gm),
    failed: sumOf(output, /^[#ℹ] (?:fail|cancelled) +(\d+)$/gm),
    skipped: sumOf(output, /^[#ℹ] (?:skipped|todo) +(\d+)$/gm),
    extras: silentFiles(output).length + failures.filter((name) => /^\S+\.[cm]?[jt]s$/.test(name)).length,
    failures,
  };
}

function readVitest(output: string): TestReport | undefined {
  return fromSummaries(
    captures(output, /^ +Tests {2}(.*)$/gm),
    captures(output, /^ FAIL {2}(.*?)(?: \[ .* \])?$/gm),
  );
}

function readJest(output: string): TestReport | undefined {
  // With many files, the failures are all printed again under this heading.
  const [once = ""] = output.split("\nSummary of all failing tests\n");
  const failures = once.split(/^(?=(?:FAIL|PASS) )/m).flatMap((section) => {
    const file = /^FAIL +(\S+)/.exec(section)?.[1];
    return file ? captures(section, /^ {2}● (?!Console$)(.*)$/gm).map((name) => `${file} › ${name}`) : [];
  });
  return fromSummaries(captures(output, /^Tests: +(.*total)$/gm), failures);
}

function readMocha(output: string): TestReport | undefined {
  const [, epilogue = ""] = output.split(/^ {2}\d+ failing$/m);
  const failures = captures(epilogue, /^ {2}\d+\) ((?:.*\n){0,8}?.*):$/gm).map((name) =>
    name.replace(/\s+/g, " "),
  );
  const report = fromSummaries(captures(output, /^ {2}(\d+ (?:passing|failing|pending))\b/gm), failures);
  return (
    report && { ...report, extras: failures.filter((name) => /"after (?:all|each)" hook/.test(name)).length }
  );
}

function readBun(output: string): TestReport | undefined {
  const failures = new Set(captures(output, /^\(fail\) (.*?)(?: \[[\d.]+m?s\])?$/gm));
  return fromSummaries(captures(output, /^ +(\d+ (?:pass|fail|skip|todo))$/gm), [...failures]);
}
