import * as z from "zod";
import { Approval } from "./approvals.ts";
import { HttpUrl, Id, Timestamp } from "./fields.ts";
import { Run } from "./runs.ts";
import { BudgetPeriod } from "./tokens.ts";

export const NoticeType = z.enum([
  "approval.pending",
  "approval.decided",
  "approval.expired",
  "run.finished",
  "budget.low",
  "budget.exhausted",
]);

const BudgetStanding = z.object({
  token_id: Id,
  budget_usd: z.number(),
  budget_period: BudgetPeriod,
  spent_usd: z.number(),
  resets_at: Timestamp.nullable(),
});
export type BudgetStanding = z.infer<typeof BudgetStanding>;

const News = z.union([
  z.object({
    type: NoticeType.extract(["approval.pending", "approval.decided", "approval.expired"]),
    data: Approval.omit({ would_grant: true }),
  }),
  z.object({ type: z.literal("run.finished"), data: Run.extend({ reason: z.string().nullable() }) }),
  z.object({ type: z.literal("budget.low"), data: BudgetStanding.extend({ threshold_percent: z.int() }) }),
  z.object({ type: z.literal("budget.exhausted"), data: BudgetStanding }),
]);
export type News = z.infer<typeof News>;

/** What an Account tells channels and webhooks. It is the body of a webhook's request. */
export const Notice = z.object({ id: Id, timestamp: Timestamp }).and(News);
export type Notice = z.infer<typeof Notice>;

export const NewWebhook = z.strictObject({
  url: HttpUrl.max(2000)
    .refine((url) => !new URL(url).username && !new URL(url).password, "expected no user or password in it")
    .describe("It may hold a secret, so only its origin is ever shown."),
  events: z.array(NoticeType).min(1).max(20).default(NoticeType.options),
  token_id: Id.nullable().default(null).describe("Only this token's events. By default, every token's."),
});
export type NewWebhook = z.input<typeof NewWebhook>;

export const Webhook = z.object({
  id: Id,
  origin: z.string(),
  events: z.array(NoticeType),
  token_id: Id.nullable(),
  created_at: Timestamp,
});
export type Webhook = z.infer<typeof Webhook>;

/** The one answer that carries the secret. */
export const CreatedWebhook = Webhook.extend({ secret: z.string() });

export const WebhookStatus = Webhook.extend({
  waiting: z.int().describe("Events that are still to be delivered."),
  given_up: z.int().describe("Events that failed on every try."),
  last_delivered_at: Timestamp.nullable(),
  last_error: z.string().nullable().describe("Why the latest try failed, if it did."),
});
export type WebhookStatus = z.infer<typeof WebhookStatus>;
