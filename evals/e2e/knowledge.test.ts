import { fileURLToPath } from "node:url";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { calling } from "../support/chat.ts";
import { openChat } from "../support/chat-window.ts";
import { inTurn } from "../support/conversation.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject } from "../support/project.ts";

const gateway = useGateway();
const DONE = { content: "Done." };
const bodiesOf = ({ model }) => model.requests.map(({ body }) => body);
const bytesOf = (value) => Buffer.byteLength(JSON.stringify(value));

test("with nothing configured, the first request is at most 8 KB", async () => {
  const project = await newProject(gateway, () => DONE);

  await project.result(["run", "Say hello"]);

  const [first] = bodiesOf(project);
  expect(bytesOf(first)).toBeLessThanOrEqual(8000);
  expect(first.tools.map((tool) => tool.function.name)).not.toContain("skill");
});

test("--help loads none of it", async () => {
  const script = fileURLToPath(new URL("../support/modules-run.js", import.meta.url));
  const loadedBy = async (...args) => {
    const { stderr } = await execaNode(script, args, { env: { GATEHOUSE_DISCOVER: "off" } });
    return stderr.split("\n").filter((path) => /^runner\/(context|extensions|workflows\/chat)\//.test(path));
  };

  expect(await loadedBy("run", "--help")).not.toEqual([]);
  expect(await loadedBy("--help")).toEqual([]);
});

test("on an 8k window, a repository with too much of everything leaves room to work, and compaction keeps its instructions", async () => {
  const rule = "Never touch  the café's “rule 7”.";
  const each = (entry) => Array.from({ length: 60 }, (_, index) => entry(index));
  const files = Object.fromEntries([
    ["AGENTS.md", rule],
    ["CLAUDE.md", "Mind this as well.\n".repeat(20_000)],
    ...each((index) => [`.agents/skills/s${index}/SKILL.md`, "Do a thing. ".repeat(50)]),
    ...each((index) => [`src/m${index}.py`, `def work${index}(): pass\n`]),
  ]);
  const wordy = calling("read_file", { path: "src/m1.py" }, { content: "Let me think again. ".repeat(50) });
  const script = inTurn([...Array(20).fill(wordy), DONE]);
  const project = await newProject(gateway, script, { files, model: { context_window: 8192 } });

  const result = await project.result(["run", "Look around"]);

  expect(result).toMatchObject({ answer: "Done.", stderr: expect.stringContaining("CLAUDE.md") });
  expect(result.compactions).toBeGreaterThan(0);
  const bodies = bodiesOf(project);
  expect(bodies[0].messages[0].content).toContain(rule);
  expect(bodies[0].messages[0].content).toContain("src/m0.py: work0");
  for (const { messages, tools, max_tokens } of bodies) {
    expect(messages[0]).toEqual(bodies[0].messages[0]);
    expect(bytesOf([messages, tools]) / 4 + max_tokens).toBeLessThanOrEqual(8192);
  }
});

test("a move to a smaller window fits the instructions to it, and a move back changes nothing", async () => {
  const files = { "AGENTS.md": "Mind this.\n".repeat(4000) };
  const project = await newProject(gateway, () => DONE, { files, model: { context_window: 128_000 } });
  const small = await gateway.modelOn([project.model.provider.route], { context_window: 8192 });

  await project.result(["run", "Look around"]);
  const moved = await project.result(["resume", "-m", small, "--message", "Again"]);
  await project.result(["resume", "-m", project.model.id, "--message", "Once more"]);

  expect(moved).toMatchObject({ answer: "Done.", stderr: expect.stringContaining("AGENTS.md") });
  const [first, second, third] = bodiesOf(project).map(({ messages }) => messages[0].content);
  expect(first.length).toBeGreaterThan(40_000);
  expect(second.length).toBeLessThan(5000);
  expect(third).toBe(second);
});

test("a skill is loaded on use, and what is remembered reaches the next run and changes no file", async () => {
  const files = { ".agents/skills/ship/SKILL.md": "---\ndescription: For releases\n---\nTag it first." };
  const script = inTurn([
    calling("remember", { fact: "Ports start at 9000" }),
    calling("skill", { name: "ship" }),
    DONE,
  ]);
  const project = await newProject(gateway, script, { files });

  const result = await project.result(["run", "Release"]);
  expect(result).toMatchObject({ changed_files: [], stderr: expect.stringContaining("Ports start at 9000") });
  expect(project.lastMessage().content).toContain("Tag it first.");

  await project.result(["run", "Again"]);
  const [{ content }] = bodiesOf(project).at(-1).messages;
  expect(content).toContain("- ship: For releases");
  expect(content).toContain("- Ports start at 9000");
  expect(content).not.toContain("Tag it first.");
});

test("a chat with only a !command is not the last run", async () => {
  const project = await newProject(gateway, () => DONE);
  const { run_id } = await project.result(["run", "Look around"]);
  const chat = await openChat(project);
  await chat.send("!echo $((6 * 7))th", "42th");
  chat.type("\x04");
  await chat.session;

  expect(chat.text()).not.toContain("To come back");
  expect(await project.result(["resume", "--message", "Again"])).toMatchObject({ run_id });
});

test("in a chat, a custom command is sent, and /remember reaches the conversation that is open", async () => {
  const files = { ".agents/commands/greet.md": "Greet $1 warmly." };
  const project = await newProject(gateway, inTurn([{ content: "Welcome." }, DONE]), { files });
  const chat = await openChat(project);

  await chat.send("/greet everyone", "Welcome.");
  expect(project.lastMessage().content).toBe("Greet everyone warmly.");

  await chat.send("/remember Ports start at 9000", "Remembered: Ports");
  await chat.send("Go on", "Done.");
  expect(bodiesOf(project).at(-1).messages.at(-2).content).toContain("Ports start at 9000");
});
