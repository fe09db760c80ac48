import type * as z from "zod";
import { hashText } from "../../shared/hash.ts";
import { randomText } from "../../shared/ids.ts";
import type { NewChannel } from "../../shared/wire/channels.ts";
import { conflict, invalidField } from "../../shared/wire/errors.ts";
import { sealKey } from "../db/sealing.ts";
import type { Env } from "../env.ts";
import { findLiveToken } from "../tokens/live.ts";
import { mailboxOf } from "./mailboxes.ts";
import {
  bindingOf,
  type ChannelRow,
  deleteChannel,
  listChannels,
  PLATFORMS,
  platformOf,
  saveChannel,
} from "./store.ts";

type Settings = z.output<typeof NewChannel> & { public_url: string };

/** A bot that is added again keeps its channel, with its people and messages, and takes the new token and mode. */
export async function addChannel(env: Env, settings: Settings): Promise<ChannelRow> {
  const { kind, token_id, base_url, bot_token, mode, public_url } = settings;
  if ((await findLiveToken(env, token_id))?.role !== "agent")
    throw invalidField(
      "token_id",
      `A channel belongs to an agent token that is in use, and ${token_id} is none.`,
    );
  const platform = PLATFORMS[kind]({ baseUrl: base_url, token: bot_token });
  const bot = await platform.identify();
  const previous = (await listChannels(env)).find(
    (row) => row.base_url === base_url && row.bot_id === bot.id,
  );
  if (previous && previous.token_id !== token_id) {
    throw conflict(
      `@${bot.username} is the channel ${previous.id} of ${previous.token_id}. Remove that, or use another bot.`,
    );
  }

  const id = previous?.id ?? `chn_${randomText(10)}`;
  const webhook =
    mode === "webhook" ? { url: `${public_url}/hooks/channels/${id}`, secret: randomText(48) } : undefined;
  const row: ChannelRow = {
    id,
    kind,
    token_id,
    base_url,
    bot: bot.username,
    bot_id: bot.id,
    sealed_token: await sealKey(env, bindingOf({ id, base_url }), bot_token),
    webhook: webhook ? { url: webhook.url, secret_hash: hashText(webhook.secret) } : null,
    created_at: previous?.created_at ?? new Date().toISOString(),
  };
  // An update that comes before the row is there is refused, and sent again.
  await platform.subscribe(webhook);
  await saveChannel(env, row);
  return row;
}

export async function removeChannel(env: Env, row: ChannelRow): Promise<void> {
  await deleteChannel(env, row.id);
  await mailboxOf(env, row.id).close();
  if (row.webhook === null) return;
  try {
    await (await platformOf(env, row)).unsubscribe(row.webhook.url);
  } catch (error) {
    // A channel whose token no longer works must still be removable. Its webhook answers 404 from now on.
    console.error(`The webhook of ${row.id} is still set.`, error);
  }
}
