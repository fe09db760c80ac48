import { once } from "node:events";
import { afterAll, expect, test } from "vitest";
import { startBotApi } from "../support/bot-api.ts";
import { startService } from "../support/service.ts";
import { personOn } from "../support/telegram.ts";
import { newUser } from "../support/user.ts";

const user = newUser();
afterAll(() => user.close());

const run = (line, options) => user.run(line.split(" "), options);

async function output(line, options) {
  const { stdout, stderr, exitCode } = await run(line, options);
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

test("with an embedded gateway, a bot's token is all that a channel needs, and pairing needs no listener", async () => {
  const bot = await startBotApi();
  const add = `channels add --base-url ${bot.url}`;
  expect(await run(add)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--secret-stdin") });
  expect(await output(`${add} --secret-stdin`, { input: `\ufeff${bot.token}\r\n` })).toMatch(
    /^Added @stand_in_bot as chn_\w+, by polling\.$/,
  );

  const pairing = run("channels pair --approver --wait");
  const [, code] = /start=(\w+)/.exec(await once(pairing.stdout, "data"));
  await personOn(bot, { id: 7, is_bot: false, first_name: "Night\u202eowl" }).say(`/start ${code}`);

  expect((await pairing).stderr).toContain("Paired Night\\u{202e}owl, in the chat 7.");
  expect(await output("channels people @Stand_in_bot")).toMatch(/^7 +Night\S+ +approver +tok_admin /m);
  expect(await output("channels unpair 7")).toBe("Unpaired 7.");
  expect(await output("channels")).toMatch(/^chn_\w+ +telegram +@stand_in_bot +polling +tok_/m);
  expect(await output("channels remove stand_in_bot")).toBe("Removed @stand_in_bot.");
});

test("a webhook's secret is printed once, and a mistyped event is named", async () => {
  const { url } = await startService();
  expect((await run(`webhooks add ${url} --events run.finishd`)).stderr).toContain("run.finished");
  expect(await output(`webhooks add ${url}/hidden --events run.finished`)).toMatch(/^whsec_\S+$/);

  const [, id, origin] = /^(whk_\w+) +(\S+) +run.finished +all +0 +0/m.exec(await output("webhooks"));
  expect(origin).toBe(url);
  expect(await output(`webhooks remove ${id}`)).toBe(`Removed ${id}.`);
});
