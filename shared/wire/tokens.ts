import * as z from "zod";
import { Usd } from "../money.ts";
import type { Problem } from "./errors.ts";
import { AbsolutePath, Id, Name, TimeInput, Timestamp } from "./fields.ts";
import { PageQuery } from "./lists.ts";

export const Role = z.enum(["agent", "approver", "admin"]);
export type Role = z.infer<typeof Role>;

export const BudgetPeriod = z.enum(["total", "daily", "monthly"]);
export type BudgetPeriod = z.infer<typeof BudgetPeriod>;

/** What an admin can change on a token. Null means no limit. */
export const TokenSettings = z.strictObject({
  name: z.string().min(1).max(100),
  policy: Name.describe("By default, `standard`."),
  budget_usd: Usd.nullable().describe("A hard cap for each `budget_period`."),
  budget_period: BudgetPeriod.describe("By default, `total`."),
  models: z.array(Name).max(200).nullable().describe("The only models that it may call."),
  rpm: z.int().min(1).nullable().describe("Chat calls a minute."),
  expires_at: TimeInput.nullable(),
  workspace: AbsolutePath.nullable().describe("The folder that it is bound to."),
  approval_wait_s: z
    .number()
    .min(0)
    .max(3600)
    .describe("How long a chat call outside a run is held for an approver. By default, 240."),
  sandbox: z
    .literal("external")
    .nullable()
    .describe("It works on a disposable machine, so its commands count as sandboxed."),
  owner: z
    .string()
    .min(1)
    .max(100)
    .nullable()
    .describe("An approver with an owner sees, and decides for, only that owner's agents."),
  store_content: z.boolean().describe("Its prompts and replies are kept in the ledger."),
});
export type TokenSettings = z.infer<typeof TokenSettings>;

export const DEFAULT_TOKEN_SETTINGS: Omit<TokenSettings, "name"> = {
  policy: "standard",
  budget_usd: null,
  budget_period: "total",
  models: null,
  rpm: null,
  expires_at: null,
  workspace: null,
  approval_wait_s: 240,
  sandbox: null,
  owner: null,
  store_content: false,
};

export const TokenPatch = TokenSettings.partial();
export type TokenPatch = z.input<typeof TokenPatch>;

export const NewToken = TokenPatch.extend({ name: TokenSettings.shape.name, role: Role });
export type NewToken = z.input<typeof NewToken>;

export const Token = z.object({
  ...TokenSettings.shape,
  id: Id,
  role: Role,
  expires_at: Timestamp.nullable(),
  created_at: Timestamp.nullable(),
  revoked_at: Timestamp.nullable(),
});
export type Token = z.infer<typeof Token>;

/** A token with its balance. */
export const TokenStatus = Token.extend({
  spent_usd: z.number().describe("In the current budget period."),
  held_usd: z.number().describe("Set aside for calls in flight."),
  resets_at: Timestamp.nullable(),
});
export type TokenStatus = z.infer<typeof TokenStatus>;

export const TokenQuery = PageQuery.extend({
  name: TokenSettings.shape.name.optional(),
  owner: TokenSettings.shape.owner.unwrap().optional(),
});
export type TokenQuery = z.infer<typeof TokenQuery>;

/** The one answer that carries the secret. */
export const CreatedToken = TokenStatus.extend({ token: z.string() });
export type CreatedToken = z.infer<typeof CreatedToken>;

/** The shortest admin token or secret key that a gateway accepts. */
export const MIN_SECRET_LENGTH = 32;

export const REVOKED: Problem = {
  code: "invalid_token",
  message: "This token was revoked. Ask an admin for a new one.",
};

export function stateOf({ revoked_at, expires_at }: Token, now: number): "active" | "expired" | "revoked" {
  if (revoked_at !== null) return "revoked";
  return expires_at !== null && Date.parse(expires_at) <= now ? "expired" : "active";
}
