import { Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "../../config/errors.ts";
import { DEFAULT_MAX_STEPS } from "../../config/schema.ts";
import { Kind } from "../../journal/verification.ts";
import { repeatable, seconds, usd, wholeNumber } from "../flags.ts";

/** The flags of `run`, which `resume` takes too. */
export interface RunFlags {
  C?: string;
  model?: string;
  /** False with `--no-check`. */
  check?: string[] | false;
  kind?: Kind;
  allowTestChanges?: string[];
  json?: boolean;
  events?: boolean;
  maxSteps?: number;
  maxCost?: number;
  maxTime?: number;
  wait?: number;
  yes?: boolean;
  forceTool?: boolean;
  sandbox?: boolean;
  stdin?: boolean;
}

export function defineRunFlags(command: Command): Command {
  const checkFlags = new Set<string>();
  const refuseBoth = (flag: string) => (): void => {
    if (checkFlags.add(flag).size > 1) throw new UsageError("Give --check or --no-check, not both.");
  };
  return command
    .option("-C <dir>", "work in this folder")
    .option("-m, --model <id>", "the model (default: GATEHOUSE_MODEL, the config's, or the best there is)")
    .option(
      "--check <command>",
      "a command that must pass; repeatable (default: the project's tests)",
      addCheck,
    )
    .option("--no-check", "run no checks, and exit 0 when the model finishes")
    .addOption(
      new Option("--kind <kind>", "what the run must do (default: by its diff)").choices(Kind.options),
    )
    .option("--allow-test-changes <glob>", "accept that these files are weakened; repeatable", addGlob)
    .option("--json", "print the result as one JSON object")
    .addOption(new Option("--events", "print each event as a line of JSON").conflicts("json"))
    .option(
      "--max-steps <n>",
      `stop after this many model calls (default: ${DEFAULT_MAX_STEPS})`,
      wholeNumber,
    )
    .option("--max-cost <usd>", "the most that the whole run may cost", usd)
    .option("--max-time <seconds>", "stop after this long", seconds)
    .option(
      "--wait <seconds>",
      "how long to wait for an approver elsewhere (default: 0 without a terminal)",
      seconds,
    )
    .option("--yes", "approve whatever asks, with your own approver token")
    .option("--force-tool", "make the first reply a tool call, for very small models")
    .option("--no-sandbox", "run commands with no sandbox")
    .option("--no-stdin", "do not add piped input to the task")
    .on("option:check", refuseBoth("check"))
    .on("option:no-check", refuseBoth("no-check"));
}

/** Some of them, for a command in which they mean the same. */
export function defineFlagsOf(command: Command, names: string[]): Command {
  for (const option of defineRunFlags(new Command()).options)
    if (names.includes(option.long ?? option.flags.slice(0, 2))) command.addOption(option);
  return command;
}

function addGlob(glob: string, earlier: string[] | undefined): string[] {
  if (/^(?:\s*$|[/!]|\.\.\/)/.test(glob))
    throw new InvalidArgumentError("Give a glob relative to the workspace, such as 'test/old/**'.");
  return repeatable(glob, earlier);
}

/** An empty command would pass, and be taken for evidence. */
function addCheck(command: string, earlier: string[] | false | undefined): string[] {
  if (command.trim() === "") throw new InvalidArgumentError("Give a command.");
  return repeatable(command, earlier || []);
}
