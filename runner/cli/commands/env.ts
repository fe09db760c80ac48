import type { Command } from "commander";
import type { Role } from "../../../shared/wire/tokens.ts";
import { apiAs, type Connection, TOKEN_VARIABLES } from "../../client/connection.ts";
import { shellQuote } from "../../config/hints.ts";
import { stateFolder } from "../../config/home.ts";
import { pin } from "../../embedded/leases.ts";
import { print, printJson } from "../../terminal/output.ts";
import { JSON_FLAG } from "../listing.ts";
import { openSession } from "../session.ts";

interface Flags {
  approver?: boolean;
  admin?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .option("--approver", "add the approver token; keep it from agents")
    .option("--admin", "add the admin token; keep it from agents")
    .option(...JSON_FLAG)
    .addHelpText("after", '\nTo set them in this shell: eval "$(gatehouse env)"')
    .action(async (flags: Flags) => {
      const connection = await openSession();
      const variables = variablesFor(connection, flags);
      if (connection.embedded) pin(stateFolder());
      if (flags.json) return printJson(variables);
      for (const [name, value] of Object.entries(variables)) print(`export ${name}=${shellQuote(value)}`);
    });
}

function variablesFor(connection: Connection, flags: Flags): Record<string, string> {
  const tokenOf = (role: Role): string => apiAs(connection, role).credential.token;
  return {
    GATEHOUSE_URL: connection.url,
    GATEHOUSE_TOKEN: tokenOf("agent"),
    OPENAI_BASE_URL: `${connection.url}/v1`,
    OPENAI_API_KEY: tokenOf("agent"),
    ...(flags.approver && { [TOKEN_VARIABLES.approver]: tokenOf("approver") }),
    ...(flags.admin && { [TOKEN_VARIABLES.admin]: tokenOf("admin") }),
  };
}
