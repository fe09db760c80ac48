import { eq, isNull, or } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Notice } from "../../shared/wire/webhooks.ts";
import { channels, webhooks } from "../db/schema.ts";

/** Durable Objects that store what they are told, and do the slow sending in their own time. */
interface Listeners {
  getByName(id: string): { notify(notices: Notice[]): Promise<void> };
}

export interface Audience {
  DB: D1Database;
  MAILBOXES: Listeners;
  DISPATCHERS: Listeners;
}

/** Hands one token's notices to its channels, and to the webhooks that want them. */
export async function tellAudience(env: Audience, tokenId: string, notices: Notice[]): Promise<void> {
  const db = drizzle(env.DB);
  const [ownChannels, hooks] = await db.batch([
    db.select({ id: channels.id }).from(channels).where(eq(channels.token_id, tokenId)),
    db
      .select()
      .from(webhooks)
      .where(or(isNull(webhooks.token_id), eq(webhooks.token_id, tokenId))),
  ]);
  await Promise.all([
    ...ownChannels.map(({ id }) => env.MAILBOXES.getByName(id).notify(notices)),
    ...hooks.flatMap(({ id, events }) => {
      const wanted = notices.filter(({ type }) => events.includes(type));
      return wanted.length === 0 ? [] : env.DISPATCHERS.getByName(id).notify(wanted);
    }),
  ]);
}
