import type { Command } from "commander";

/** Somewhere on a command line, and the words that can come next there. */
export interface Place {
  /** The commands so far, as in `gatehouse tokens list`. It may end with a flag that has a fixed set of values. */
  path: string;
  words: string[];
}

export function placesOf(command: Command, path = command.name()): Place[] {
  const help = command.createHelp();
  const options = help.visibleOptions(command);
  const words = [
    ...help.visibleCommands(command).map((child) => child.name()),
    ...command.registeredArguments.flatMap(({ argChoices = [] }) => argChoices),
    ...options.flatMap(({ long, short }) => long ?? short ?? []),
  ];
  return [
    { path, words },
    ...options.flatMap(({ long, argChoices }) =>
      argChoices ? { path: `${path} ${long}`, words: argChoices } : [],
    ),
    ...command.commands.flatMap((child) => placesOf(child, `${path} ${child.name()}`)),
  ];
}
