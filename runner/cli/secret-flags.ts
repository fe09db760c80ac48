import { buffer } from "node:stream/consumers";
import { type Command, Option } from "commander";
import { UsageError } from "../config/errors.ts";
import { decodeSavedText } from "../config/saved-text.ts";

export interface SecretFlags {
  secretEnv?: string;
  secretStdin?: boolean;
}

/** No flag takes the secret itself, which would show in the process list and the shell's history. */
export function withSecretFlags(command: Command): Command {
  return command
    .option("--secret-env <variable>", "read the secret from this environment variable")
    .addOption(new Option("--secret-stdin", "read the secret from standard input").conflicts("secretEnv"));
}

export async function readSecret({ secretEnv, secretStdin }: SecretFlags): Promise<string | undefined> {
  return secretEnv !== undefined || secretStdin ? readUnseen("secret", secretEnv) : undefined;
}

/** What the variable holds, or with none what is piped in, however that was saved. `what` is as the flags name it. */
export async function readUnseen(what: "secret" | "key", variable: string | undefined): Promise<string> {
  const given = variable === undefined ? decodeSavedText(await buffer(process.stdin)) : process.env[variable];
  if (given?.trim()) return given.trim();
  // The variable is not named, in case the secret was given in its place.
  throw new UsageError(
    variable === undefined
      ? `Standard input held no ${what}. Pipe it in.`
      : `--${what}-env takes the name of an exported variable that holds the ${what}.`,
  );
}
