import { drizzle } from "drizzle-orm/d1";
import type { Resealing } from "../../shared/wire/operations.ts";
import { bindingOf as channelBinding, listChannels } from "../channels/store.ts";
import { providers } from "../db/schema.ts";
import { openKey, sealKey } from "../db/sealing.ts";
import { bindingOf as capabilityBinding, listRows } from "../directory/store.ts";
import type { Env } from "../env.ts";
import { bindingOf as providerBinding } from "../providers/store.ts";
import { listWebhooks, bindingOf as webhookBinding } from "../webhooks/store.ts";

/** So many of the longest keys, before and after, stay under D1's limit of 2 MB for one value. */
const BATCH_ROWS = 50;

/** Seals every stored secret anew, under the key that new ones get. It can be repeated, or stopped at any point. */
export async function resealAll(env: Env): Promise<Pick<Resealing, "resealed" | "unreadable">> {
  const unreadable: string[] = [];
  let resealed = 0;
  for (const { table, column, secrets } of await storedSecrets(env)) {
    const changes: { before: string; after: string }[] = [];
    for (const { binding, sealed } of secrets) {
      if (sealed === null) continue;
      const secret = await openKey(env, binding, sealed);
      if (secret === undefined) unreadable.push(binding);
      else changes.push({ before: sealed, after: await sealKey(env, binding, secret) });
    }
    // A row is found by its old text, so a secret that an admin has replaced meanwhile stays replaced.
    const update = env.DB.prepare(
      `UPDATE ${table} SET ${column} = change.value ->> 'after' FROM json_each(?) AS change WHERE ${column} = change.value ->> 'before'`,
    );
    while (changes.length > 0)
      resealed += (await update.bind(JSON.stringify(changes.splice(0, BATCH_ROWS))).run()).meta.changes;
  }
  return { resealed, unreadable };
}

async function storedSecrets(
  env: Env,
): Promise<{ table: string; column: string; secrets: { binding: string; sealed: string | null }[] }[]> {
  const providerRows = await drizzle(env.DB).select().from(providers);
  return [
    {
      table: "providers",
      column: "sealed_key",
      secrets: providerRows.map((row) => ({ binding: providerBinding(row), sealed: row.sealed_key })),
    },
    {
      table: "capabilities",
      column: "sealed_secret",
      secrets: (await listRows(env)).map((row) => ({
        binding: capabilityBinding(row),
        sealed: row.sealed_secret,
      })),
    },
    {
      table: "channels",
      column: "sealed_token",
      secrets: (await listChannels(env)).map((row) => ({
        binding: channelBinding(row),
        sealed: row.sealed_token,
      })),
    },
    {
      table: "webhooks",
      column: "sealed_target",
      secrets: (await listWebhooks(env)).map((row) => ({
        binding: webhookBinding(row),
        sealed: row.sealed_target,
      })),
    },
  ];
}
