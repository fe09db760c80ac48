import { onTestFinished } from "vitest";
import { randomText } from "../../shared/ids.ts";
import { startBotApi } from "./bot-api.ts";

/** A channel of an agent token, on a stand-in for Telegram, for one test. It polls, unless `settings` say otherwise. */
export async function startTelegram(gateway, tokenId, settings = {}) {
  const bot = await startBotApi();
  const channel = await gateway.admin.ok("POST /v1/channels", {
    token_id: tokenId,
    bot_token: bot.token,
    base_url: bot.url,
    ...settings,
  });
  const path = `/v1/channels/${channel.id}`;
  // Otherwise it would go on calling a port that is no longer the stand-in's.
  onTestFinished(() => gateway.admin.send(`DELETE ${path}`));
  let lastUserId = 1000;

  const telegram = {
    bot,
    channel,
    path,

    stranger: (name = "Stranger") => personOn(bot, { id: ++lastUserId, is_bot: false, first_name: name }),

    /** A new person, paired as a "member" or an "approver". Their welcome is not among what they have `received`. */
    async pair(role = "member", { name = role, ...terms } = {}) {
      const person = telegram.stranger(name);
      const { code } = await gateway.admin.ok(`POST ${path}/pairings`, { role, ...terms });
      await person.say(`/start ${code}`);
      person.skip(await person.waitFor("You are paired"));
      return person;
    },

    /** The next sends fail, one in each way: "down", "hang_up", "blocked", or a `retry_after`. Null lets one through. */
    failSends: (...ways) => bot.fail("sendMessage", ...ways),
  };
  return telegram;
}

/** Someone in their private chat with the bot. */
export function personOn(bot, from) {
  const chat = { ...from, is_bot: undefined, type: "private" };
  const skipped = new Set();
  const person = {
    chatId: String(from.id),

    /** The bot's messages to them, oldest first, as they now stand. */
    received: () => bot.messages.filter((message) => message.chat.id === from.id && !skipped.has(message)),
    texts: () => person.received().map(({ text }) => text),
    skip: (message) => skipped.add(message),

    /** The first message that has, or comes to have, this text or pattern in it. */
    waitFor: (wanted) =>
      bot.until(() => person.received().find(({ text }) => wanted.test?.(text) ?? text.includes(wanted))),

    /** The first message that has buttons. */
    waitForButtons: () => bot.until(() => person.received().find(({ reply_markup }) => reply_markup)),

    say: (text, fields) => person.send({ text, ...fields }),

    send(fields, type = "message") {
      const date = Math.floor(Date.now() / 1000);
      return bot.push({ [type]: { message_id: bot.nextMessageId(), from, chat, date, ...fields } });
    },

    /** Presses a button by its label. `answer()` waits for what the bot says to that. */
    async press(label, message) {
      const { reply_markup, message_id, chat } = message ?? (await person.waitForButtons());
      const { callback_data: data } = reply_markup.inline_keyboard.flat().find(({ text }) => text === label);
      const id = randomText(12);
      await bot.push({
        callback_query: { id, from, chat_instance: "1", message: { message_id, chat }, data },
      });
      return {
        answer: async () => (await bot.until(() => bot.pressAnswers.find((one) => one.id === id))).text,
      };
    },
  };
  return person;
}
