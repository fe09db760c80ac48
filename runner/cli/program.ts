import { Command } from "commander";
import { readBuild } from "../config/installation.ts";
import { COMMANDS, type CommandEntry } from "./commands/table.ts";

const OWN_FLAGS = ["-h", "--help", "-V", "--version"];

/** Subcommands that people type alone. The nearest command by spelling would mislead: `improve`, for `approve`. */
const PARENTS = new Map([
  ["approve", "approvals"],
  ["deny", "approvals"],
  ["invite", "tokens"],
  ["status", "gateway"],
  ["stop", "gateway"],
  ["verify", "ledger"],
]);

/** Lists every command, but loads only the one that was asked for. */
export async function buildProgram(words: string[]): Promise<Command> {
  const program = new Command("gatehouse")
    .description("Run coding agents on open-weight models without trusting the agent.")
    .version(readBuild().version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(usageLine(text, words)) });
  const asked = words.slice(0, 3).filter((word) => word !== "help");
  await addCommands(program, COMMANDS, COMMANDS[asked[0] ?? ""]?.needsAll ? "all" : asked);
  return program;
}

/** With no command, the flags are the chat's. */
export function withCommand(words: string[]): string[] {
  const [first = "-"] = words;
  return first.startsWith("-") && !OWN_FLAGS.includes(first) ? ["chat", ...words] : words;
}

async function addCommands(
  parent: Command,
  entries: Record<string, CommandEntry>,
  asked: string[] | "all",
): Promise<void> {
  for (const [name, { summary, load, subcommands = {} }] of Object.entries(entries)) {
    const command = parent.command(name).description(summary);
    if (asked !== "all" && asked[0] !== name) continue;
    (await load()).define(command);
    await addCommands(command, subcommands, asked === "all" ? asked : asked.slice(1));
  }
}

function usageLine(commanderText: string, words: string[]): string {
  const [problem, suggestion] = commanderText
    .replace(/^error: /, "")
    .trim()
    .split("\n");
  const advice = misplacedCommand(words) ?? suggestion?.slice(1, -1) ?? adviceOn(problem);
  return `gatehouse: ${problem?.replace(/\.$/, "")}. ${advice}\n`;
}

function misplacedCommand([first = "", ...rest]: string[]): string | undefined {
  if (PARENTS.has(first)) return `Did you mean ${PARENTS.get(first)} ${first}?`;
  const late = first === "chat" && rest.find((word) => Object.hasOwn(COMMANDS, word));
  return late ? `If ${late} is the command, put it before the flags.` : undefined;
}

/** A command or a flag with a space in it was meant as a task. */
function adviceOn(problem = ""): string {
  if (/^unknown command '.* |^too many arguments for 'chat'/.test(problem))
    return "To give it as a task, start with run.";
  if (/^unknown option '[^=]* /.test(problem)) return "If it is no flag, put it last, after --.";
  return "Add --help to see the usage.";
}
