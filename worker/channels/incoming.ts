import { utf8ToBytes } from "@noble/hashes/utils.js";
import type { Context } from "hono";
import { hashText } from "../../shared/hash.ts";
import { ApiError, notFound } from "../../shared/wire/errors.ts";
import type { App } from "../env.ts";
import { readJson } from "../http/input.ts";
import { mailboxOf } from "./mailboxes.ts";
import { platformOf, requireChannel } from "./store.ts";

/** Where the platform posts a channel's updates. It answers 200 only once the update is stored. */
export async function receiveUpdate(c: Context<App, "/hooks/channels/:id">): Promise<Response> {
  const channel = await requireChannel(c.env, c.req.param("id"));
  const platform = await platformOf(c.env, channel);
  const claimed = hashText(platform.secretOf(c.req.raw.headers) ?? "");
  const { webhook } = channel;
  if (!webhook || !crypto.subtle.timingSafeEqual(utf8ToBytes(claimed), utf8ToBytes(webhook.secret_hash)))
    throw notFound("channel", channel.id);

  const update = platform.readUpdate((await readJson(c.req.raw)).value);
  if (update === undefined)
    throw new ApiError({
      code: "invalid_request",
      message: `The body is not an update from ${platform.name}.`,
    });
  await mailboxOf(c.env, channel.id).receive([update]);
  return c.json({});
}
