import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { calling } from "../support/chat.ts";
import { openChat } from "../support/chat-window.ts";
import { expectPaired, inTurn } from "../support/conversation.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject, RUNS_UNASKED } from "../support/project.ts";

const gateway = useGateway();
const [ESC, CTRL_C, CTRL_D] = ["\x1b", "\x03", "\x04"];
const files = { "a.txt": "one\n" };
const says = (content) => ({ content });
const read = calling("read_file", { path: "a.txt" });
const edit = calling("edit_file", { path: "a.txt", old_string: "one", new_string: "two" });
const asks = (name) => calling("bash", { command: `touch ${name}`, unsandboxed: true });
const contentOf = (project) => readFileSync(join(project.folder, "a.txt"), "utf8");
const lastSent = ({ requests }) => JSON.stringify(requests.at(-1).body.messages);

/** A reply that stops after its first words, until the test lets it go on. */
function heldReply(first, rest) {
  const held = new AbortController();
  const released = once(held.signal, "abort");
  const chunk = (delta, finish_reason = null) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
  const reply = async (_, response) => {
    response.writeHead(200, { "content-type": "text/event-stream" }).write(chunk({ content: first }));
    await released;
    response.end(`${chunk({ content: rest }, "stop")}data: [DONE]\n\n`);
  };
  return { reply, release: () => held.abort() };
}

test("without a terminal it says so, and leaving at once leaves nothing", async () => {
  const project = await newProject(gateway, inTurn([says("Unused.")]));
  expect(await project.gatehouse([])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("needs a terminal"),
  });

  const chat = await openChat(project);
  chat.type(CTRL_D);

  expect((await chat.session).exitCode).toBe(0);
  expect(readdirSync(project.home)).toEqual([]);
  expect(
    chat
      .raw()
      .match(/\[\?25[hl]/g)
      .at(-1),
  ).toBe("[?25h");
  expect(
    chat
      .raw()
      .match(/\[\?2004[hl]/g)
      .at(-1),
  ).toBe("[?2004l");
});

test("a reply streams, text typed meanwhile steers, and no escape reaches a narrow terminal", async () => {
  const title = "\x1b]0;TITLE\x07";
  const held = heldReply(
    "The **first** words arrive early, ",
    `and the rest later. ${title} &#27;]0;TITLE&#7;`,
  );
  const prints = calling("bash", { command: String.raw`printf '\033]0;TITLE\007printed'` });
  const project = await newProject(gateway, inTurn([held.reply, prints, says("Steered.")]), {
    token: RUNS_UNASKED,
  });
  const chat = await openChat(project, [], { columns: 40 });

  chat.type("Hello\r");
  await chat.shown("The first words");
  chat.type("Be brief\r");
  await chat.shown("next: Be brief");
  expect(chat.text()).toContain("investigating");
  held.release();
  await chat.shown("Steered.");

  expect(project.model.requests[1].body.messages.at(-1)).toEqual({ role: "user", content: "Be brief" });
  expect(chat.text()).toMatch(/│ .*printed/);
  expect(chat.raw()).not.toContain("\x1b]0;");
});

test("an approval takes no key typed before it, and an approver elsewhere can be first", async () => {
  const project = await newProject(gateway, inTurn([asks("no"), asks("yes"), asks("far"), says("Over.")]));
  const chat = await openChat(project);

  chat.type("Go\ry\ry");
  await chat.shown(/touch no[^?]*Allow it\?/);
  chat.type("n not that one\r");
  await chat.shown(/touch yes[^?]*Allow it\?/);
  chat.type("y\r");
  await chat.shown(/touch far[^?]*Allow it\?/);
  const { id } = await project.pendingApproval();
  await project.approver.ok(`POST /v1/approvals/${id}/decision`, { decision: "approve" });
  await chat.shown("Over.");

  expect(readdirSync(project.folder).sort()).toEqual(["far", "yes"]);
  expect(lastSent(project.model)).toContain("not that one");
  expect(chat.text()).not.toContain("Allow it?");
});

test("Esc and Ctrl-C stop the turn and keep the conversation, which --continue picks up", async () => {
  const slow = calling("bash", { command: "echo begun; sleep 100" });
  const project = await newProject(
    gateway,
    inTurn([slow, asks("never"), says("Still here."), says("Back.")]),
    { token: RUNS_UNASKED },
  );
  const chat = await openChat(project);

  chat.type("First\r");
  await chat.shown("│ begun");
  chat.type(ESC);
  await chat.shown("Stopped.");
  chat.type("Second\r");
  await chat.shown("Allow it?");
  chat.type(CTRL_C);
  await chat.shown(/Second.*Stopped\./s);
  await chat.send("Third", "Still here.");
  chat.type("/exit\r");
  expect((await chat.session).exitCode).toBe(0);

  const again = await openChat(project, ["--continue"]);
  expect(again.text()).toMatch(/› First.*Still here\./s);
  await again.send("Fourth", "Back.");
  expect(lastSent(project.model)).toMatch(/First.*Second.*Third.*Fourth/);
  expectPaired(project.model.requests.at(-1).body.messages);
  expect(existsSync(join(project.folder, "never"))).toBe(false);
});

test("/model and /compact keep the conversation, /clear drops it, and a mistyped command costs nothing", async () => {
  const project = await newProject(gateway, inTurn([says("From the first.")]));
  const other = await gateway.model(inTurn([says("From the second."), says("Shorter."), says("Afresh.")]));
  const chat = await openChat(project);

  await chat.send("/modle", 'Did you mean "/model"?');
  expect(await project.agent.ledger({ kind: "model_call" })).toEqual([]);
  await chat.send("Hello", "From the first.");
  await chat.send(`/model ${other.id}`, "Now using");
  await chat.send("Again", "From the second.");
  expect(lastSent(other)).toMatch(/Hello.*From the first.*Again/);

  await chat.send("/compact", "Compacted from");
  await chat.send("More", "Shorter.");
  expect(lastSent(other)).toContain("SUMMARY");
  await chat.send("/clear", "new conversation");
  await chat.send("New", "Afresh.");
  expect(lastSent(other)).not.toContain("Shorter.");

  chat.type("/resume\r");
  await chat.shown("Which one?");
  await chat.send("", "Going on with");
});

test("an edit is shown, stays unverified until /check passes, and /undo takes it back", async () => {
  const project = await newProject(gateway, inTurn([read, edit, says("Edited.")]), { files });
  const chat = await openChat(project, ["--check", "grep -q two a.txt"]);

  await chat.send("Edit it", "edits unverified");
  expect(chat.text()).toContain("▸ edit_file a.txt\n  -one\n  +two");
  await chat.send("/check", "edits verified");
  await chat.send("/diff", "diff --git");
  expect(contentOf(project)).toBe("two\n");

  await chat.send("/undo", "Took back turn 1");
  expect(contentOf(project)).toBe("one\n");
  expect(chat.text()).not.toMatch(/edits (un)?verified/);
  await chat.send("/check", "✗ failed");
});

test("/plan is read-only at the gateway until it is accepted, and can use another model", async () => {
  const project = await newProject(gateway, inTurn([edit, says("Carried out.")]), { files });
  const planner = await gateway.model(inTurn([read, edit, says("1. Change a.txt")]));
  writeFileSync(join(project.home, "config.toml"), `plan_model = "${planner.id}"\nauto_check = true\n`);
  const chat = await openChat(project, ["--check", "grep -q two a.txt"]);

  await chat.send("/plan Make it two", "1. Change a.txt");
  expect(contentOf(project)).toBe("one\n");
  expect(await project.agent.ledger({ verdict: "deny" })).toMatchObject([{ tool: "edit_file" }]);

  await chat.send("/plan accept", "edits verified");
  expect(contentOf(project)).toBe("two\n");
});

test("a plan that was left is still a plan after --continue, and accepting it brings the chat's model back", async () => {
  const project = await newProject(gateway, inTurn([says("Carried out.")]));
  const planner = await gateway.model(inTurn([says("1. Change a.txt")]));
  writeFileSync(join(project.home, "config.toml"), `plan_model = "${planner.id}"\n`);
  const chat = await openChat(project);
  await chat.send("/plan Make it two", "1. Change a.txt");
  chat.type(CTRL_D);
  await chat.session;

  const again = await openChat(project, ["--continue"]);
  await again.send("/commit", "waits for /plan accept");
  await again.send("/plan accept", "Carried out.");
  expect(planner.requests).toHaveLength(1);
});

test("@file is attached from a custom command's words and from steering, where a secret does not end the turn", async () => {
  const held = heldReply("Thinking ", "on.");
  const project = await newProject(gateway, inTurn([held.reply, says("Steered.")]), {
    model: { vision: true },
    files: {
      ".agents/commands/fix.md": "Fix $1, as in @c.txt",
      "a.txt": "alpha\n",
      "b.txt": "bravo\n",
      "c.txt": "charlie\n",
      ".env": "PASSWORD=swordfish\n",
    },
  });
  writeFileSync(join(project.folder, "shot.png"), "\x89PNG\r\n\x1a\n", "latin1");
  const chat = await openChat(project);

  chat.type("/fix @a.txt now\r");
  await chat.shown("Thinking");
  chat.type("Use @.env too\rSee @b.txt and @shot.png too\r");
  await chat.shown("next: See @b.txt");
  held.release();
  await chat.shown(/file of secrets.*Steered\./s);

  expect(lastSent(project.model)).toMatch(/alpha.*bravo.*data:image\/png/);
  expect(lastSent(project.model)).not.toMatch(/charlie|swordfish|Use @\.env/);
  expect(chat.text()).not.toContain("bravo");
});

test("@file sends the lines asked for, masked, and never a secret file; !command tells the model", async () => {
  const key = `ghp_${"a1B2".repeat(9)}`;
  const project = await newProject(gateway, inTurn([says("Seen.")]), {
    files: { "b.txt": `first\nsecond ${key}\nthird\n`, ".env": "PASSWORD=swordfish\n" },
  });
  symlinkSync(".env", join(project.folder, "innocent"));
  const chat = await openChat(project);

  await chat.send("Read @innocent now", "file of secrets");
  await chat.send("!echo $((6 * 7))th", "42th");
  await chat.send("Explain @b.txt:2-2, as @types/node would", "Seen.");

  expect(project.model.requests).toHaveLength(1);
  const sent = JSON.stringify(project.model.requests[0].body.messages.slice(1));
  expect(sent).toMatch(/42th.*second/);
  expect(sent).not.toMatch(new RegExp(`swordfish|first|third|${key}`));
});

test("the to-do list and a question are shown, and the next message answers it", async () => {
  const todo = calling("todo", { todos: [{ content: "Pick a colour", status: "in_progress" }] });
  const question = calling("ask_user", { question: "Red or blue?" });
  const project = await newProject(gateway, inTurn([todo, question, says("Blue it is.")]));
  const chat = await openChat(project);

  await chat.send("Paint it", "? Red or blue?");
  await chat.send("Blue", "Blue it is.");

  expect(chat.text()).toContain("[>] Pick a colour");
  expect(project.lastMessage()).toEqual({ role: "user", content: "Blue" });
});

test("a paste and an image make one message, and a background command outlives a turn until /jobs stops it", async () => {
  const server = calling("bash", { command: "echo up; sleep 100", background: true });
  const project = await newProject(gateway, inTurn([server, says("Started.")]), {
    token: RUNS_UNASKED,
    model: { vision: true },
  });
  writeFileSync(join(project.folder, "shot.png"), "\x89PNG\r\n\x1a\n", "latin1");
  const chat = await openChat(project);

  await chat.send("\x1b[200~Look at\r@shot.png now\x1b[201~", "Started.");
  expect(lastSent(project.model)).toMatch(/Look at\\n@shot.png now.*data:image\/png/);

  await chat.send("/jobs", "sleep 100 (Running)");
  await chat.send("/jobs stop 1", "Stopped: echo up");
  await chat.send("/jobs", "sleep 100 (Stopped)");
});
