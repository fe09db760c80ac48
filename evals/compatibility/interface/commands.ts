import { Command, CommanderError } from "commander";
import { COMMANDS } from "../../../runner/cli/commands/table.ts";
import { objectOf, type Snapshot, snapshotOf } from "./snapshot.ts";

/** Every command's arguments and flags, from the command table. */
export async function commandsOf(): Promise<Snapshot> {
  const program = new Command("gatehouse").exitOverride().configureOutput({ writeOut: () => undefined });
  for (const [name, { load }] of Object.entries(COMMANDS)) (await load()).define(program.command(name));

  const takes = {};
  for (const [words, command] of everyCommand(program, [])) {
    // Some commands learn of their flags only when they are named.
    if (command.options.length + command.commands.length === 0)
      await program.parseAsync([...words, "--help"], { from: "user" }).catch(unlessHelp);
    takes[["gatehouse", ...words].join(" ")] = objectOf([
      ...command.registeredArguments.map((argument, index) => ({
        name: `argument ${index + 1}`,
        schema: valuesOf(argument),
        required: argument.required,
      })),
      ...command.options.flatMap((option) =>
        [option.short, option.long].filter(Boolean).map((name) => ({
          name,
          schema: option.required || option.optional ? valuesOf(option) : { type: "boolean" },
          required: option.mandatory,
        })),
      ),
    ]);
  }
  return snapshotOf({ takes });
}

function everyCommand(parent: Command, words: string[]): [string[], Command][] {
  return parent.commands.flatMap((command) =>
    [command.name(), ...command.aliases()].flatMap((name) => [
      [[...words, name], command],
      ...everyCommand(command, [...words, name]),
    ]),
  );
}

function valuesOf({ argChoices, variadic }): object {
  const one = argChoices ? { enum: argChoices } : { type: "string" };
  return variadic ? { anyOf: [one, { type: "array" }] } : one;
}

function unlessHelp(error: unknown): void {
  if (!(error instanceof CommanderError && error.code === "commander.helpDisplayed")) throw error;
}
