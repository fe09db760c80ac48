import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { TokenStatus } from "../../../shared/wire/tokens.ts";
import { Api, GatewayError } from "../../client/api.ts";
import type { Connection } from "../../client/connection.ts";
import { isAccepted } from "../../client/connection.ts";
import { readLogins, saveLogin } from "../../client/logins.ts";
import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import { decodeSavedText } from "../../config/saved-text.ts";
import { hasTerminal, tell } from "../../terminal/output.ts";
import { askSecret } from "../../terminal/questions.ts";
import { JSON_FLAG, type JsonFlag, printResult } from "../listing.ts";
import { readSecret, type SecretFlags, withSecretFlags } from "../secret-flags.ts";
import { gatewayAddress } from "./login/address.ts";
import { exportedTokensFor, warnOfOverrides } from "./login/overrides.ts";
import { readTokens } from "./login/pasted-tokens.ts";

export function define(command: Command): void {
  withSecretFlags(command.argument("<url>", "the gateway, on https:// or on loopback"))
    .option(...JSON_FLAG)
    .addHelpText(
      "after",
      "\nIt asks for an invitation or a token, or reads one from a pipe or from GATEHOUSE_TOKEN.",
    )
    .action(logIn);
}

async function logIn(written: string, flags: SecretFlags & JsonFlag): Promise<void> {
  const url = gatewayAddress(written);
  const home = stateFolder();
  const { current, tokens: saved } = readLogins(home);
  const secrets = await findSecrets(url, flags, url === current ? [] : Object.values(saved[url] ?? {}));

  const tokens: Connection["tokens"] = {};
  const known: TokenStatus[] = [];
  for (const secret of new Set(secrets)) {
    const token = await identify(url, secret);
    if (tokens[token.role])
      throw new UsageError(`Those are two ${token.role} tokens. Give one for each role.`);
    tokens[token.role] = secret;
    known.push(token);
  }
  await saveLogin(home, url, tokens);

  const names = known.map(({ name, role }) => `${name} (${role})`).join(" and ");
  printResult({ url, tokens: known }, flags, `Logged in to ${url} as ${names}.`);
  if (!tokens.agent && !saved[url]?.agent)
    tell(
      `Runs need an agent token too. An admin can make one: ${hint("tokens", "invite", "NAME", "--budget", "50")}`,
    );
  warnOfOverrides(url, tokens);
}

/** `earlier` are the tokens of a gateway that the user is coming back to. */
async function findSecrets(url: string, flags: SecretFlags, earlier: string[]): Promise<string[]> {
  const given = await readSecret(flags);
  if (given !== undefined) return readTokens(given);
  const exported = Object.values(exportedTokensFor(url));
  if (exported.length > 0) {
    tell("Using the tokens in the environment.");
    return exported;
  }
  if (!process.stdin.isTTY) {
    tell("Reading an invitation or a token from standard input.");
    const piped = readTokens(decodeSavedText(await buffer(process.stdin)));
    if (piped.length > 0) return piped;
  }
  const accepted = await Promise.all(earlier.map((token) => isAccepted(new Api({ url, token }))));
  if (accepted.includes(true)) return earlier.filter((_, index) => accepted[index]);
  if (earlier.length > 0) tell("That gateway no longer accepts the tokens that were saved for it.");
  if (hasTerminal()) return readTokens(await askSecret(`Your invitation or token for ${url}`));
  throw new UsageError("No invitation or token was given. Pipe one in, or run this in a terminal.");
}

async function identify(url: string, token: string): Promise<TokenStatus> {
  try {
    return await new Api({ url, token }).send("GET /v1/me", TokenStatus);
  } catch (error) {
    // The usual advice is to look at the environment, which has no part in this.
    throw error instanceof GatewayError ? new UsageError(`${error.message} Nothing was saved.`) : error;
  }
}
