import { type Role, TokenStatus } from "../../shared/wire/tokens.ts";
import { UsageError } from "../config/errors.ts";
import { Api, GatewayError, type Oversee } from "./api.ts";

/** A gateway, and the credentials that this user has for it. */
export interface Connection {
  /** The gateway's origin, with no `/v1`. */
  url: string;
  tokens: Partial<Record<Role, string>>;
  /** Whether it is this state folder's own gateway. */
  embedded: boolean;
  oversee?: Oversee;
}

export const TOKEN_VARIABLES = {
  agent: "GATEHOUSE_TOKEN",
  approver: "GATEHOUSE_APPROVER_TOKEN",
  admin: "GATEHOUSE_ADMIN_TOKEN",
} as const satisfies Record<Role, string>;

/** The API as the first of these roles that the user has a token for, if any. */
export function findApi({ url, tokens, oversee }: Connection, ...roles: Role[]): Api | undefined {
  const token = roles.map((role) => tokens[role]).find((candidate) => candidate !== undefined);
  return token === undefined ? undefined : new Api({ url, token, oversee });
}

/** Like `findApi`, for a command that cannot do without. */
export function apiAs(connection: Connection, role: Role, ...otherRoles: Role[]): Api {
  const api = findApi(connection, role, ...otherRoles);
  if (api) return api;
  throw new UsageError(
    `This needs an ${role} token for ${connection.url}. Set ${TOKEN_VARIABLES[role]}, or log in with one.`,
  );
}

/** Whether the gateway still takes the token that `api` holds. */
export async function isAccepted(api: Api): Promise<boolean> {
  try {
    await api.send("GET /v1/me", TokenStatus);
    return true;
  } catch (error) {
    if (error instanceof GatewayError && error.code === "invalid_token") return false;
    throw error;
  }
}
