import type { TestReport } from "../../journal/verification.ts";
import { C_COMMENTS, captures, type Ecosystem, linesMatching } from "./ecosystem.ts";

export const go: Ecosystem = {
  // Without -v it names no test that passed, and counts none.
  detect: (project) => (project.has("go.mod") ? "go test -v ./..." : undefined),

  readers: [readGoTest],

  passes: [/^--- PASS: (\w+) /gm],

  settings: [{ path: /(?:^|\/)go\.mod$/, part: linesMatching(/^ignore\b/) }],

  syntax: {
    files: /_test\.go$/,
    declaration: /^func (?<name>(?:Test|Example|Fuzz)\w*)/gm,
    skip: /\.Skip(?:f|Now)?\(/g,
    wideSkip: /^\/\/go:build .*|^func TestMain\b(?![\s\S]*\.Run\(\))|\bos\.Exit\(0\)|\bif false\b/gm,
    // A build constraint is written as a comment.
    comments: new RegExp(`//go:build.*|${C_COMMENTS.source}`, "g"),
  },
};

function readGoTest(output: string): TestReport | undefined {
  const packages = captures(output, /^(?:ok {2}|FAIL|\? {3})\t.*$/gm);
  if (packages.length === 0) return undefined;
  const failures = [
    ...captures(output, /^ *--- FAIL: (\S+)/gm),
    ...captures(output, /^FAIL\t(\S+ \[\w+ failed\])$/gm),
  ];
  const passed = /^=== RUN /m.test(output)
    ? captures(output, /^ *--- PASS: /gm).length
    : packages.filter((line) => line.startsWith("ok") && !line.includes("[no tests")).length;
  return { passed, failed: failures.length, skipped: captures(output, /^ *--- SKIP: /gm).length, failures };
}
