import { eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Context } from "hono";
import { ownerOf } from "../../shared/ids.ts";
import { notFound } from "../../shared/wire/errors.ts";
import type { Token } from "../../shared/wire/tokens.ts";
import { tokens } from "../db/schema.ts";
import type { App, Env } from "../env.ts";
import { accountOf } from "./accounts.ts";
import { findToken } from "./store.ts";
import type { AccountStub } from "./stub.ts";

const NOUNS = { run: "run", act: "action", apr: "approval", grt: "grant" } as const;

/** An agent sees itself; an approver with an owner, that owner's tokens; everyone else, all. */
export async function canSee(env: Env, caller: Token, tokenId: string): Promise<boolean> {
  if (tokenId === caller.id) return true;
  if (caller.role === "agent") return false;
  const token = await findToken(env, tokenId);
  return token !== undefined && (!isBoundToOwner(caller) || token.owner === caller.owner);
}

/** The same rule, as a condition on a column of token ids. */
export function visibleTo(caller: Token, tokenId: SQLWrapper): SQL | undefined {
  if (caller.role === "agent") return eq(tokenId, caller.id);
  if (!isBoundToOwner(caller)) return undefined;
  return sql`${tokenId} IN (SELECT ${tokens.id} FROM ${tokens} WHERE json_extract(${tokens.settings}, '$.owner') = ${caller.owner})`;
}

/** The Account that an id names. What the caller may not see looks as if it did not exist. */
export async function accountOwning(
  c: Context<App>,
  kind: keyof typeof NOUNS,
  id: string,
): Promise<AccountStub> {
  const tokenId = ownerOf(kind, id);
  if (tokenId === undefined || !(await canSee(c.env, c.var.caller, tokenId))) throw notFound(NOUNS[kind], id);
  return accountOf(c.env, tokenId);
}

function isBoundToOwner(caller: Token): boolean {
  return caller.role === "approver" && caller.owner !== null;
}
