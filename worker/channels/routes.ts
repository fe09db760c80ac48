import { type Context, Hono } from "hono";
import {
  type CreatedPairing,
  MAX_CHANNEL_WAIT_S,
  MessageQuery,
  NewChannel,
  NewPairing,
  NewReply,
  WaitQuery,
} from "../../shared/wire/channels.ts";
import { invalidField, notFound } from "../../shared/wire/errors.ts";
import { PageQuery } from "../../shared/wire/lists.ts";
import { channels } from "../db/schema.ts";
import type { App, Env } from "../env.ts";
import { readBody, readQuery } from "../http/input.ts";
import { pageOfList } from "../http/paging.ts";
import { unwrap } from "../objects/answer.ts";
import { recordChange } from "../tokens/accounts.ts";
import { allow, allowAnyRole } from "../tokens/auth.ts";
import { findLiveToken } from "../tokens/live.ts";
import { canSee, visibleTo } from "../tokens/visibility.ts";
import { mailboxOf } from "./mailboxes.ts";
import { addChannel, removeChannel } from "./set-up.ts";
import { type ChannelRow, describeChannel, listChannels, platformOf, requireChannel } from "./store.ts";

export const channelRoutes = new Hono<App>()
  .get("/channels", allowAnyRole, async (c) => {
    const rows = await listChannels(c.env, visibleTo(c.var.caller, channels.token_id));
    return c.json(pageOfList(rows.map(describeChannel), readQuery(c, PageQuery), ({ id }) => id));
  })

  .post("/channels", allow("admin"), async (c) => {
    const { public_url = new URL(c.req.url).origin, ...settings } = await readBody(c, NewChannel);
    const channel = describeChannel(await addChannel(c.env, { ...settings, public_url }));
    await recordChange(c, "channel.saved", channel.id, channel);
    return c.json(channel, 201);
  })

  .delete("/channels/:id", allow("admin"), async (c) => {
    const channel = await channelOf(c);
    await removeChannel(c.env, channel);
    await recordChange(c, "channel.deleted", channel.id);
    return c.json({ id: channel.id, deleted: true });
  })

  .post("/channels/:id/pairings", allow("admin"), async (c) => {
    const channel = await channelOf(c);
    const { role, approver_id = null, expires_in_s } = await readBody(c, NewPairing);
    if (approver_id !== null) await requireApprover(c.env, approver_id, channel);
    const platform = await platformOf(c.env, channel);
    const terms = { role, approver_id, paired_by: c.var.caller.id };
    const pairing = await mailboxOf(c.env, channel.id).openPairing(terms, expires_in_s * 1000);
    await recordChange(c, "channel.pairing_opened", channel.id, { role, approver_id });
    return c.json(
      { ...pairing, link: platform.pairingLink(channel.bot, pairing.code) } satisfies CreatedPairing,
      201,
    );
  })

  .get("/channels/:id/pairings/:pairing", allow("admin"), async (c) => {
    const mailbox = mailboxOf(c.env, (await channelOf(c)).id);
    return c.json(unwrap(await mailbox.pairing(c.req.param("pairing"), waitMsOf(readQuery(c, WaitQuery)))));
  })

  .get("/channels/:id/people", allow("admin"), async (c) => {
    const people = await mailboxOf(c.env, (await channelOf(c)).id).people();
    return c.json(pageOfList(people, readQuery(c, PageQuery), ({ chat_id }) => chat_id));
  })

  .delete("/channels/:id/people/:chat", allow("admin"), async (c) => {
    const { id } = await channelOf(c);
    const person = await mailboxOf(c.env, id).unpair(c.req.param("chat"));
    if (person === undefined) throw notFound("paired chat", c.req.param("chat"));
    await recordChange(c, "channel.unpaired", id, { ...person });
    return c.json({ id: person.chat_id, deleted: true });
  })

  .get("/channels/:id/messages", allow("agent"), async (c) => {
    const mailbox = mailboxOf(c.env, (await channelOf(c)).id);
    const query = readQuery(c, MessageQuery);
    return c.json({ data: unwrap(await mailbox.messages(query.after, waitMsOf(query))), next_cursor: null });
  })

  .delete("/channels/:id/messages/:seq", allow("agent"), async (c) => {
    const mailbox = mailboxOf(c.env, (await channelOf(c)).id);
    const seq = c.req.param("seq");
    if (!/^\d{1,15}$/.test(seq)) throw notFound("message", seq);
    await mailbox.acknowledge(Number(seq));
    return c.json({ id: seq, deleted: true });
  })

  .post("/channels/:id/replies", allow("agent"), async (c) => {
    const mailbox = mailboxOf(c.env, (await channelOf(c)).id);
    return c.json(unwrap(await mailbox.reply(await readBody(c, NewReply))));
  });

/** Another agent's channel looks as if it did not exist. */
async function channelOf(c: Context<App, "/channels/:id">): Promise<ChannelRow> {
  const channel = await requireChannel(c.env, c.req.param("id"));
  if (await canSee(c.env, c.var.caller, channel.token_id)) return channel;
  throw notFound("channel", channel.id);
}

async function requireApprover(env: Env, id: string, { token_id }: ChannelRow): Promise<void> {
  const token = await findLiveToken(env, id);
  if (token && token.role !== "agent" && (await canSee(env, token, token_id))) return;
  throw invalidField(
    "approver_id",
    `${id} is not an approver or admin token that may decide for ${token_id}.`,
  );
}

function waitMsOf({ wait }: { wait: number }): number {
  return Math.min(wait, MAX_CHANNEL_WAIT_S) * 1000;
}
