import { eq } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type * as z from "zod";
import { ApiError } from "../../shared/wire/errors.ts";
import type { Offer } from "../../shared/wire/models.ts";
import type { NewProvider, Provider } from "../../shared/wire/providers.ts";
import { providers } from "../db/schema.ts";
import { openKey, sealKey } from "../db/sealing.ts";
import type { Env } from "../env.ts";
import type { ProviderRow } from "../models/assemble.ts";
import { forgetRegistry } from "../models/registry.ts";

/** Lives as long as the cached row does, which spares each call the decryption. */
const openedKeys = new WeakMap<ProviderRow, string>();

/** Replaces any provider with that id. What it had listed is kept only while it is the same server. */
export async function saveProvider(env: Env, input: z.output<typeof NewProvider>): Promise<ProviderRow> {
  const { id, api_key, ...settings } = input;
  const db = drizzle(env.DB);
  const previous = await db.select().from(providers).where(eq(providers.id, id)).get();
  const sameServer = previous?.settings.base_url === settings.base_url;
  const row: ProviderRow = {
    id,
    settings,
    sealed_key: api_key ? await sealKey(env, bindingOf({ id, settings }), api_key) : null,
    offers: sameServer ? previous.offers : null,
    synced_at: sameServer ? previous.synced_at : null,
    created_at: previous?.created_at ?? new Date().toISOString(),
  };
  await db.insert(providers).values(row).onConflictDoUpdate({ target: providers.id, set: row });
  forgetRegistry();
  return row;
}

export async function saveOffers(env: Env, id: string, offers: Offer[]): Promise<void> {
  await drizzle(env.DB)
    .update(providers)
    .set({ offers, synced_at: new Date().toISOString() })
    .where(eq(providers.id, id));
  forgetRegistry();
}

export async function deleteProvider(env: Env, id: string): Promise<void> {
  await drizzle(env.DB).delete(providers).where(eq(providers.id, id));
  forgetRegistry();
}

export async function keyOf(env: Env, row: ProviderRow): Promise<string | undefined> {
  if (row.sealed_key === null) return undefined;
  const key = openedKeys.get(row) ?? (await openKey(env, bindingOf(row), row.sealed_key));
  if (key === undefined) {
    throw new ApiError({
      code: "provider_error",
      message: `The key of ${bindingOf(row)} cannot be decrypted; GATEHOUSE_SECRET_KEY may have changed. Add the provider again.`,
    });
  }
  openedKeys.set(row, key);
  return key;
}

/** What may be shown of a provider: everything but its key. */
export function describeProvider({ id, settings, sealed_key, synced_at }: ProviderRow): Provider {
  return { id, ...settings, has_key: sealed_key !== null, synced_at };
}

export function bindingOf({ id, settings }: Pick<ProviderRow, "id" | "settings">): string {
  return `${id} at ${settings.base_url}`;
}
