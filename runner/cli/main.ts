import { Command, CommanderError } from "commander";
import { readBuild } from "../config/installation.ts";
import { COMMANDS } from "./commands/table.ts";

const USAGE_EXIT_CODE = 2;
const OWN_FLAGS = ["-h", "--help", "-V", "--version"];

/** Only the first is told, since the others follow from it. */
let failure: Promise<number> | undefined;

// There is nowhere to say that stderr has failed, and the work is no less good for it.
process.stderr.on("error", () => undefined);
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader that has had enough, such as `head`, or a terminal that was closed, is no failure.
  if (error.code !== "EPIPE" && error.code !== "EIO") void fail(Object.assign(error, { path: "the output" }));
});
process.on("uncaughtException", (error) => void fail(error).then(process.exit));

void main(withCommand(process.argv.slice(2)));

async function main(words: string[]): Promise<void> {
  try {
    await (await buildProgram(words)).parseAsync(words, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : USAGE_EXIT_CODE;
    else await fail(error);
  }
}

/** Gives the exit code, which stands whatever the command goes on to set. */
function fail(error: unknown): Promise<number> {
  failure ??= import("./failure.ts").then(({ reportFailure }) => {
    const exitCode = reportFailure(error);
    process.exitCode = exitCode;
    process.once("beforeExit", () => {
      process.exitCode = exitCode;
    });
    return exitCode;
  });
  return failure;
}

/** With no command, the flags are the chat's. */
function withCommand(words: string[]): string[] {
  const [first = "-"] = words;
  return first.startsWith("-") && !OWN_FLAGS.includes(first) ? ["chat", ...words] : words;
}

/** Lists every command, but loads only the one that was asked for. */
async function buildProgram([first, second]: string[]): Promise<Command> {
  const program = new Command("gatehouse")
    .description("Run coding agents on open-weight models without trusting the agent.")
    .version(readBuild().version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(usageLine(text)) });
  const asked = (first === "help" ? second : first) ?? "";
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name === asked || COMMANDS[asked]?.needsAll) (await load()).define(command);
  }
  return program;
}

function usageLine(commanderText: string): string {
  const [problem, suggestion] = commanderText
    .replace(/^error: /, "")
    .trim()
    .split("\n");
  return `gatehouse: ${problem?.replace(/\.$/, "")}. ${suggestion?.slice(1, -1) ?? adviceOn(problem)}\n`;
}

/** A command or a flag with a space in it was meant as a task. */
function adviceOn(problem = ""): string {
  if (/^unknown command '.* /.test(problem)) return "To give it as a task, put run before it.";
  if (/^unknown option '[^=]* /.test(problem)) return "If it is no flag, put it last, after --.";
  return "Add --help to see the usage.";
}
