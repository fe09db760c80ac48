import type { Role } from "../../shared/wire/tokens.ts";
import type { Api } from "../client/api.ts";
import { apiAs, type Connection } from "../client/connection.ts";
import { stateFolder } from "../config/home.ts";
import { connect } from "../embedded/connect.ts";
import { registerSources } from "../embedded/discovery/register.ts";
import { discoveryIsOff, findSources } from "../embedded/discovery/sources.ts";
import { tell } from "../terminal/output.ts";

/** The gateway, for a command that uses models. An embedded one first learns of the user's keys and servers. */
export async function openSession(): Promise<Connection> {
  const connection = await openConnection();
  if (connection.embedded && !discoveryIsOff(process.env)) {
    const registry = { admin: apiAs(connection, "admin"), home: stateFolder(), onNotice: tell };
    await registerSources(await findSources(process.env), registry);
  }
  return connection;
}

/** The gateway as it stands, with no discovery. */
export function openConnection(): Promise<Connection> {
  return connect({ onNotice: tell });
}

/** Its API, as the first of these roles that the user has a token for. */
export async function openApi(role: Role, ...otherRoles: Role[]): Promise<Api> {
  return apiAs(await openConnection(), role, ...otherRoles);
}
