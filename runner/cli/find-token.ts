import { didYouMean } from "../../shared/suggest.ts";
import { TokenStatus } from "../../shared/wire/tokens.ts";
import type { Api } from "../client/api.ts";
import { type Connection, findApi } from "../client/connection.ts";
import { UsageError } from "../config/errors.ts";
import { hint } from "../config/hints.ts";

/** By id, or by a name that only one token has. A revoked token gives up its name to a live one. */
export async function findToken(admin: Api, wanted: string): Promise<TokenStatus> {
  if (/^tok_([a-z\d]{8}|admin)$/.test(wanted)) return admin.send(`GET /v1/tokens/${wanted}`, TokenStatus);
  const named = await admin.list("/v1/tokens", TokenStatus, { name: wanted });
  const live = named.filter(({ revoked_at }) => revoked_at === null);
  if (live.length > 1) {
    throw new UsageError(
      `Several tokens are named "${wanted}". Give one id: ${live.map(({ id }) => id).join(", ")}.`,
    );
  }
  const token = live[0] ?? named[0];
  if (token) return token;
  const tokens = await admin.list("/v1/tokens", TokenStatus);
  const advice =
    didYouMean(wanted, new Set(tokens.map(({ name }) => name))) || ` See them all: ${hint("tokens")}`;
  throw new UsageError(`No token has the id or name "${wanted}".${advice}`);
}

/** The id that a `--token` filter means. A name taken for an id would match nothing, and look like an answer. */
export async function findTokenId(connection: Connection, wanted?: string): Promise<string | undefined> {
  if (wanted === undefined || wanted.startsWith("tok_")) return wanted;
  const admin = findApi(connection, "admin");
  if (admin) return (await findToken(admin, wanted)).id;
  throw new UsageError(
    `Only an admin can find a token by its name. Give its id, from: ${hint("usage", "--by", "token")}`,
  );
}
