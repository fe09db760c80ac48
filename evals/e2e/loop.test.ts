import { fdatasyncSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { Api } from "../../runner/client/api.ts";
import { RunGateway } from "../../runner/client/run-gateway.ts";
import { JOURNAL_FORMAT, RunSettings } from "../../runner/journal/events.ts";
import { Journal } from "../../runner/journal/journal.ts";
import { journalPath, readJournal } from "../../runner/journal/stored-runs.ts";
import { runLoop } from "../../runner/loop/loop.ts";
import { inOrder } from "../../runner/workflows/demo/scripted-model.ts";
import { scratchFolder } from "../../runner/workspace/scratch.fixture.ts";
import { calling } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { startService } from "../support/service.ts";

vi.mock("node:fs", { spy: true });

const gateway = useGateway();
const DONE = { content: "Done." };
const LIST = calling("bash", { command: "ls" });

/** The loop in this process, on a real journal and gateway. Its `bash` runs nothing, and answers as `run` does. */
async function loopOn(
  steps,
  { run = () => ({ ok: true, content: "" }), observe = () => undefined, ...parts } = {},
) {
  const [model, token, home] = [
    await gateway.model(inOrder(...steps)),
    await gateway.token(),
    scratchFolder(),
  ];
  const workspace = scratchFolder();
  const { id, tools } = await token.ok("POST /v1/runs", { workspace, sandboxed: false, tools: ["bash"] });
  const settings = RunSettings.parse({
    model: model.id,
    window: 32_768,
    vision: false,
    checks: [],
    no_check: true,
  });
  const opening = {
    type: "run_started",
    format: JOURNAL_FORMAT,
    snapshot: "1".repeat(40),
    taken_at: Date.now(),
  };
  const journal = Journal.create(
    home,
    { ...opening, run_id: id, workspace, task: "Go", system: "", tools, settings },
    observe,
  );
  onTestFinished(() => journal.close());
  const clientOf = (url) =>
    new RunGateway(new Api({ url, token: token.secret }), { run: id, actsAs: id }, () => undefined);
  const agent = {
    journal,
    gateway: clientOf(gateway.url),
    firstSnapshot: { begin: () => undefined, taken: async () => undefined },
    tools: [{ name: "bash", effect: "execute", run }],
    guards: [],
    compactor: { compact: async () => undefined },
    maxSteps: 10,
    signal: new AbortController().signal,
    observe,
    ...parts,
  };
  return { agent, clientOf, path: journalPath(home, id), readBack: () => readJournal(home, id).state };
}

test("an action is journalled, and flushed to disk, before its tool starts", async () => {
  let [flushed, flushedAtStart] = ["", ""];
  const { agent, path } = await loopOn([LIST, DONE], {
    run() {
      flushedAtStart = flushed;
      return { ok: true, content: "" };
    },
  });
  vi.mocked(fdatasyncSync).mockImplementation(() => {
    flushed = readFileSync(path, "utf8");
  });
  onTestFinished(() => vi.mocked(fdatasyncSync).mockReset());

  await runLoop(agent);

  expect(flushedAtStart.trimEnd().split("\n").at(-1)).toContain('"type":"action_started"');
});

test("the journal alone gives the run's state, whenever it is read", async () => {
  const objecting = {
    name: "once",
    review: async ({ rejections }) =>
      rejections === 0 ? { kind: "reject", feedback: "Again." } : { kind: "pass" },
  };
  const { agent, readBack } = await loopOn([LIST, LIST, LIST, DONE, DONE], {
    run: () => ({ ok: false, content: "No." }),
    guards: [objecting],
  });
  await runLoop(agent);

  vi.setSystemTime(Date.now() + 86_400_000);
  onTestFinished(() => vi.useRealTimers());

  expect(agent.journal.state.history.filter(({ kind }) => kind === "note")).toHaveLength(2);
  expect(readBack()).toEqual(agent.journal.state);
});

test("an observer that never answers holds nothing up", async () => {
  const seen = new Set();
  const { agent } = await loopOn([calling("bash", { command: "git push" }), DONE], {
    observe: ({ type }) => new Promise(() => seen.add(type)),
    approver: ({ id }) => ({
      seconds: 30,
      ask: () => gateway.admin.ok(`POST /v1/approvals/${id}/decision`, { decision: "approve" }),
    }),
    run(_, { onOutput }) {
      onOutput("Pushed.");
      return { ok: true, content: "" };
    },
  });

  expect(await runLoop(agent)).toMatchObject({ outcome: "unverified" });
  expect([...seen]).toEqual(
    expect.arrayContaining(["approval_needed", "action_started", "tool_output", "text"]),
  );
});

test("with no gateway, not even the user's own check runs", async () => {
  const run = vi.fn(() => ({ ok: true, content: "" }));
  const { agent, clientOf } = await loopOn([DONE], { run });
  await runLoop(agent);
  const gone = await startService((_, response) => response.destroy());
  const checking = {
    name: "check",
    review: ({ act }) =>
      act({ tool: "bash", arguments: { command: "ls" }, source: "check" }).then(() => ({ kind: "pass" })),
  };

  const ending = await runLoop({ ...agent, gateway: clientOf(gone.url), guards: [checking] });

  expect(ending).toMatchObject({ outcome: "incomplete", cause: "unreachable" });
  expect(run).not.toHaveBeenCalled();
});
