import * as z from "zod";
import type { Platform } from "../platform.ts";
import { splitText } from "../split.ts";
import { type Bot, callBot } from "./bot-api.ts";
import { ALLOWED_UPDATES as allowed_updates, TelegramUpdate } from "./updates.ts";

const POLL_S = 25;
const MAX_ANSWER_LENGTH = 200;

/** To make a preview Telegram fetches the link, which would carry whatever the agent put in it. */
const NO_PREVIEW = { link_preview_options: { is_disabled: true } };

export function telegram(bot: Bot): Platform {
  const call = async (method: string, params?: object): Promise<void> => {
    await callBot(bot, { method, params, result: z.unknown() });
  };
  return {
    name: "Telegram",
    maxLength: 4096,

    identify: () =>
      callBot(bot, {
        method: "getMe",
        result: z.object({ id: z.int().transform(String), username: z.string() }),
      }),

    subscribe(webhook) {
      if (webhook === undefined) return call("deleteWebhook");
      // With more connections, one person's messages could overtake each other.
      const { url, secret } = webhook;
      return call("setWebhook", { url, secret_token: secret, max_connections: 1, allowed_updates });
    },

    async unsubscribe(url) {
      const current = await callBot(bot, { method: "getWebhookInfo", result: z.object({ url: z.string() }) });
      if (current.url === url) await call("deleteWebhook");
    },

    fetchUpdates: (after, signal) =>
      callBot(bot, {
        method: "getUpdates",
        params: { offset: after === undefined ? undefined : after + 1, timeout: POLL_S, allowed_updates },
        result: z.array(TelegramUpdate),
        signal: AbortSignal.any([signal, AbortSignal.timeout((POLL_S + 15) * 1000)]),
      }),

    secretOf: (headers) => headers.get("x-telegram-bot-api-secret-token"),

    readUpdate: (body) => TelegramUpdate.safeParse(body).data,

    send(chat_id, text, buttons) {
      const row = buttons?.map(({ label, data }) => ({ text: label, callback_data: data }));
      return callBot(bot, {
        method: "sendMessage",
        params: { chat_id, text, ...NO_PREVIEW, reply_markup: row && { inline_keyboard: [row] } },
        result: z.object({ message_id: z.int() }).transform(({ message_id }) => String(message_id)),
      });
    },

    edit: (chat_id, messageId, text) =>
      call("editMessageText", { chat_id, message_id: Number(messageId), text, ...NO_PREVIEW }),

    answerPress: (callback_query_id, text) =>
      call("answerCallbackQuery", { callback_query_id, text: splitText(text, MAX_ANSWER_LENGTH)[0] }),

    pairingLink: (username, code) => `https://t.me/${username}?start=${code}`,
  };
}
