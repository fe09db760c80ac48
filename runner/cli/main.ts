import { Command, CommanderError } from "commander";
import { readBuild } from "../config/installation.ts";
import { COMMANDS } from "./commands/table.ts";

const USAGE_EXIT_CODE = 2;
const OWN_FLAGS = ["-h", "--help", "-V", "--version"];

// A reader that has had enough, such as `head`, or a terminal that was closed, is no reason to crash.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && error.code !== "EIO") throw error;
  });
}

void main(withCommand(process.argv.slice(2)));

async function main(words: string[]): Promise<void> {
  try {
    await (await buildProgram(words)).parseAsync(words, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : USAGE_EXIT_CODE;
    else process.exitCode = (await import("./failure.ts")).reportFailure(error);
  }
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
