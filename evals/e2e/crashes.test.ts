import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LaterEvent } from "../../runner/journal/events.ts";
import { journalPath, listRuns } from "../../runner/journal/stored-runs.ts";
import { sendJson } from "../../runner/workflows/demo/scripted-model.ts";
import { calling, latch } from "../support/chat.ts";
import { expectPaired, inTurn, isSummaryRequest } from "../support/conversation.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject } from "../support/project.ts";

const gateway = useGateway();
const DIE_AFTER = new URL("../support/die-after.js", import.meta.url).href;
const FILES = {
  ".gitignore": "local.txt\n",
  "local.txt": "old\n",
  "notes.txt": "A line of notes.\n".repeat(300),
};

const contentOf = ({ folder }, path) =>
  existsSync(join(folder, path)) ? readFileSync(join(folder, path), "utf8") : "";

function eventsOf({ home }) {
  const journal = readFileSync(journalPath(home, listRuns(home)[0].id), "utf8");
  return journal
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).type);
}

/**
 * A scripted model that takes a run through every kind of event. Like a careful real one, it looks at the workspace
 * before it repeats a command, so a command that runs twice is the runner's doing.
 */
async function eventfulProject() {
  const once = new Set(["read", "overflow", "fail 1", "fail 2", "fail 3"]);
  const script = ({ body }, response) => {
    const has = (mark) => contentOf(project, "marks").includes(mark);
    if (isSummaryRequest(body)) return { content: "Notes." };
    if (once.delete("read")) return calling("read_file", { path: "notes.txt" });
    if (once.delete("overflow"))
      return sendJson(response, { error: { code: "context_length_exceeded", message: "Too long" } }, 400);
    if ([1, 2, 3].some((count) => once.delete(`fail ${count}`)))
      return calling("read_file", { path: "missing" });
    if (contentOf(project, "local.txt") === "old\n")
      return calling("write_file", { path: "local.txt", content: "new\n" });
    if (!has("first")) return calling("bash", { command: "echo first >> marks" });
    const wasRejected = JSON.stringify(body.messages).includes("NOT YET");
    return wasRejected && !has("second")
      ? calling("bash", { command: "echo second >> marks" })
      : { content: "Done." };
  };
  const project = await newProject(gateway, script, { files: FILES });
  return project;
}

// With no sandbox each command asks, which brings in the events of an approval.
const FLAGS = [
  "--no-sandbox",
  "--yes",
  "--check",
  "grep -q second marks || { printf 'NOT %s' YET; exit 1; }",
];

test("a run that is killed at each kind of event in turn resumes to the same end", {
  timeout: 400_000,
}, async () => {
  const whole = await eventfulProject();
  const { outcome, answer, changed_files, checks } = await whole.result(
    ["run", "Go", ...FLAGS],
    whole.asApprover,
  );
  const events = eventsOf(whole);
  const onlyBetweenStints = ["run_resumed", "turn_started", "steered", "undone"];
  // These need a project with tests. verifier.test.ts kills a run after each.
  const onlyWithTests = ["baseline_taken", "weakening_decided"];
  // This needs an MCP server. mcp.test.ts kills a run after it.
  const onlyWithMcp = ["tools_added"];
  const kinds = LaterEvent.options
    .map(({ shape }) => shape.type.value)
    .filter((kind) => ![...onlyBetweenStints, ...onlyWithTests, ...onlyWithMcp].includes(kind));
  expect(outcome).toBe("success");
  expect(new Set(events)).toEqual(new Set(["run_started", ...kinds]));

  // The last of each kind, and every event around the first command.
  const command = events.indexOf("redeem_started");
  const places = new Set([
    ...events.map((kind) => events.lastIndexOf(kind)),
    command - 1,
    command,
    command + 1,
    command + 2,
  ]);
  for (const place of [...places].filter((place) => place < events.length - 1)) {
    const project = await eventfulProject();
    const env = {
      ...project.asApprover.env,
      NODE_OPTIONS: `--import=${DIE_AFTER}`,
      DIE_AFTER: String(place + 1),
    };
    expect(await project.gatehouse(["run", "Go", ...FLAGS], { env })).toMatchObject({ signal: "SIGKILL" });
    expect(eventsOf(project)).toEqual(events.slice(0, place + 1));

    const resumed = await project.result(["resume", "--yes"], project.asApprover);

    expect(resumed, `killed after ${events[place]}`).toMatchObject({
      outcome,
      answer,
      changed_files,
      checks,
    });
    expect(contentOf(project, "marks")).toBe("first\nsecond\n");
    expect(await project.agent.ok(`GET /v1/runs/${resumed.run_id}`)).toMatchObject({ outcome });
    for (const { body } of project.model.requests) expectPaired(body.messages);
  }
});

test.each([
  ["run_resumed", 1, ["Go"]],
  ["turn_started", 2, ["Go", "And more"]],
])("a resume that is killed after %s can be resumed", async (kind, count, requests) => {
  const project = await newProject(gateway, inTurn([calling("search", {}), { content: "Done." }]));
  await project.result(["run", "Go", "--max-steps", "1"]);
  const env = { NODE_OPTIONS: `--import=${DIE_AFTER}`, DIE_AFTER: String(count) };
  await project.gatehouse(["resume", "--message", "And more"], { env });
  expect(eventsOf(project).at(-1)).toBe(kind);

  expect(await project.result(["resume"])).toMatchObject({ answer: "Done.", steps: 2 });
  const { messages } = project.model.requests.at(-1).body;
  expect(messages.filter(({ role }) => role === "user").map(({ content }) => content)).toEqual(requests);
});

const WRITE_THEN_STOP = [calling("write_file", { path: "new.txt", content: "new\n" }), { content: "Done." }];

test("a run that is killed before its first snapshot has nothing to undo, until it is resumed", async () => {
  const project = await newProject(gateway, inTurn(WRITE_THEN_STOP));
  await project.gatehouse(["run", "Go"], { env: { NODE_OPTIONS: `--import=${DIE_AFTER}`, DIE_AFTER: "1" } });
  expect(await project.gatehouse(["undo"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("nothing to undo"),
  });
  writeFileSync(join(project.folder, "mine.txt"), "mine\n");

  expect(await project.result(["resume"])).toMatchObject({ changed_files: ["new.txt"] });
  expect(await project.gatehouse(["undo"])).toMatchObject({ exitCode: 0 });
  expect([contentOf(project, "new.txt"), contentOf(project, "mine.txt")]).toEqual(["", "mine\n"]);
});

test("a journal of format 1, whose first line has the snapshot, is resumed and undone", async () => {
  const project = await newProject(gateway, inTurn(WRITE_THEN_STOP));
  const { run_id } = await project.result(["run", "Go", "--max-steps", "1"]);
  const path = journalPath(project.home, run_id);
  const [start, taken, ...rest] = readFileSync(path, "utf8").split("\n");
  const first = { ...JSON.parse(start), format: 1, snapshot: JSON.parse(taken).snapshot };
  writeFileSync(path, [JSON.stringify(first), ...rest].join("\n"));

  expect(await project.result(["resume"])).toMatchObject({ answer: "Done.", changed_files: ["new.txt"] });
  expect(await project.gatehouse(["undo"])).toMatchObject({ exitCode: 0 });
  expect(contentOf(project, "new.txt")).toBe("");
});

test("a run outlasts a restart of the gateway, with a resume if need be, and repeats no command", async () => {
  const asked = latch();
  const hang = () => {
    asked.open();
    return latch().opened;
  };
  const mark = calling("bash", { command: "echo ran >> marks" }, { reasoning: "Mark it." });
  const project = await newProject(
    gateway,
    inTurn([mark, hang, calling("search", {}), { content: "Done." }]),
  );
  const running = project.result(["run", "Go", "--yes", "--max-steps", "2"], project.asApprover);
  await asked.opened;

  await gateway.crash();

  expect(await running).toMatchObject({ outcome: "incomplete" });
  expect(await project.result(["resume"])).toMatchObject({ answer: "Done." });
  expect(contentOf(project, "marks")).toBe("ran\n");
  expect(project.model.requests.at(-1).body.messages[2]).toMatchObject({ reasoning_content: "Mark it." });
});
