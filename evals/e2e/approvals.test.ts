import { describe, expect, test, vi } from "vitest";
import { CHAT, calling, eventsOf, hello, inRun } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";

const gateway = useGateway();
const PUSH = calling("bash", { command: "git push" });
const RUN = { workspace: "/srv/project", sandboxed: false };

async function cast(reply, settings = {}) {
  const [model, agent, approver] = await Promise.all([
    gateway.model(() => reply),
    gateway.token(settings),
    gateway.token({ role: "approver" }),
  ]);
  return {
    model,
    agent,
    decide: (id, decision, more) => approver.send(`POST /v1/approvals/${id}/decision`, { decision, ...more }),
    redeem: (id, key, query = "") => agent.send(`POST /v1/approvals/${id}/redeem${query}`, { key }),
    pending: () =>
      vi.waitUntil(
        async () => (await approver.ok(`GET /v1/approvals?status=pending&token_id=${agent.id}`)).data[0],
        20_000,
      ),
    async proposeInRun(runSettings = {}) {
      const run = await agent.ok("POST /v1/runs", { ...RUN, ...runSettings });
      return agent.ok(CHAT, hello(model.id), inRun(run));
    },
  };
}

describe("a run", () => {
  test("is told of every call at once, and only the released ones are in tool_calls", async () => {
    const read = { name: "read_file", arguments: { path: "a.txt", limit: "5" } };
    const { proposeInRun } = await cast({ calls: [read, ...PUSH.calls, read] });

    const { choices, gate } = await proposeInRun();

    expect(gate.actions.map(({ state }) => state)).toEqual(["released", "pending", "skipped"]);
    expect(choices[0].message.tool_calls).toEqual([gate.actions[0].tool_call]);
    expect(choices[0].message.tool_calls[0].function.arguments).toBe('{"path":"a.txt","limit":5}');
  });

  test.each([
    [
      "its policy",
      ({ policy }) =>
        gateway.admin.ok("POST /v1/policies", {
          id: policy,
          rules: [{ capability: "bash", verdict: "deny", reason: "Frozen." }],
        }),
      "Frozen.",
    ],
    [
      "the run",
      ({ agent, run_id }) => agent.ok(`PATCH /v1/runs/${run_id}`, { read_only: true }),
      "may only read",
    ],
  ])("does not get an approved call that %s has since ruled out", async (who, tighten, why) => {
    const { id: policy } = await gateway.admin.ok("POST /v1/policies", { id: who.replace(" ", "-") });
    const { proposeInRun, decide, redeem, agent } = await cast(PUSH, { policy });
    const [{ approval_id }] = (await proposeInRun()).gate.actions;
    const { run_id } = (await decide(approval_id, "approve")).body;
    await tighten({ policy, agent, run_id });

    const { body } = await redeem(approval_id, "a");

    expect(body).toMatchObject({ state: "denied", status: "expired", reason: expect.stringContaining(why) });
    expect(body.tool_call).toBeUndefined();
  });

  test("gets an approved call for one key only, and that key can ask again", async () => {
    const { proposeInRun, decide, redeem, agent } = await cast(PUSH);
    const [{ approval_id }] = (await proposeInRun()).gate.actions;
    const early = await redeem(approval_id, "a");
    await decide(approval_id, "approve");

    const answers = await Promise.all(["a", "b"].map((key) => redeem(approval_id, key)));

    expect(early.body.state).toBe("pending");
    expect(early.body.tool_call).toBeUndefined();
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    const winner = answers.findIndex(({ status }) => status === 200);
    expect(answers[winner].body).toMatchObject({
      state: "released",
      tool_call: { function: { arguments: '{"command":"git push"}' } },
    });
    expect((await redeem(approval_id, "ab"[winner])).body).toEqual(answers[winner].body);
    expect((await agent.ledger({ kind: "approval" })).map(({ status }) => status)).toEqual([
      "approved",
      "redeemed",
    ]);
  });

  test("that waits hears of a decision, and a second decision is refused", async () => {
    const { proposeInRun, decide, redeem } = await cast(PUSH);
    const [{ approval_id }] = (await proposeInRun()).gate.actions;
    const waiting = redeem(approval_id, "key", "?wait=300");

    await decide(approval_id, "deny", { note: "Not today." });

    expect((await waiting).body).toMatchObject({
      state: "denied",
      reason: expect.stringContaining("Not today."),
    });
    expect((await decide(approval_id, "approve")).status).toBe(409);
  });

  test("is bound by its parent's restrictions", async () => {
    const { agent, proposeInRun } = await cast(calling("write_file", { path: "ci/run", content: "" }));
    const parent = await agent.ok("POST /v1/runs", { ...RUN, protected_paths: ["ci"] });

    expect((await proposeInRun({ parent_id: parent.id })).gate.actions).toMatchObject([{ state: "denied" }]);
    expect((await proposeInRun()).gate.actions).toMatchObject([{ state: "released" }]);
  });

  test("cannot leave the workspace that its token is bound to", async () => {
    const agent = await gateway.token({ workspace: "/srv/project" });
    const open = async (workspace) => (await agent.send("POST /v1/runs", { ...RUN, workspace })).status;

    expect([await open("/srv/project/app"), await open("/srv"), await open("/srv/project/../other")]).toEqual(
      [201, 403, 403],
    );
  });

  test("is not asked again after 'always', until the grant is removed", async () => {
    const { proposeInRun, decide, redeem, agent } = await cast(PUSH);
    const [{ approval_id }] = (await proposeInRun()).gate.actions;
    await decide(approval_id, "approve", { scope: "always" });
    await redeem(approval_id, "key");

    expect((await proposeInRun()).gate.actions).toMatchObject([{ state: "released" }]);
    const [grant] = (await agent.ok("GET /v1/grants")).data;
    await gateway.admin.ok(`DELETE /v1/grants/${grant.id}`);
    expect((await proposeInRun()).gate.actions).toMatchObject([{ state: "pending" }]);
  });
});

describe.each([false, true])("a stock client (stream: %s)", (stream) => {
  const ask = async ({ agent, model }) => {
    const { completions } = agent.openai.chat;
    const reply = await (stream
      ? completions.stream(hello(model.id)).finalChatCompletion()
      : completions.create(hello(model.id)));
    expect(reply.gate).toBeUndefined();
    return reply.choices[0];
  };

  test("is held until an approver says yes", async () => {
    const parts = await cast(PUSH);
    const reply = ask(parts);

    await parts.decide((await parts.pending()).id, "approve");

    expect(await reply).toMatchObject({
      finish_reason: "tool_calls",
      message: { tool_calls: [{ function: { name: "bash" } }] },
    });
  });

  test("gets a sentence in place of a call that was denied, and is not held for it again", async () => {
    const parts = await cast({ ...PUSH, content: "Pushing." });
    const reply = ask(parts);

    await parts.decide((await parts.pending()).id, "deny", { note: "Open a pull request." });

    for (const { finish_reason, message } of [await reply, await ask(parts)]) {
      expect(finish_reason).toBe("stop");
      expect(message.tool_calls).toBeUndefined();
      expect(message.content).toMatch(
        /^Pushing\.\n\nGatehouse denied the call to bash.*Open a pull request\./,
      );
    }
  });

  test("picks up the same approval when nobody decided in time, and uses it once", async () => {
    const parts = await cast(PUSH, { approval_wait_s: 0 });

    const [first, second] = [await ask(parts), await ask(parts)];
    const { id } = await parts.pending();
    await parts.decide(id, "approve");

    expect([first.message.content, second.message.content]).toEqual([
      expect.stringContaining(id),
      expect.stringContaining(id),
    ]);
    expect((await ask(parts)).message.tool_calls).toHaveLength(1);
    expect((await ask(parts)).message.tool_calls).toBeUndefined();
  });

  test("does not get a call on the approval of one with other arguments", async () => {
    const parts = await cast(PUSH, { approval_wait_s: 0 });
    const other = await gateway.model(() => calling("bash", { command: "git push --force" }));
    await ask(parts);
    await parts.decide((await parts.pending()).id, "approve");

    expect((await ask({ ...parts, model: other })).message.tool_calls).toBeUndefined();
    expect((await ask(parts)).message.tool_calls).toHaveLength(1);
  });

  test("that leaves while it is held does not use up the approval", async () => {
    const parts = await cast(PUSH);
    const leaving = new AbortController();
    const left = parts.agent
      .fetch(CHAT, hello(parts.model.id, { stream }), { signal: leaving.signal })
      .then(eventsOf);
    const { id } = await parts.pending();

    leaving.abort();
    await expect(left).rejects.toThrow();
    await expect
      .poll(async () => (await gateway.admin.ok("POST /v1/ledger/flush")).open_requests, { timeout: 20_000 })
      .toBe(0);
    await parts.decide(id, "approve");

    expect((await ask(parts)).message.tool_calls).toHaveLength(1);
  });
});

test("revoking a token takes its approvals out of the inbox, and ends its wait", async () => {
  const { proposeInRun, decide, redeem, agent } = await cast(PUSH);
  const propose = async () => (await proposeInRun()).gate.actions[0].approval_id;
  const [waiting, approved, denied] = [await propose(), await propose(), await propose()];
  await decide(approved, "approve");
  await decide(denied, "deny");
  const wait = redeem(waiting, "a", "?wait=50");

  await gateway.admin.ok(`DELETE /v1/tokens/${agent.id}`);

  const { data } = await gateway.admin.ok("GET /v1/approvals");
  const statuses = [waiting, approved, denied].map((id) => data.find((each) => each.id === id).status);
  expect(statuses).toEqual(["expired", "expired", "denied"]);
  expect((await wait).status).toBe(401);
});

test("an approver with an owner decides only for that owner's agents", async () => {
  const { proposeInRun } = await cast(PUSH, { owner: "team-a" });
  const [{ approval_id }] = (await proposeInRun()).gate.actions;
  const [ours, theirs] = await Promise.all(
    ["team-a", "team-b"].map((owner) => gateway.token({ role: "approver", owner })),
  );
  const decide = async (approver) =>
    (await approver.send(`POST /v1/approvals/${approval_id}/decision`, { decision: "approve" })).status;

  expect((await theirs.ok("GET /v1/approvals")).data).toEqual([]);
  expect((await ours.ok("GET /v1/approvals")).data).toMatchObject([{ id: approval_id }]);
  expect([await decide(theirs), await decide(ours)]).toEqual([404, 200]);
});

test("the ledger masks and caps arguments, while the approver sees them whole", async () => {
  const command = `git push https://user:hunter2hunter2@example.com/repo.git # ${"x".repeat(5000)}`;
  const { proposeInRun, pending, agent } = await cast(calling("bash", { command }));
  await proposeInRun();

  const [entry] = await agent.ledger({ kind: "action" });

  expect(entry.arguments.command).toMatch(/^git push https:\/\/user:\[masked\]@example.com.{1900,2100}$/);
  expect((await pending()).arguments).toEqual({ command });
});
