import type { Connection } from "../../../client/connection.ts";
import { readLogins, saveLogin } from "../../../client/logins.ts";
import { completeTokens } from "../../../embedded/first-tokens.ts";
import { tell } from "../../../terminal/output.ts";
import type { DeploymentRecord } from "./record.ts";

/** Makes the deployment the current gateway, and gives its tokens. One that `login` saved since is newer, and stays. */
export async function logIn(
  home: string,
  record: DeploymentRecord,
  admin: string,
): Promise<Connection["tokens"]> {
  const { url, tokens: recorded } = record.content;
  const tokens = await completeTokens(url, { ...recorded, ...readLogins(home).tokens[url], admin }, tell);
  record.save({ tokens });
  await saveLogin(home, url, tokens);
  return tokens;
}
