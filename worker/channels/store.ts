import { asc, eq, type SQL, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Channel, ChannelKind } from "../../shared/wire/channels.ts";
import { ApiError, notFound } from "../../shared/wire/errors.ts";
import { channels } from "../db/schema.ts";
import { openKey } from "../db/sealing.ts";
import type { Env } from "../env.ts";
import type { Platform } from "./platform.ts";
import { telegram } from "./telegram/telegram.ts";

export type ChannelRow = typeof channels.$inferSelect;

export const PLATFORMS: Record<ChannelKind, (bot: { baseUrl: string; token: string }) => Platform> = {
  telegram,
};

/** Oldest first. */
export function listChannels(env: Env, condition?: SQL): Promise<ChannelRow[]> {
  return drizzle(env.DB).select().from(channels).where(condition).orderBy(asc(sql`rowid`));
}

export async function requireChannel(env: Env, id: string): Promise<ChannelRow> {
  const [row] = await listChannels(env, eq(channels.id, id));
  if (row === undefined) throw notFound("channel", id);
  return row;
}

export async function saveChannel(env: Env, row: ChannelRow): Promise<void> {
  await drizzle(env.DB).insert(channels).values(row).onConflictDoUpdate({ target: channels.id, set: row });
}

export async function deleteChannel(env: Env, id: string): Promise<void> {
  await drizzle(env.DB).delete(channels).where(eq(channels.id, id));
}

export async function platformOf(env: Env, row: ChannelRow): Promise<Platform> {
  const token = await openKey(env, bindingOf(row), row.sealed_token);
  if (token !== undefined) return PLATFORMS[row.kind]({ baseUrl: row.base_url, token });
  throw new ApiError({
    code: "channel_error",
    message: `The token of @${row.bot} cannot be decrypted; GATEHOUSE_SECRET_KEY may have changed. Add the channel again.`,
  });
}

/** What may be shown of a channel. */
export function describeChannel({
  id,
  kind,
  webhook,
  token_id,
  bot,
  base_url,
  created_at,
}: ChannelRow): Channel {
  return { id, kind, mode: webhook ? "webhook" : "polling", token_id, bot, base_url, created_at };
}

export function bindingOf({ id, base_url }: Pick<ChannelRow, "id" | "base_url">): string {
  return `channel ${id} at ${base_url}`;
}
