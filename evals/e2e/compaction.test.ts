import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { journalPath } from "../../runner/journal/stored-runs.ts";
import { sendJson } from "../../runner/workflows/demo/scripted-model.ts";
import { calling, totalCost } from "../support/chat.ts";
import { expectPaired, inTurn, isExtension, isSummaryRequest } from "../support/conversation.ts";
import { useGateway } from "../support/gateway.ts";
import { newProject, RUNS_UNASKED } from "../support/project.ts";

const gateway = useGateway();
const TASK = "Read the notes,\n  and say what the café's “rule 7” is.";
const DONE = { content: "Done." };
const SMALL = { context_window: 8192 };

const lines = (name, count) =>
  Array.from({ length: count }, (_, line) => `${name} says thing number ${line}, at some length.\n`).join("");
const FILES = {
  "short.txt": lines("short", 4),
  "notes.txt": lines("notes", 30),
  "long.txt": lines("long", 900),
};
const read = (path, more) => calling("read_file", { path }, more);
const times = (count, reply) => Array.from({ length: count }, () => reply);
/** It says enough that shrinking tool output cannot make room by itself. */
const WORDY = read("notes.txt", { content: "Let me think this through again. ".repeat(30) });

const bodiesOf = ({ requests }) => requests.map(({ body }) => body);
const textOf = ({ messages }) => messages.map(({ content }) => content).join("\n");
const tokensOf = ({ messages, tools }, bytesPerToken = 4) =>
  Math.ceil(Buffer.byteLength(JSON.stringify([messages, tools])) / bytesPerToken);

/** A scripted provider with a tokenizer and a window of its own, which refuses what does not fit. */
function withWindow(window, script, bytesPerToken = 4) {
  return (request, response) => {
    const prompt_tokens = tokensOf(request.body, bytesPerToken);
    const message = `This model's maximum context length is ${window} tokens.`;
    if (prompt_tokens > window) return sendJson(response, { error: { message } }, 400);
    return { ...script(request, response), usage: { prompt_tokens, completion_tokens: 50 } };
  };
}

test("a scripted 300-step run finishes on an 8k window", { timeout: 180_000 }, async () => {
  const both = {
    calls: [...read("short.txt").calls, ...read("notes.txt").calls],
    reasoning: "Both at once.",
  };
  const kinds = [
    read("notes.txt"),
    both,
    WORDY,
    read("short.txt"),
    calling("search", { pattern: "number 3" }),
  ];
  const steps = Array.from({ length: 299 }, (_, step) =>
    step % 37 === 36 ? read("long.txt") : kinds[step % 5],
  );
  const project = await newProject(gateway, inTurn([...steps, DONE]), { files: FILES, model: SMALL });

  const result = await project.result(["run", TASK, "--max-steps", "300"]);

  expect(result).toMatchObject({ outcome: "unverified", answer: "Done.", steps: 300 });
  const bodies = bodiesOf(project.model);
  for (const body of bodies) {
    expect(tokensOf(body) + body.max_tokens).toBeLessThanOrEqual(8192);
    expectPaired(body.messages);
    expect(body.messages[0]).toEqual(bodies[0].messages[0]);
    expect(textOf(body)).toContain(TASK);
  }
  const requests = bodies.filter((body) => !isSummaryRequest(body));
  const breaks = requests.slice(1).filter((body, place) => !isExtension(requests[place], body));
  expect(breaks).toHaveLength(result.compactions);
  expect(result.compactions).toBeLessThan(100);
  expect(bodies.filter(isSummaryRequest).length).toBeGreaterThan(2);

  const calls = await project.agent.ledger({ run_id: result.run_id, kind: "model_call" });
  expect(calls).toHaveLength(bodies.length);
  expect(totalCost(calls)).toBe(totalCost([result]));
  const journal = readFileSync(journalPath(project.home, result.run_id), "utf8");
  expect(journal.match(/"type":"model_replied"/g)).toHaveLength(300);
});

test("a three-step task on a 16k window needs no compaction", async () => {
  const script = inTurn([read("notes.txt"), read("notes.txt"), DONE]);
  const project = await newProject(gateway, script, { files: FILES, model: { context_window: 16_384 } });

  expect(await project.result(["run", TASK])).toMatchObject({ steps: 3, compactions: 0 });
});

test("old tool output is shrunk first, with no summary, and the recent steps stay whole", async () => {
  const script = inTurn([...times(30, read("notes.txt")), DONE]);
  const project = await newProject(gateway, script, { files: FILES, model: { context_window: 16_384 } });

  expect(await project.result(["run", TASK])).toMatchObject({ compactions: 1 });

  const bodies = bodiesOf(project.model);
  const results = bodies.at(-1).messages.filter(({ role }) => role === "tool");
  expect(bodies.filter(isSummaryRequest)).toEqual([]);
  expect(results[0].content).toContain("cut to fit the window");
  expect(results.at(-1).content).toBe(bodies[1].messages.at(-1).content);
});

test("a summary keeps the current request and the check's output, and marks an earlier request as done", async () => {
  const fix = calling("write_file", { path: "fixed", content: "" });
  const make = calling("bash", { command: "echo x > by-command.txt" });
  const script = inTurn([{ content: "Pushed." }, make, DONE, ...times(12, WORDY), fix, DONE]);
  const project = await newProject(gateway, script, { files: FILES, model: SMALL, token: RUNS_UNASKED });
  await project.result(["run", "Push the branch"]);

  const check = "test -e fixed || { echo 'expected 4, got 5'; exit 1; }";
  const result = await project.result(
    ["resume", "--message", TASK, "--check", check, "--yes"],
    project.asApprover,
  );

  expect(result).toMatchObject({ outcome: "success" });
  const bodies = bodiesOf(project.model);
  const objection = bodies[3].messages.at(-1).content;
  const digest = bodies.at(-1).messages[1].content;
  expect(objection).toContain("expected 4, got 5");
  expect(digest).toContain(objection);
  expect(digest).toContain(`## The current request\n${TASK}`);
  expect(digest).toMatch(/which are done.*\n- Push the branch/);
  expect(digest).toContain("SUMMARY of the work.");
  expect(digest).toMatch(/read or written\n- notes.txt/);
  expect(digest).toMatch(/changed\n- by-command.txt/);
});

test("a request that is added to an unfinished one is kept along with it", async () => {
  const project = await newProject(gateway, inTurn([...times(12, WORDY), DONE]), {
    files: FILES,
    model: SMALL,
  });
  await project.result(["run", TASK, "--max-steps", "1"]);

  await project.result(["resume", "--message", "And be brief."]);

  expect(bodiesOf(project.model).at(-1).messages[1].content).toContain(`request\n${TASK}\n\nAnd be brief.`);
});

describe("a run recovers from", () => {
  test.each([
    ["a summary that fails", (_, response) => sendJson(response, { error: { message: "no" } }, 400)],
    ["an empty summary", () => ({ content: " " })],
    ["a summary that is a tool call", () => calling("write_file", { path: "never", content: "" })],
  ])("%s", async (_, summarise) => {
    const script = inTurn([...times(12, WORDY), DONE], summarise);
    const project = await newProject(gateway, script, { files: FILES, model: SMALL });

    expect(await project.result(["run", TASK])).toMatchObject({ answer: "Done.", changed_files: [] });
    expect(textOf(bodiesOf(project.model).at(-1))).toContain('Worked: read_file {"path":"notes.txt"}');
  });

  test("a summary that is longer than the window", async () => {
    const script = inTurn([...times(12, WORDY), DONE], () => ({ content: lines("summary", 1000) }));
    const project = await newProject(gateway, script, { files: FILES, model: SMALL });

    expect(await project.result(["run", TASK])).toMatchObject({ answer: "Done." });
    expect(Math.max(...bodiesOf(project.model).map((body) => tokensOf(body)))).toBeLessThan(8192);
  });

  test.each([
    ["one result", read("long.txt"), "long says thing number 0"],
    ["eight results", { calls: times(8, read("long.txt").calls[0]) }, "long says thing number 0"],
    ["a call", calling("write_file", { path: "big.txt", content: lines("big", 900) }), "- big.txt"],
  ])("%s larger than the window", async (_, reply, kept) => {
    const model = { context_window: 5000 };
    const project = await newProject(gateway, inTurn([reply, DONE]), { files: FILES, model });

    expect(await project.result(["run", TASK])).toMatchObject({ answer: "Done.", compactions: 1 });
    const bodies = bodiesOf(project.model);
    expect(Math.max(...bodies.map((body) => tokensOf(body)))).toBeLessThan(5000);
    expect(textOf(bodies.at(-1))).toContain(kept);
    expectPaired(bodies.at(-1).messages);
  });

  test("a window that is smaller than the model's entry says, and learns it", async () => {
    const script = withWindow(8000, inTurn([...times(40, WORDY), DONE]));
    const project = await newProject(gateway, script, { files: FILES, model: { context_window: 128_000 } });

    expect(await project.result(["run", TASK])).toMatchObject({ answer: "Done.", steps: 41 });
    expect(bodiesOf(project.model).filter((body) => tokensOf(body) > 8000)).toHaveLength(1);
  });

  test("a tokenizer that is far denser than the estimate", async () => {
    const script = withWindow(12_000, inTurn([...times(30, WORDY), DONE]), 1.5);
    const project = await newProject(gateway, script, { files: FILES, model: { context_window: 12_000 } });

    expect(await project.result(["run", TASK])).toMatchObject({ answer: "Done." });
    expect(bodiesOf(project.model).filter((body) => tokensOf(body, 1.5) > 12_000)).toEqual([]);
  });

  test("a provider that reports next to no usage", async () => {
    const reply = { ...WORDY, usage: { prompt_tokens: 10, completion_tokens: 5 } };
    const script = inTurn([...times(30, reply), DONE]);
    const project = await newProject(gateway, script, { files: FILES, model: SMALL });

    expect(await project.result(["run", TASK])).toMatchObject({ answer: "Done." });
    expect(Math.max(...bodiesOf(project.model).map((body) => tokensOf(body, 3)))).toBeLessThan(8192);
  });

  test("one overflow error in a short conversation, without staying that short", async () => {
    const refuse = (request, response) => withWindow(1, undefined)(request, response);
    const script = inTurn([...times(3, read("notes.txt")), refuse, ...times(3, read("notes.txt")), DONE]);
    const project = await newProject(gateway, script, { files: FILES });

    expect(await project.result(["run", TASK])).toMatchObject({ answer: "Done.", compactions: 1 });
  });

  test("a swap to a smaller model", async () => {
    const project = await newProject(gateway, () => WORDY, {
      files: FILES,
      model: { context_window: 128_000 },
    });
    const smaller = await gateway.model(inTurn([DONE]), SMALL);
    await project.result(["run", TASK, "--max-steps", "60"]);

    expect(await project.result(["resume", "-m", smaller.id])).toMatchObject({
      answer: "Done.",
      compactions: 1,
    });
    expect(tokensOf(bodiesOf(project.model).at(-1))).toBeGreaterThan(4 * 8192);
    expect(bodiesOf(smaller).map((body) => [isSummaryRequest(body), tokensOf(body) < 8192])).toEqual([
      [true, true],
      [false, true],
    ]);
  });
});

test("a run stops, and says why, when three compactions free nothing", async () => {
  const project = await newProject(
    gateway,
    withWindow(8192, () => DONE),
    { model: SMALL },
  );

  const result = await project.result(["run", lines("task", 900)]);

  expect(result).toMatchObject({ exitCode: 4, cause: "context_length_exceeded", compactions: 0 });
  expect(result.reason).toContain("3 compactions in a row freed next to nothing");
  expect(project.model.requests).toHaveLength(3);
});

test("a budget that runs out at the summary leaves the history whole", async () => {
  const costly = { ...WORDY, usage: { prompt_tokens: 8000, completion_tokens: 100_000 } };
  const project = await newProject(gateway, inTurn([WORDY, WORDY, costly]), { files: FILES, model: SMALL });

  const result = await project.result(["run", TASK, "--max-cost", "0.1"]);

  expect(result).toMatchObject({ cause: "max_cost", steps: 3, compactions: 0 });
});
