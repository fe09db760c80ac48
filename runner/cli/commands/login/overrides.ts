import { Role } from "../../../../shared/wire/tokens.ts";
import { type Connection, TOKEN_VARIABLES } from "../../../client/connection.ts";
import { tokensFromEnvironment, urlFromEnvironment } from "../../../client/environment.ts";
import { tell } from "../../../terminal/output.ts";

/** The environment's tokens, unless it says that they are another gateway's. */
export function exportedTokensFor(url: string): Connection["tokens"] {
  return (urlFromEnvironment() ?? url) === url ? tokensFromEnvironment() : {};
}

/** The environment wins over a login, which would otherwise seem to have done nothing. */
export function warnOfOverrides(url: string, tokens: Connection["tokens"]): void {
  const exported = tokensFromEnvironment();
  const variables = [
    ...((urlFromEnvironment() ?? url) === url ? [] : ["GATEHOUSE_URL"]),
    ...Role.options
      .filter((role) => exported[role] !== undefined && exported[role] !== tokens[role])
      .map((role) => TOKEN_VARIABLES[role]),
  ];
  if (variables.length > 0)
    tell(`The environment overrides this login. To use it: unset ${variables.join(" ")}`);
}
