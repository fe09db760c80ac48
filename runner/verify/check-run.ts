import { bash } from "../../shared/capabilities.ts";
import { maskSecrets } from "../../shared/mask.ts";
import type { Ending } from "../journal/events.ts";
import type { ToolResult } from "../journal/tool-result.ts";
import { countRan, type TestReport } from "../journal/verification.ts";
import type { ProposedStop } from "../loop/stop-guard.ts";
import { MOST_SAVED_BYTES } from "../tools/bash/output-file.ts";
import { plainText } from "../tools/bash/plain-text.ts";
import { toRawPath } from "../workspace/raw-path.ts";
import { readRegularFile } from "../workspace/readable.ts";
import { readTests } from "./ecosystems/index.ts";
import { isIdleMake } from "./ecosystems/make.ts";

export interface CheckRun {
  command: string;
  /** Only the first is evidence, and only the second is something to repair. */
  status: "passed" | "failed" | "found no tests" | "could not run" | "was not allowed";
  /** Whole, with paths relative to the folder that it ran in. */
  output: string;
  tests?: TestReport;
}

/** The run cannot go on until a person has acted. */
export class Blocked extends Error {
  readonly ending: Ending;

  constructor(ending: Ending) {
    super(ending.reason);
    this.ending = ending;
  }
}

const TIMEOUT_S = 1800;
const NO_TESTS: TestReport = { passed: 0, failed: 0, failures: [] };
const NOT_FOUND = 127;
const NO_RUNNER = /^\S+: No module named pytest$/m;
/** pytest's, when it has nothing to run. Other runners say so in words. */
const NOTHING_COLLECTED = 5;
const SAYS_EMPTY = /^No tests?(?: files)? found/m;

interface Check {
  command: string;
  /** The user typed it, which the gate takes into account. */
  isNamed: boolean;
  /** Where it starts, and the line that starts it there, if that is not the workspace. */
  root: string;
  line?: string;
}

/** Takes a check through the gate and the sandbox. */
export async function runCheck(act: ProposedStop["act"], check: Check): Promise<CheckRun> {
  const { command, isNamed, line = command } = check;
  const performed = await act({
    tool: bash.name,
    arguments: { command: line, timeout_s: TIMEOUT_S },
    source: isNamed ? "check" : "verifier",
  });
  if (performed.kind === "ran") return readCheck(performed.result, check);
  if (performed.kind === "blocked") {
    const reason = `The check waits for an approver: ${command}. Every check runs again on a resume, so approve it for the run.`;
    throw new Blocked({ ...performed.ending, reason });
  }
  if (!isNamed) return { command, status: "was not allowed", output: performed.reason };
  const reason = `The check was not allowed: ${command}. ${performed.reason}`;
  throw new Blocked({ outcome: "blocked", cause: "check_denied", reason });
}

export function readCheck(result: ToolResult, { command, isNamed, root }: Check): CheckRun {
  const output = wholeOutput(result).replaceAll(`${root}/`, "");
  const tests = isIdleMake(command, output) ? NO_TESTS : readTests(output);
  const exit = result.details?.kind === "command" ? result.details.exit_code : null;
  const isEmpty = tests !== undefined && countRan(tests) === 0;
  const run = { command, output, tests };
  if (isEmpty && (result.ok || exit === NOTHING_COLLECTED || SAYS_EMPTY.test(output)))
    return { ...run, status: "found no tests" };
  // The user may want a failure, as in `! npm test`. A project's `|| true` hides none.
  if (result.ok) return { ...run, status: isNamed || !tests?.failed ? "passed" : "failed" };
  const isMissing = tests === undefined && (exit === NOT_FOUND || NO_RUNNER.test(output));
  return { ...run, status: isMissing && !isNamed ? "could not run" : "failed" };
}

function wholeOutput({ content, details }: ToolResult): string {
  const path = details?.kind === "command" ? details.output_path : undefined;
  const saved = path === undefined ? undefined : readRegularFile(toRawPath(path));
  if (saved === undefined) return content;
  // What was too long to save ends with the summary, and the result has that. Otherwise it adds how the command ended.
  const end = saved.length >= MOST_SAVED_BYTES - 3 ? content : (/\n\[.*\]$/.exec(content)?.[0] ?? "");
  return maskSecrets(plainText(saved.toString())) + end;
}
