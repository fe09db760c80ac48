import { MASK } from "../../../../shared/mask.ts";
import { Role } from "../../../../shared/wire/tokens.ts";
import { TOKEN_VARIABLES } from "../../../client/connection.ts";
import { tokensFromEnvironment, urlFromEnvironment } from "../../../client/environment.ts";
import { readLogins } from "../../../client/logins.ts";
import { findRemoteUrl } from "../../../embedded/connect.ts";
import { readCredentials } from "../../../embedded/credentials.ts";

export interface Setting {
  key: string;
  /** Null where nothing sets it. */
  value: unknown;
  source: string;
  /** The file's path, or the variable's name. */
  where?: string;
}

/** The gateway and tokens that a command would use, found without starting anything. No token is in the result. */
export function connectionSettings(home: string): Setting[] {
  const url = findRemoteUrl(home);
  const exported = tokensFromEnvironment();
  const saved = url === undefined ? readCredentials(home)?.tokens : readLogins(home).tokens[url];
  const gateway: Setting = urlFromEnvironment()
    ? { key: "gateway", value: url ?? "embedded", source: "environment", where: "GATEHOUSE_URL" }
    : { key: "gateway", value: url ?? "embedded", source: url === undefined ? "default" : "login" };
  const tokens = Role.options.map((role): Setting => {
    const key = `${role}_token`;
    if (exported[role]) return { key, value: MASK, source: "environment", where: TOKEN_VARIABLES[role] };
    if (saved?.[role]) return { key, value: MASK, source: url === undefined ? "embedded" : "login" };
    return { key, value: null, source: "default" };
  });
  return [gateway, ...tokens];
}
