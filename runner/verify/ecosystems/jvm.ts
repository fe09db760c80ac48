import { sum } from "../../../shared/sum.ts";
import type { TestReport } from "../../journal/verification.ts";
import { blocksOf, C_COMMENTS, captures, type Ecosystem, linesMatching } from "./ecosystem.ts";

export const maven: Ecosystem = {
  detect: (project) =>
    project.has("pom.xml") ? `${project.has("mvnw") ? "./mvnw" : "mvn"} -B test` : undefined,

  readers: [readSurefire],

  settings: [
    {
      path: /(?:^|\/)pom\.xml$/,
      part: (text) =>
        captures(
          text,
          /maven-(?:surefire|failsafe)-plugin[\s\S]*?<\/plugin>|<(?:skipTests|test|maven\.test\.[\w.]+|testSourceDirectory)>[^<]*/g,
        ).join("\n"),
    },
    { path: /(?:^|\/)\.mvn\/(?:maven|jvm)\.config$/ },
  ],

  syntax: {
    files: /\.(?:java|kt)$/,
    declaration: /@(?:Parameterized|Repeated)?Test\b[\s\S]{0,2000}?\b(?:void|fun) (?<name>\w+|`[^`]+`)/g,
    skip: /@(?:Disabled|Ignore|Enabled)\w*|\bassume\w+\(|\benabled\s*=\s*false/g,
    wideSkip: /^@(?:Disabled|Ignore|Enabled)\w*|\bif\s*\(false\)/gm,
    comments: C_COMMENTS,
  },
};

export const gradle: Ecosystem = {
  detect: (project) =>
    project.list(".").some((name) => /^(?:build|settings)\.gradle(?:\.kts)?$/.test(name))
      ? `${project.has("gradlew") ? "./gradlew" : "gradle"} test --continue`
      : undefined,

  readers: [readGradle],

  settings: [
    {
      path: /\.gradle(?:\.kts)?$/,
      part: (text) =>
        blocksOf(text, /(?:\btest|named.{0,200}\(["']test["']\)|withType[<(]Test\b.{0,200}?)\s*\{/g) +
        linesMatching(/\btest\.\w+\s*[={]|ignoreFailures|excludedTaskNames/)(text),
    },
  ],
};

function readSurefire(output: string): TestReport | undefined {
  // The line for each class goes on with the time that it took, so only the totals match.
  const totals = [...output.matchAll(/Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)$/gm)];
  if (totals.length === 0 && !/^\[INFO\] (?:No tests to run|Tests are skipped)\./m.test(output))
    return undefined;
  const total = (column: number): number => sum(totals.map((row) => Number(row[column])));
  const failed = total(2) + total(3);
  const failures = captures(output, /^(?:\[ERROR\] )?(?!.*Tests run)(\S+) +(?:-- )?Time elapsed: .*<<< /gm);
  return { passed: total(1) - failed - total(4), failed, skipped: total(4), failures };
}

/** Gradle counts tests only when some fail. */
function readGradle(output: string): TestReport | undefined {
  const tasks = captures(output, /^> Task \S*:test\b(.*)$/gm);
  if (tasks.length > 0 && tasks.every((state) => /NO-SOURCE|SKIPPED/.test(state)))
    return { passed: 0, failed: 0, failures: [] };
  const [, completed, failed, skipped = 0] =
    /^(\d+) tests? completed, (\d+) failed(?:, (\d+) skipped)?/m.exec(output) ?? [];
  if (completed === undefined) return undefined;
  return {
    passed: Number(completed) - Number(failed) - Number(skipped),
    failed: Number(failed),
    skipped: Number(skipped),
    failures: captures(output, /^(\S.* > .*) FAILED$/gm),
  };
}
