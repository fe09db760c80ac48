import { Argument, type Command } from "commander";
import { print } from "../../terminal/output.ts";
import { placesOf } from "./completion/places.ts";
import { SCRIPTS } from "./completion/scripts.ts";

export function define(command: Command): void {
  command
    .addArgument(new Argument("<shell>", "the shell").choices(Object.keys(SCRIPTS)))
    .addHelpText("after", "\nTo try it in bash or zsh: source <(gatehouse completion bash)")
    .action((shell: keyof typeof SCRIPTS) => print(SCRIPTS[shell](placesOf(command.parent ?? command))));
}
