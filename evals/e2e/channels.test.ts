import { describe, expect, test } from "vitest";
import { startBotApi } from "../support/bot-api.ts";
import { useGateway } from "../support/gateway.ts";
import { startTelegram } from "../support/telegram.ts";

const gateway = useGateway();

async function setUp(settings) {
  const agent = await gateway.token();
  const telegram = await startTelegram(gateway, agent.id, settings);
  const { path } = telegram;
  const read = async (after = 0) => (await agent.ok(`GET ${path}/messages?after=${after}&wait=20`)).data;
  return {
    ...telegram,
    agent,
    read,
    reply: (person, text, key = "k") =>
      agent.send(`POST ${path}/replies`, { chat_id: person.chatId, key, text }),
    /** Every text that waits. Updates are taken in order, so whatever came before this last word has been seen. */
    async textsUpTo(person) {
      await person.say("last");
      const messages = [];
      while (messages.at(-1)?.text !== "last") messages.push(...(await read(messages.at(-1)?.seq)));
      return messages.slice(0, -1).map(({ text }) => text);
    },
  };
}

describe.each(["polling", "webhook"])("by %s", (mode) => {
  test("a paired person's messages wait, in order, until each is acknowledged", async () => {
    const { agent, path, pair, read } = await setUp({ mode });
    const person = await pair("member", { name: "First" });
    const waiting = read();
    await person.say("fix the build");
    const [first] = await waiting;
    await person.say("/stop@stand_in_bot now");
    const [second] = await read(first.seq);

    expect(first).toMatchObject({ chat_id: person.chatId, from: "First", text: "fix the build" });
    expect(second.text).toBe("/stop now");
    expect(await read()).toEqual([first, second]);
    await agent.ok(`DELETE ${path}/messages/${first.seq}`);
    await agent.ok(`DELETE ${path}/messages/${first.seq}`);
    expect(await read()).toEqual([second]);
  });

  test("strangers and groups get no answer, and a paired person is told what is not read", async () => {
    const { bot, pair, stranger, textsUpTo } = await setUp({ mode });
    const person = await pair();
    await stranger().say("hello");
    await stranger().say("/start 0123456789abcdefghjk");
    await stranger().send({ photo: [] });
    await person.say("in a group", { chat: { id: -5, type: "group" } });
    await person.send({ voice: { duration: 3 } });
    await person.say("their words", { forward_origin: { type: "hidden_user" } });
    await person.send({ text: "changed" }, "edited_message");

    expect(await textsUpTo(person)).toEqual([]);
    await person.waitFor("An edit");
    expect(bot.messages.map(({ text }) => text.slice(0, 14))).toEqual([
      "You are paired",
      "Only text is r",
      "A forwarded me",
      "An edit is not",
    ]);
  });
});

test("a backlog longer than Telegram's page of 100 updates is read to its end", async () => {
  const { pair, stranger, textsUpTo } = await setUp();
  const [person, other] = [await pair(), stranger()];
  const texts = Array.from({ length: 110 }, (_, place) => `task ${place}`);
  await Promise.all([other, person].flatMap((sender) => texts.map((text) => sender.say(text))));

  expect(await textsUpTo(person)).toEqual(texts);
});

test("a code pairs one person, once, in private, and before it expires", async () => {
  const { path, stranger, textsUpTo } = await setUp();
  const { admin } = gateway;
  const [first, second, late] = [stranger("First"), stranger(), stranger()];
  const expired = await admin.ok(`POST ${path}/pairings`, { expires_in_s: 0.001 });
  const { id, code, link } = await admin.ok(`POST ${path}/pairings`, {});
  await late.say(expired.code);
  await late.say(code, { chat: { id: -5, type: "group" } });
  await first.say(` ${code.toUpperCase()} `);
  await second.say(`/start ${code}`);
  await first.say(code);

  const { person } = await admin.ok(`GET ${path}/pairings/${id}?wait=20`);
  expect(await textsUpTo(first)).toEqual([]);
  await first.waitFor("has been used");
  expect(person).toMatchObject({ chat_id: first.chatId, name: "First", role: "member" });
  expect((await admin.ok(`GET ${path}/people`)).data).toEqual([person]);
  expect(link).toBe(`https://t.me/stand_in_bot?start=${code}`);
  const ledger = await admin.ledger({ kind: "admin" });
  expect(ledger.at(-1)).toMatchObject({ change: "channel.paired", details: person });
  expect(JSON.stringify(ledger)).not.toContain(code);
});

test("a code that is pasted with its link pairs, and does not reach the agent", async () => {
  const { path, pair, textsUpTo } = await setUp();
  const person = await pair();
  const { link } = await gateway.admin.ok(`POST ${path}/pairings`, { role: "approver" });
  await person.say(`Open ${link}`);
  await person.say("Explain internationalization");

  expect(await textsUpTo(person)).toEqual(["Explain internationalization"]);
  await person.waitFor("You are paired as an approver");
});

test("a webhook needs its secret, takes a repeat once, and is unset with its channel", async () => {
  const { bot, path, pair, textsUpTo } = await setUp({ mode: "webhook" });
  const person = await pair();
  const update = await person.say("once");

  expect(await bot.post(update)).toBe(200);
  expect(await bot.post({ ...update, update_id: 9000 }, "wrong")).toBe(404);
  expect(await bot.post({ ...update, update_id: 9001 }, "")).toBe(404);
  expect(await bot.post({ update_id: 9002, message: "odd" })).toBe(200);
  expect(await bot.post({})).toBe(400);
  expect(await textsUpTo(person)).toEqual(["once"]);
  expect(bot.calls.map(({ method }) => method)).not.toContain("getUpdates");
  await gateway.admin.ok(`DELETE ${path}`);
  expect(bot.webhook).toBeUndefined();
});

test("a crash loses no message and repeats none, whether it was confirmed, only stored, or not yet fetched", async () => {
  const { bot, pair, read, textsUpTo } = await setUp();
  const person = await pair();
  await person.say("confirmed");
  const [{ seq }] = await read();
  const waiting = read(seq);
  await bot.until(() => bot.unconfirmed.length === 0);
  const stored = await person.say("stored");
  await waiting;
  await gateway.crash();
  bot.unconfirmed = [stored];
  await person.say("not fetched");

  expect(await textsUpTo(person)).toEqual(["confirmed", "stored", "not fetched"]);
});

test("what someone wrote before they paired stays ignored when it comes again", async () => {
  const { bot, path, stranger, textsUpTo } = await setUp({ mode: "webhook" });
  const person = stranger();
  const early = await person.say("too early");
  await person.say((await gateway.admin.ok(`POST ${path}/pairings`, {})).code);
  await bot.post(early);

  expect(await textsUpTo(person)).toEqual([]);
});

describe("a reply", () => {
  const long = ["a", "b", "c"].map((letter) => letter.repeat(3000));

  test("is plain text with no previews, split without breaking a character", async () => {
    const { pair, reply } = await setUp();
    const person = await pair();
    const text = `<b>*_[x](http://127.0.0.1/)${"👩‍👩‍👧".repeat(1000)}`;

    expect((await reply(person, text)).body).toEqual({ parts: 2 });
    expect(person.texts().join("")).toBe(text);
    expect(person.texts()[1]).toMatch(/^(👩‍👩‍👧)+$/u);
    expect(person.received().map((sent) => sent.link_preview_options.is_disabled)).toEqual([true, true]);
  });

  test.each(["down", "hang_up"])(
    "that fails part-way (%s) is finished by repeats, with no part twice",
    async (way) => {
      const { pair, reply, failSends } = await setUp();
      const person = await pair();
      const send = () => reply(person, long.join("\n"));
      failSends(null, way);

      expect(await send()).toMatchObject({ status: 502, body: { error: { code: "channel_error" } } });
      expect((await Promise.all([send(), send()])).map(({ body }) => body)).toEqual([
        { parts: 3 },
        { parts: 3 },
      ]);
      expect(person.texts()).toEqual(long);
    },
  );

  test("waits out a short retry_after, and passes on a long one without asking again", async () => {
    const { bot, pair, reply, failSends } = await setUp();
    const person = await pair();
    failSends(1, null, 300);

    expect((await reply(person, "one")).status).toBe(200);
    for (const { status, headers } of [await reply(person, "two"), await reply(person, "two")])
      expect([status, Number(headers.get("retry-after")) > 250]).toEqual([502, true]);
    expect(person.texts()).toEqual(["one"]);
    expect(bot.tooEarly).toEqual([]);
  });

  test("is forbidden to a stranger, to someone unpaired, and to someone who blocked the bot", async () => {
    const { agent, path, pair, stranger, read, reply, failSends } = await setUp();
    const [person, other] = [await pair(), stranger()];
    await other.say("hello");
    await person.say("left behind");
    await read();
    failSends("blocked");

    expect((await reply(person, "hi")).body.error).toMatchObject({
      code: "forbidden",
      message: expect.stringMatching(/blocked/),
    });
    await gateway.admin.ok(`DELETE ${path}/people/${person.chatId}`);
    expect([(await reply(person, "hi")).status, (await reply(other, "hi")).status]).toEqual([403, 403]);
    expect([...person.texts(), ...other.texts()]).toEqual([]);
    expect((await agent.ok(`GET ${path}/messages`)).data).toEqual([]);
  });
});

test("a channel is its own agent's alone, and an agent cannot pair anyone", async () => {
  const { agent, channel, path } = await setUp();
  const other = await gateway.token();
  const reply = { chat_id: "1", key: "k", text: "hi" };

  expect((await agent.ok("GET /v1/channels")).data).toEqual([channel]);
  expect((await other.ok("GET /v1/channels")).data).toEqual([]);
  expect((await other.send(`GET ${path}/messages`)).status).toBe(404);
  expect((await other.send(`DELETE ${path}/messages/1`)).status).toBe(404);
  expect((await other.send(`POST ${path}/replies`, reply)).status).toBe(404);
  expect((await agent.send(`POST ${path}/pairings`, { role: "approver" })).status).toBe(403);
});

test("the bot's token is in no answer, error, ledger or row, and a new one keeps the people", async () => {
  const { agent, bot, channel, path, pair, reply, failSends } = await setUp();
  const person = await pair();
  const secret = bot.token.split(":")[1];
  failSends("echo");
  const echoed = await reply(person, "hi");
  bot.token = `${bot.me.id}:replaced`;
  await person.say("ends the open poll");
  const refused = await agent.send(`GET ${path}/messages?after=99&wait=20`);
  const rows = await gateway.worker.database.prepare("SELECT * FROM channels").all();

  expect(echoed.body.error.message).toContain("[masked]");
  expect(refused.body.error).toMatchObject({
    code: "channel_error",
    message: expect.stringMatching(/refused the bot's token/),
  });
  expect(JSON.stringify([channel, echoed, refused, rows, await gateway.admin.ledger()])).not.toContain(
    secret,
  );
  const again = { token_id: agent.id, bot_token: bot.token, base_url: bot.url };
  expect(await gateway.admin.ok("POST /v1/channels", again)).toEqual(channel);
  expect((await reply(person, "hi")).status).toBe(200);
  const taken = await gateway.admin.send("POST /v1/channels", {
    ...again,
    token_id: (await gateway.token()).id,
  });
  expect(taken.status).toBe(409);
});

test("a channel that could not work is not made", async () => {
  const [bot, agent] = [await startBotApi(), await gateway.token()];
  const add = async (settings) => {
    const body = { token_id: agent.id, bot_token: bot.token, base_url: bot.url, ...settings };
    return (await gateway.admin.send("POST /v1/channels", body)).body.error;
  };
  bot.fail("setWebhook", "down");

  expect(await add({ token_id: "tok_admin" })).toMatchObject({ param: "token_id" });
  expect(await add({ bot_token: "1:a/../b" })).toMatchObject({ param: "bot_token" });
  expect(await add({ bot_token: "1:wrong" })).toMatchObject({ code: "channel_error" });
  expect(await add({ mode: "webhook" })).toMatchObject({ code: "channel_error" });
  expect((await agent.ok("GET /v1/channels")).data).toEqual([]);
});
