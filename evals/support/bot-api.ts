import { EventEmitter, once } from "node:events";
import { randomText } from "../../shared/ids.ts";
import { startService } from "./service.ts";

const TOO_OLD = "query is too old and response timeout expired or query ID is invalid";

/** The ways in which a call can be made to fail. A number is a 429 with that `retry_after`. */
const FAULTS = {
  down: (response) => response.writeHead(502).end("<html>Bad Gateway</html>"),
  hang_up: (response) => response.destroy(),
  blocked: (response) => refuse(response, new Refusal(403, "Forbidden: bot was blocked by the user")),
  too_old: (response) => refuse(response, new Refusal(400, `Bad Request: ${TOO_OLD}`)),
  echo: (response, { url }) => refuse(response, new Refusal(500, `Internal Server Error at ${url}`)),
};

class Refusal extends Error {
  constructor(code, description, parameters) {
    super(description);
    this.answer = { ok: false, error_code: code, description, parameters };
  }
}

/**
 * Stands in for Telegram's Bot API during one test, with one bot. It keeps to the documented limits, and to the
 * errors of Telegram's own Bot API server. As that does when run locally, it takes a webhook over plain HTTP.
 */
export async function startBotApi() {
  const changes = new EventEmitter().setMaxListeners(0);
  const me = { id: 7_000_000_001, is_bot: true, first_name: "Stand-in", username: "stand_in_bot" };
  const faults = [];
  const knownChats = new Set();
  const openPresses = new Set();
  const pausedUntil = new Map();
  let allowed = [];
  let lastUpdateId = 500;
  let lastMessageId = 0;
  let endPoll = () => undefined;

  const bot = {
    me,
    url: "",
    token: `${me.id}:${randomText(35)}`,
    webhook: undefined,
    /** Updates that the bot has not confirmed. */
    unconfirmed: [],
    /** What the bot sent, as it now stands. */
    messages: [],
    pressAnswers: [],
    calls: [],
    /** Calls that came before their `retry_after` was over. */
    tooEarly: [],

    /** The next calls of a method fail, one in each of these ways. Null lets one through. */
    fail: (method, ...ways) => faults.push(...ways.map((way) => ({ method, way }))),

    /** Resolves with what `find` gives, once it gives something. */
    async until(find) {
      for (let found = find(); ; found = find()) {
        if (found) return found;
        await once(changes, "change");
      }
    },

    nextMessageId: () => ++lastMessageId,

    /** Something that a person did. With a webhook it is posted, and stays unconfirmed unless that answers 2xx. */
    async push(content) {
      const [[type, { id, chat }]] = Object.entries(content);
      const update = { update_id: ++lastUpdateId, ...content };
      if (type === "callback_query") openPresses.add(id);
      else knownChats.add(chat.id);
      if (allowed.length === 0 || allowed.includes(type)) bot.unconfirmed.push(update);
      changes.emit("change");
      for (const waiting of bot.webhook ? [...bot.unconfirmed] : []) await bot.post(waiting);
      return update;
    },

    async post(update, secret = bot.webhook.secret_token) {
      const headers = { "content-type": "application/json", "x-telegram-bot-api-secret-token": secret };
      const response = await fetch(bot.webhook.url, {
        method: "POST",
        headers,
        body: JSON.stringify(update),
      });
      await response.text();
      if (response.ok) bot.unconfirmed = bot.unconfirmed.filter((other) => other !== update);
      return response.status;
    },
  };

  const methods = {
    getMe: () => me,
    getWebhookInfo: () => ({ url: bot.webhook?.url ?? "", pending_update_count: bot.unconfirmed.length }),

    setWebhook(webhook) {
      check(
        /^[\w-]{1,256}$/.test(webhook.secret_token ?? "none"),
        "secret token contains unallowed characters",
      );
      endPoll(new Refusal(409, "Conflict: terminated by setWebhook request"));
      allowed = webhook.allowed_updates ?? allowed;
      bot.webhook = webhook;
      return true;
    },

    deleteWebhook() {
      bot.webhook = undefined;
      return true;
    },

    async getUpdates({ offset = 0, limit = 100, timeout = 0, allowed_updates = allowed }) {
      if (bot.webhook)
        throw new Refusal(409, "Conflict: can't use getUpdates method while webhook is active");
      endPoll(new Refusal(409, "Conflict: terminated by other getUpdates request"));
      allowed = allowed_updates;
      bot.unconfirmed = bot.unconfirmed.filter(({ update_id }) => update_id >= offset);
      changes.emit("change");
      await new Promise((resolve, reject) => {
        endPoll = reject;
        setTimeout(resolve, timeout * 1000).unref();
        bot.until(() => bot.unconfirmed.length > 0).then(resolve);
      });
      return bot.unconfirmed.slice(0, limit);
    },

    sendMessage(params) {
      const chat_id = Number(params.chat_id);
      check(knownChats.has(chat_id), "chat not found");
      const message = {
        message_id: ++lastMessageId,
        chat: { id: chat_id, type: "private" },
        ...contentOf(params),
      };
      bot.messages.push(message);
      return message;
    },

    editMessageText({ chat_id, message_id, ...params }) {
      const message = bot.messages.find(
        (sent) => sent.chat.id === Number(chat_id) && sent.message_id === message_id,
      );
      check(message, "message to edit not found");
      const edited = { ...message, ...contentOf(params) };
      check(JSON.stringify(edited) !== JSON.stringify(message), "message is not modified");
      return Object.assign(message, edited);
    },

    answerCallbackQuery({ callback_query_id: id, text = "" }) {
      check(openPresses.delete(id), TOO_OLD);
      check(text.length <= 200, "MESSAGE_TOO_LONG");
      bot.pressAnswers.push({ id, text });
      return true;
    },
  };

  async function answer(request, response) {
    const [, token, method] = /^\/bot([^/]+)\/(\w+)$/.exec(request.url) ?? [];
    if (token !== bot.token) throw new Refusal(401, "Unauthorized");
    if (!Object.hasOwn(methods, method)) throw new Refusal(404, "Not Found");
    const params = request.headers["content-type"] === "application/json" ? JSON.parse(request.body) : {};
    bot.calls.push({ method, ...params });

    const lane = String(params.chat_id ?? method);
    const leftS = Math.ceil(((pausedUntil.get(lane) ?? 0) - Date.now()) / 1000);
    if (leftS > 0) bot.tooEarly.push(method);
    const index = faults.findIndex((fault) => fault.method === method);
    const way = leftS > 0 ? leftS : index >= 0 && faults.splice(index, 1)[0].way;
    if (typeof way === "number") {
      pausedUntil.set(lane, Date.now() + way * 1000);
      throw new Refusal(429, `Too Many Requests: retry after ${way}`, { retry_after: way });
    }
    if (way) return FAULTS[way](response, request);
    response.end(JSON.stringify({ ok: true, result: await methods[method](params) }));
  }

  const service = await startService(async (request, response) => {
    await answer(request, response).catch((error) => refuse(response, error));
    changes.emit("change");
  });
  bot.url = service.url;
  return bot;
}

function contentOf({ text, parse_mode, link_preview_options, reply_markup }) {
  check(parse_mode === undefined, "the stand-in reads no markup");
  check(text.isWellFormed(), "text must be encoded in UTF-8");
  check(text.trim() !== "", "message text is empty");
  check(text.length <= 4096, "message is too long");
  for (const { callback_data = "" } of reply_markup?.inline_keyboard.flat() ?? [])
    check(callback_data !== "" && Buffer.byteLength(callback_data) <= 64, "BUTTON_DATA_INVALID");
  return { text: text.trim(), link_preview_options, reply_markup };
}

function check(holds, description) {
  if (!holds) throw new Refusal(400, `Bad Request: ${description}`);
}

function refuse(response, error) {
  if (!(error instanceof Refusal)) throw error;
  response.writeHead(error.answer.error_code).end(JSON.stringify(error.answer));
}
