import { existsSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { stateFolder } from "./home.ts";
import { installation } from "./installation.ts";

/**
 * A Gatehouse command that works when pasted into the user's shell, from any folder.
 * It repeats the variables that say which gateway is meant, as they may have been set for one command only.
 */
export function hint(...args: string[]): string {
  const { GATEHOUSE_HOME, GATEHOUSE_URL } = process.env;
  return [
    ...(GATEHOUSE_HOME ? [`GATEHOUSE_HOME=${shellQuote(stateFolder())}`] : []),
    ...(GATEHOUSE_URL ? [`GATEHOUSE_URL=${shellQuote(GATEHOUSE_URL)}`] : []),
    ...[...invocation(), ...args].map(shellQuote),
  ].join(" ");
}

/** As `hint`, for another user of a deployed gateway. Their login is in a state folder of their own. */
export function hintForOthers(url: string, ...args: string[]): string {
  return `GATEHOUSE_URL=${[url, ...invocation(), ...args].map(shellQuote).join(" ")}`;
}

export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function invocation(): string[] {
  const found = (process.env.PATH ?? "")
    .split(delimiter)
    // npx and npm scripts add these folders for one command; the user's shell does not have them.
    .filter((folder) => !folder.endsWith("node_modules/.bin"))
    .map((folder) => join(folder, "gatehouse"))
    .find((path) => existsSync(path));
  return found && realpathSync(found) === installation.command ? ["gatehouse"] : [installation.command];
}
