import { asc, eq, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import * as z from "zod";
import { randomText } from "../../shared/ids.ts";
import type { NewWebhook, Webhook } from "../../shared/wire/webhooks.ts";
import { webhooks } from "../db/schema.ts";
import { openKey, sealKey } from "../db/sealing.ts";
import type { Env } from "../env.ts";
import { newSigningSecret } from "./signature.ts";

export type WebhookRow = typeof webhooks.$inferSelect;

/** Sealed together, since many services make the URL itself the password. */
const Target = z.object({ url: z.string(), secret: z.string() });
export type Target = z.infer<typeof Target>;

export async function createWebhook(
  env: Env,
  { url, ...settings }: z.output<typeof NewWebhook>,
): Promise<{ webhook: Webhook; secret: string }> {
  const webhook = {
    id: `whk_${randomText(10)}`,
    origin: new URL(url).origin,
    ...settings,
    created_at: new Date().toISOString(),
  };
  const secret = newSigningSecret();
  const sealed_target = await sealKey(env, bindingOf(webhook), JSON.stringify({ url, secret }));
  await drizzle(env.DB)
    .insert(webhooks)
    .values({ ...webhook, sealed_target });
  return { webhook, secret };
}

/** Oldest first. */
export function listWebhooks(env: Env): Promise<WebhookRow[]> {
  return drizzle(env.DB).select().from(webhooks).orderBy(asc(sql`rowid`));
}

export function findWebhook(env: Env, id: string): Promise<WebhookRow | undefined> {
  return drizzle(env.DB).select().from(webhooks).where(eq(webhooks.id, id)).get();
}

export async function deleteWebhook(env: Env, id: string): Promise<void> {
  await drizzle(env.DB).delete(webhooks).where(eq(webhooks.id, id));
}

export async function targetOf(env: Env, row: WebhookRow): Promise<Target | undefined> {
  const opened = await openKey(env, bindingOf(row), row.sealed_target);
  return opened === undefined ? undefined : Target.parse(JSON.parse(opened));
}

export function bindingOf({ id, origin }: Pick<Webhook, "id" | "origin">): string {
  return `webhook ${id} at ${origin}`;
}
