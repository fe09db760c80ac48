import type { TestReport } from "../../journal/verification.ts";
import { captures, type Ecosystem, fromSummaries, sectionsMatching, sumOf } from "./ecosystem.ts";

const ENVIRONMENTS = [".venv", "venv"];

/** What a conftest.py can do to the run as a whole. A plain fixture can do none of it. */
const STEERS_RUN =
  /\bdef pytest_|collect_ignore|pytest_plugins|pytest\.(?:skip|xfail|exit)\b|\b_?exit\(|\b_pytest\b/;

export const python: Ecosystem = {
  detect(project) {
    const usesPytest =
      ["pytest.ini", "conftest.py"].some(project.has) ||
      ["pyproject.toml", "setup.cfg", "tox.ini"].some((file) => project.text(file).includes("pytest")) ||
      [".", "tests", "test"].flatMap(project.list).some((name) => /^test_.*\.py$|_test\.py$/.test(name));
    const own = ENVIRONMENTS.map((folder) => `${folder}/bin/python`).find(project.has);
    return usesPytest ? `${own ?? "python3"} -m pytest` : undefined;
  },

  readers: [readPytest, readUnittest],

  passes: [/^\S+::(\w+) PASSED\b/gm, /^PASSED \S+::(\w+)$/gm, /^(\w+) \([\w.]+\) \.\.\. ok$/gm],

  settings: [
    { path: /(?:^|\/)(?:pyproject\.toml|setup\.cfg)$/, part: sectionsMatching(/^\[tool[.:]pytest/) },
    { path: /(?:^|\/)(?:\.?pytest\.(?:ini|toml)|tox\.ini|noxfile\.py|sitecustomize\.py)$/ },
    // `python -m` looks in the current folder first.
    { path: /^(?:pytest|unittest)(?:\.py|\/__\w+__\.py)$/ },
    {
      path: /(?:^|\/)conftest\.py$/,
      part: (text) =>
        text
          .split(/^(?=[\w@])/m)
          .filter((statement) => STEERS_RUN.test(statement))
          .join(""),
    },
  ],

  syntax: {
    files: /\.py$/,
    declaration: /\b(?:async )?def (?<name>test\w*)/g,
    skip: /\bmark\.(?:skip|xfail)|\bpytest\.(?:skip|xfail|importorskip)\b|@(?:unittest\.)?(?:skip|expectedFailure)|\b[sS]kipTest\b/g,
    // A class of another name is not collected, unless one that is inherits from it.
    groupSkip:
      /^@.*(?:skip|xfail).*\n(?=(?<head>(?:[@)\]} \t].*\n){0,200}class ))|^class (?!Test)(?<base>\w+):(?=\s+def test)(?!(?:.*\n){0,1000}?class \w+\([^)]{0,200}\b\k<base>\b)/gm,
    wideSkip:
      /^pytestmark\b.*(?:skip|xfail)|^pytest\.(?:skip|importorskip)|__test__\s*=\s*False|\b_exit\(|\bif (?:False|0):/gm,
    comments: /("""[\s\S]*?"""|'''[\s\S]*?'''|#.*)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\\./g,
  },

  installed: (project) =>
    ENVIRONMENTS.flatMap((folder) => [
      ...["python", "pytest"].map((name) => `${folder}/bin/${name}`),
      ...project
        .list(`${folder}/lib`)
        .flatMap((version) =>
          ["pytest", "_pytest", "sitecustomize.py"].map(
            (name) => `${folder}/lib/${version}/site-packages/${name}`,
          ),
        ),
    ]),

  isPlanted: (_, path) => path.endsWith("sitecustomize.py"),
};

function readPytest(output: string): TestReport | undefined {
  const summaries = captures(
    output,
    /^(?:=+ )?((?:no tests ran|\d+ [a-z]+(?:, \d+ [a-z]+)*)) in [\d.]+s\b/gm,
  );
  // A session that starts and never sums up was cut short, whatever its exit code.
  if (summaries.length === 0 && /^=+ test session starts =+$/m.test(output)) summaries.push("no tests ran");
  const report = fromSummaries(summaries, captures(output, /^(?:FAILED|ERROR) (\S+\.py\b.*?)(?: - .*)?$/gm));
  // An error in a test's set-up is all that is counted of that test.
  const notSetUp = captures(output, /^_+ ERROR at setup of /gm).length;
  return report && { ...report, extras: Math.max(0, (report.extras ?? 0) - notSetUp) };
}

function readUnittest(output: string): TestReport | undefined {
  if (!/^Ran \d+ tests? in /m.test(output)) return undefined;
  const failures = captures(output, /^={70}\n(?:FAIL|ERROR): (.*)$/gm);
  const outcomes = captures(output, /^(?:OK|FAILED) \((.*)/gm).join();
  const skipped = sumOf(outcomes, /(?:skipped|expected failures)=(\d+)/g);
  return {
    passed: Math.max(0, sumOf(output, /^Ran (\d+) tests? in /gm) - failures.length - skipped),
    failed: failures.length,
    skipped,
    failures,
  };
}
