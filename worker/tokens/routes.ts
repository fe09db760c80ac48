import { Hono } from "hono";
import { conflict, notFound } from "../../shared/wire/errors.ts";
import {
  DEFAULT_TOKEN_SETTINGS,
  NewToken,
  type Token,
  TokenPatch,
  TokenQuery,
  type TokenStatus,
} from "../../shared/wire/tokens.ts";
import type { App, Env } from "../env.ts";
import { readBody, readQuery } from "../http/input.ts";
import { requirePolicy } from "../policies/store.ts";
import { accountOf, recordChange } from "./accounts.ts";
import { allow, allowAnyRole } from "./auth.ts";
import { createToken, FIRST_ADMIN, findToken, markRevoked, pageOfTokens, updateToken } from "./store.ts";

export const tokenRoutes = new Hono<App>()
  .get("/me", allowAnyRole, async (c) => c.json(await withBalance(c.env, c.var.caller)))

  .get("/tokens", allow("admin"), async (c) => {
    const page = await pageOfTokens(c.env, readQuery(c, TokenQuery));
    return c.json({ ...page, data: await Promise.all(page.data.map((token) => withBalance(c.env, token))) });
  })

  .post("/tokens", allow("admin"), async (c) => {
    const { role, ...given } = await readBody(c, NewToken);
    const settings = { ...DEFAULT_TOKEN_SETTINGS, ...given };
    await requirePolicy(c.env, settings.policy);
    const { token, secret } = await createToken(c.env, role, settings);
    await recordChange(c, "token.created", token.id, { role, ...settings });
    return c.json({ ...(await withBalance(c.env, token)), token: secret }, 201);
  })

  .get("/tokens/:id", allow("admin"), async (c) => c.json(await statusOf(c.env, c.req.param("id"))))

  .patch("/tokens/:id", allow("admin"), async (c) => {
    const { id } = await changeableToken(c.env, c.req.param("id"));
    const changes = await readBody(c, TokenPatch);
    if (changes.policy !== undefined) await requirePolicy(c.env, changes.policy);
    await updateToken(c.env, id, changes);
    await recordChange(c, "token.updated", id, changes);
    return c.json(await statusOf(c.env, id));
  })

  .delete("/tokens/:id", allow("admin"), async (c) => {
    const { id } = await changeableToken(c.env, c.req.param("id"));
    await accountOf(c.env, id).revoke();
    await markRevoked(c.env, id);
    await recordChange(c, "token.revoked", id);
    return c.json(await statusOf(c.env, id));
  });

async function requireToken(env: Env, id: string): Promise<Token> {
  const token = await findToken(env, id);
  if (token === undefined) throw notFound("token", id);
  return token;
}

async function changeableToken(env: Env, id: string): Promise<Token> {
  if (id !== FIRST_ADMIN.id) return requireToken(env, id);
  throw conflict(
    "The first admin token is the Worker secret GATEHOUSE_ADMIN_TOKEN. Replace the secret to change it.",
  );
}

async function statusOf(env: Env, id: string): Promise<TokenStatus> {
  return withBalance(env, await requireToken(env, id));
}

async function withBalance(env: Env, token: Token): Promise<TokenStatus> {
  return { ...token, ...(await accountOf(env, token.id).balance(token.budget_period)) };
}
