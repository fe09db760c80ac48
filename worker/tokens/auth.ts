import type { Context, MiddlewareHandler } from "hono";
import { ApiError, forbidden } from "../../shared/wire/errors.ts";
import { REVOKED, type Role, stateOf, type Token } from "../../shared/wire/tokens.ts";
import { excerptOfText } from "../account/excerpt.ts";
import type { App } from "../env.ts";
import { accountOf } from "./accounts.ts";
import { findTokenBySecret } from "./store.ts";

export const authenticate: MiddlewareHandler<App> = async (c, next) => {
  const token = await findTokenBySecret(c.env, bearerSecret(c));
  if (token === undefined) throw invalid("This gateway does not know that token.");
  const state = stateOf(token, Date.now());
  if (state === "revoked") throw new ApiError(REVOKED);
  if (state === "expired")
    throw invalid(`This token expired at ${token.expires_at}. Ask an admin for a new one.`);
  c.set("caller", token);
  await next();
};

export function bearerSecret(c: Context): string {
  const secret = /^Bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
  if (secret !== undefined) return secret;
  throw invalid('Send a Gatehouse token in the header "Authorization: Bearer TOKEN".');
}

/** Lets these roles through. The cached token may be seconds old, so its Account is asked about revocation. */
export function allow(...roles: Role[]): MiddlewareHandler<App> {
  return async (c, next) => {
    const { caller } = c.var;
    if (await accountOf(c.env, caller.id).isRevoked()) throw new ApiError(REVOKED);
    // An agent that tries to approve, or to change its policy, is worth knowing about.
    if (!roles.includes(caller.role) && c.req.method !== "GET")
      await accountOf(c.env, caller.id).recordForbidden(excerptOfText(`${c.req.method} ${c.req.path}`, 200));
    requireRole(caller, roles);
    await next();
  };
}

export const allowAnyRole = allow("agent", "approver", "admin");

export function requireRole(caller: Token, roles: Role[]): void {
  if (roles.includes(caller.role)) return;
  throw forbidden(`This needs an ${roles.join(" or ")} token, and this is an ${caller.role} token.`);
}

function invalid(message: string): ApiError {
  return new ApiError({ code: "invalid_token", message });
}
