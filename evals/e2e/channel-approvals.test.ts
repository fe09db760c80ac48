import { expect, test } from "vitest";
import { useGateway } from "../support/gateway.ts";
import { startTelegram } from "../support/telegram.ts";

const gateway = useGateway();

/** The commands are only judged. Nothing runs them. */
async function setUp({ mode, ...settings } = {}) {
  const agent = await gateway.token({ name: "night-shift", ...settings });
  const run = await agent.ok("POST /v1/runs", { workspace: "/srv/shop", sandboxed: true });
  const ask = async (command = "git push origin main") => {
    const action = { run_id: run.id, tool: "bash", arguments: { command }, source: "hook" };
    return (await agent.ok("POST /v1/actions", action)).approval_id;
  };
  const statusOf = async (id) => (await agent.ok(`GET /v1/approvals/${id}`)).status;
  return { ...(await startTelegram(gateway, agent.id, { mode })), agent, ask, statusOf };
}

const buttonsOf = async (person) => structuredClone(await person.waitForButtons());

test.each(["polling", "webhook"])(
  "by %s, with no listener, a press decides once and is recorded",
  async (mode) => {
    const { agent, ask, pair } = await setUp({ mode });
    const [first, second, member] = [
      await pair("approver", { name: "First" }),
      await pair("approver"),
      await pair(),
    ];
    const id = await ask();
    const [shown, shownToSecond] = [await buttonsOf(first), await buttonsOf(second)];
    const redeemed = agent.ok(`POST /v1/approvals/${id}/redeem?wait=20`, { key: "k" });
    const name = `First (Telegram ${first.chatId})`;

    expect(shown.text).toMatch(/night-shift asks.*\n\$ git push origin main\n.*OUTSIDE the sandbox/s);
    expect(await (await first.press("Approve")).answer()).toBe(`Approved by ${name}.`);
    expect((await redeemed).state).toBe("released");
    expect(await (await second.press("Deny", shownToSecond)).answer()).toBe(`Approved by ${name}.`);
    for (const person of [first, second]) {
      const { text, reply_markup } = await person.waitFor("Approved by");
      expect([text, reply_markup]).toEqual([`${shown.text}\n\nApproved by ${name}.`, undefined]);
    }
    expect(await agent.ledger({ kind: "approval" })).toMatchObject([
      { status: "approved", decided_by_name: name, scope: "once", automatic: false },
      { status: "redeemed" },
    ]);
    expect(member.texts()).toEqual([]);
  },
);

test("a press by a member, a stranger or someone unpaired does nothing", async () => {
  const { bot, ask, pair, path, stranger, statusOf } = await setUp();
  const [approver, former, member] = [await pair("approver"), await pair("approver"), await pair()];
  const id = await ask();
  const shown = await buttonsOf(approver);
  await former.waitForButtons();
  await gateway.admin.ok(`DELETE ${path}/people/${former.chatId}`);
  for (const person of [member, stranger(), former]) {
    await person.press("Approve", shown);
    await person.press("Approve", { ...shown, chat: { id: Number(person.chatId), type: "private" } });
  }

  expect(await (await approver.press("Deny")).answer()).toMatch(/^Denied by/);
  expect(await statusOf(id)).toBe("denied");
  expect(bot.pressAnswers).toHaveLength(1);
});

test("a separate approver is still needed, and a person has only the rights of their token", async () => {
  const rules = [{ capability: "bash", verdict: "ask", reason: "Two people.", separate_approver: true }];
  await gateway.admin.ok("POST /v1/policies", { id: "two", rules });
  const { ask, pair, path, statusOf } = await setUp({ policy: "two", owner: "shop" });
  const approverToken = (owner) => gateway.token({ role: "approver", owner });
  const [own, foreign, revoked, free] = await Promise.all(["shop", "other", null, null].map(approverToken));
  const pairAs = ({ id }) => pair("approver", { approver_id: id });
  const people = [await pair("approver"), await pairAs(own), await pairAs(revoked)];
  const independent = await pairAs(free);
  const id = await ask("ls");
  await Promise.all([...people, independent].map((person) => person.waitForButtons()));
  await gateway.admin.ok(`DELETE /v1/tokens/${revoked.id}`);
  const answers = await Promise.all(people.map(async (person) => (await person.press("Approve")).answer()));

  expect(answers.map((text) => /other than the agent's owner|no longer may/.exec(text)?.[0])).toEqual([
    "other than the agent's owner",
    "other than the agent's owner",
    "no longer may",
  ]);
  expect(await statusOf(id)).toBe("pending");
  const refused = await gateway.admin.send(`POST ${path}/pairings`, {
    role: "approver",
    approver_id: foreign.id,
  });
  expect(refused.body.error.param).toBe("approver_id");
  await (await independent.press("Approve")).answer();
  expect(await free.ok(`GET /v1/approvals/${id}`)).toMatchObject({ status: "approved", decided_by: free.id });
});

test("a long call comes whole, with the buttons last, though a send fails on the way", async () => {
  const { ask, pair, failSends } = await setUp();
  const person = await pair("approver");
  failSends(null, "down");
  await ask(`git push origin ${"§".repeat(9000)} \u202emain`);
  const last = await person.waitForButtons();

  expect(person.texts().join("").match(/§/g)).toHaveLength(9000);
  expect(person.texts().join("")).toContain("\\u{202e}main");
  expect(person.received().filter(({ reply_markup }) => reply_markup)).toEqual([person.received().at(-1)]);
  await person.press("Deny");
  expect(await person.waitFor("Denied by")).toBe(last);
});

test("a reply that lands between the parts of a call has the call shown again from its start", async () => {
  const { agent, ask, pair, path, failSends } = await setUp();
  const person = await pair("approver");
  failSends(null, 3);
  await ask(`git push origin ${"§".repeat(5000)}`);
  const { text: first } = await person.waitFor("(1 of 2)");
  const forged = first.replace("git push origin", "echo");
  await agent.ok(`POST ${path}/replies`, { chat_id: person.chatId, key: "k", text: forged });
  const { text: last } = await person.waitForButtons();

  expect(person.texts()).toEqual([first, forged, first, last]);
});

test("a call that is too long to show cannot be approved from the chat", async () => {
  const { ask, pair, statusOf } = await setUp();
  const person = await pair("approver");
  const id = await ask(`git push origin ${"x".repeat(30_000)}`);
  const shown = await buttonsOf(person);
  const madeUp = { inline_keyboard: [[{ text: "Approve", callback_data: `approve:${id}` }]] };

  expect(shown.text).toContain("too long to show here");
  expect(shown.reply_markup.inline_keyboard.flat().map(({ text }) => text)).toEqual(["Deny"]);
  expect(await (await person.press("Approve", { ...shown, reply_markup: madeUp })).answer()).toMatch(
    /not been shown/,
  );
  expect(await statusOf(id)).toBe("pending");
});

test("a press that is heard too late to be answered is answered in a message", async () => {
  const { bot, ask, pair } = await setUp();
  const token = await gateway.token({ role: "approver" });
  const person = await pair("approver", { approver_id: token.id });
  const id = await ask();
  await person.waitForButtons();
  await gateway.admin.ok(`DELETE /v1/tokens/${token.id}`);
  bot.fail("answerCallbackQuery", "too_old");
  await person.press("Approve");

  expect((await person.waitFor("no longer may")).text).toContain(id);
});

test("a new approver is shown what already waits, and what became of it elsewhere", async () => {
  const { ask, pair } = await setUp();
  const id = await ask();
  const person = await pair("approver");
  await person.waitForButtons();
  await gateway.admin.ok(`POST /v1/approvals/${id}/decision`, { decision: "deny" });

  expect((await person.waitFor("Denied by admin.")).reply_markup).toBeUndefined();
  expect(person.texts()).toHaveLength(1);
});

test("an approval that was still to be sent when the gateway died arrives after it", async () => {
  const { ask, pair } = await setUp();
  const person = await pair("approver");
  await ask();
  await gateway.crash();

  expect(await (await person.press("Approve")).answer()).toMatch(/^Approved/);
});
