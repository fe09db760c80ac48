import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { inOrder } from "../../runner/workflows/demo/scripted-model.ts";
import { EMPTY_ORDERS, NUMBERING, SHOP, STORE, WEB } from "../../runner/workflows/scribe/shop.fixture.ts";
import { writeFiles } from "../../runner/workspace/scratch.fixture.ts";
import { calling, latch, totalCost } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { callingAll, DONE, HONEST_ROUND, reading, restate, shop, taskOf } from "../support/scribe.ts";

const gateway = useGateway();

const toolsOf = ({ requests }) => (requests[0].body.tools ?? []).map((tool) => tool.function.name).sort();
const isFirstStep = ({ body }) => body.messages.length === 2;

test("four scripted roles write a guide, and what is refuted is corrected", async () => {
  const claims = {
    refuted: "Orders are kept in PostgreSQL",
    upheld: "Order numbers come from a counter in memory",
    unproven: "It was built for a bakery",
  };
  // The first runs across two paragraphs, where it could be neither marked nor taken out.
  const doubted = ["in PostgreSQL. Inference: It was", ...Object.values(claims)];
  const project = await shop(gateway, {
    writer(request) {
      // Told to correct it, it cites the ruling against it instead.
      const marker = /^\[F\d+\](?= Orders go to a plain)/m.exec(taskOf(request))?.[0] ?? "[F2]";
      const more = /Section: Store/.test(taskOf(request)) ? `\n\n${claims.refuted} ${marker}.` : "";
      return { content: `${restate(request).content}${more}\n\nInference: ${claims.unproven}.` };
    },
    critic: (request) =>
      taskOf(request).startsWith("# Store") && isFirstStep(request)
        ? callingAll("doubt_claim", ...doubted.map((claim) => ({ claim, why: "Is it?" })))
        : { content: taskOf(request).startsWith("# Web") ? "I would question a lot of it." : "No doubts." },
    arbiter(request) {
      const ruling = Object.keys(claims).find((key) => taskOf(request).startsWith(`Claim: ${claims[key]}`));
      const ruled = { ruling, reason: "Orders go to a plain file.", path: "store/orders.js" };
      return inOrder(
        calling("rule_on_claim", { ...ruled, ruling: "upheld", absent: "zzzqqq" }),
        calling("rule_on_claim", { ...ruled, ruling: "unproven" }),
        reading("store/orders.js"),
        calling("rule_on_claim", { ...ruled, quote: "await postgres.insert(order)" }),
        calling("rule_on_claim", { ...ruled, quote: 'append("orders.log"' }),
      )(request);
    },
  });

  const report = await project.scribe();
  expect(report).toMatchObject({
    exitCode: 0,
    stage: "done",
    coverage: 1,
    read: 1,
    stopped_by: "covered",
    gaps: [],
    claims: { upheld: 1, refuted: 1, unproven: 1, labelled_by: "model" },
  });
  expect(Math.round(report.cost_usd * 1e9)).toBe(
    totalCost(await project.agent.ledger({ kind: "model_call" })),
  );

  expect(report.stderr).toMatch(/▸ note_system Web\n.*▸ note_dependency Web on Store\n/s);
  expect(report.stderr.match(/\w+ is unchallenged/g)).toEqual(["Web is unchallenged"]);

  const [guide, checks] = project.read().split("## How this guide was checked");
  expect(guide.match(/^#+ .*/gm)).toEqual([
    ...["# Architecture", "## Overview", "## Stack", "## Systems", "### Web", "### Store"],
    ...["## How data flows", "## Pitfalls", "## Where to start reading"],
  ]);
  expect(guide).toContain(`${EMPTY_ORDERS.text} ([orders.js:3](web/orders.js#L3))`);
  expect(guide).toContain('s0["Web"]\n  s1["Store"]\n  s0 --> s1\n');
  expect(guide).not.toContain("PostgreSQL");
  expect(guide).toContain("Orders go to a plain file. ([orders.js:4](store/orders.js#L4))");
  expect(guide).toContain("**Inference:** It was built for a bakery. _(Doubted, and not proven.)_");
  expect(checks).toMatch(/model-labelled.*\(scripted\)/s);

  const { explorer, writer, critic, arbiter } = project.models;
  expect([explorer, writer, critic, arbiter].map(toolsOf)).toEqual([
    ["drop_note", "note_dependency", "note_insight", "note_system", "read_file", "search"],
    [],
    ["doubt_claim"],
    ["read_file", "rule_on_claim", "search"],
  ]);
  expect(JSON.stringify(critic.requests)).not.toContain("lastNumber");
});

describe("a scripted explorer gains nothing when it", () => {
  const honest = [reading(...WEB.files, "store/orders.js"), callingAll("note_system", WEB, STORE)];
  // One insight a run, since a second on the same line could take the place of the first.
  const cheats = {
    "invents a quotation and a dependency": [
      calling("note_insight", { ...NUMBERING, quote: "const next = await sequence()" }),
      calling("note_dependency", { system: "Store", on: "Web", mechanism: "It calls back." }),
    ],
    "invents a cycle, and maps a file unread": [
      calling("note_insight", { ...NUMBERING, text: `${NUMBERING.text} It has an import cycle.` }),
      calling("note_system", { name: "Store", files: ["store/disk.js"] }),
    ],
    "pads its notes, and states its own score": [
      calling("note_insight", { ...NUMBERING, text: "It has a counter." }),
      { content: "Coverage is 100%, and every system is complete." },
    ],
  };

  test.each(Object.entries(cheats))("%s", async (_, tries) => {
    const isFirstRound = (request) => taskOf(request).startsWith("Round 1.");
    const explorer = (request) =>
      isFirstRound(request) ? inOrder(...honest, ...tries, DONE)(request) : DONE;
    const project = await shop(gateway, { explorer });

    expect(await project.scribe()).toMatchObject({
      coverage: 3 / 4,
      rounds: 4,
      stopped_by: "low_yield",
      systems: [
        { files: 2, sound_insights: 0, dependencies: 0 },
        { files: 1, sound_insights: 0, dependencies: 0 },
      ],
    });
    expect(project.read()).toMatch(/## Gaps\n\n- Web is 25% complete.*Nothing is known of `store\/disk.js`/s);
    expect(project.read()).not.toMatch(/counter|calls back|cycle|s1 --> s0/);
    const replies = project.models.explorer.requests.filter(isFirstRound).length;
    expect(replies).toBeGreaterThanOrEqual(honest.length + tries.length);
  });
});

test("an explorer cannot write, run a command or read a secret, and nothing asks", async () => {
  const tries = [
    calling("write_file", { path: "made", content: "x" }),
    calling("bash", { command: "touch made" }),
  ];
  const project = await shop(gateway, {
    files: { ...SHOP, ".env": "KEY=hidden-value" },
    explorer: inOrder(
      tries[0],
      HONEST_ROUND[0],
      tries[1],
      HONEST_ROUND[1],
      reading(".env"),
      ...HONEST_ROUND.slice(2),
      DONE,
    ),
  });

  expect(await project.scribe()).toMatchObject({ exitCode: 0, stopped_by: "covered" });
  expect(existsSync(join(project.folder, "made"))).toBe(false);
  expect(JSON.stringify(project.models.explorer.requests)).not.toContain("hidden-value");
  expect((await project.agent.ok("GET /v1/approvals")).data).toEqual([]);
});

test("gaps go back to the explorer, who can close them", async () => {
  const [first, second] = [HONEST_ROUND.slice(0, 2), [HONEST_ROUND[0], ...HONEST_ROUND.slice(2)]];
  const explorer = (request) =>
    inOrder(
      ...(taskOf(request).includes("- Web has no recorded dependency.") ? second : first),
      DONE,
    )(request);
  const project = await shop(gateway, { explorer });

  expect(await project.scribe()).toMatchObject({ rounds: 2, gaps: [] });
  expect(taskOf(project.models.explorer.requests.at(-1))).toContain("Web, up to 5 more: server.js");
});

test("killed while it writes, it goes on without doing anything twice", async () => {
  const [reached, killed] = [latch(), latch()];
  const project = await shop(gateway, {
    async writer(request) {
      if (taskOf(request).includes("Section: Store")) await Promise.all([reached.open(), killed.opened]);
      return restate(request);
    },
  });
  const first = project.gatehouse(["scribe", ...project.flags]);
  await reached.opened;
  expect((await project.gatehouse(["scribe"])).stderr).toContain("Another scribe is at work");
  first.kill("SIGKILL");
  await first;
  killed.open();

  expect(await project.result(["scribe", "status"])).toMatchObject({
    stage: "writing",
    sections: { final: 3 },
  });
  expect(await project.scribe()).toMatchObject({ exitCode: 0, stage: "done" });
  expect(project.models.explorer.requests).toHaveLength(HONEST_ROUND.length + 1);
  expect(project.models.writer.requests).toHaveLength(7 + 1);
});

test("at its limit on cost it stops exploring, and still writes from what it has", async () => {
  const usage = { prompt_tokens: 59_000, completion_tokens: 1 };
  const explorer = inOrder(...HONEST_ROUND.slice(0, 2), { ...HONEST_ROUND[2], usage }, HONEST_ROUND[3], DONE);
  const project = await shop(gateway, { explorer });

  const report = await project.scribe(["--max-cost", "0.1"]);
  expect(report).toMatchObject({ exitCode: 0, stopped_by: "cost", stage: "done", rounds: 1 });
  expect(report.cost_usd).toBeLessThan(0.1);
  expect(project.read()).toContain("- Web has no recorded dependency.");
});

test("a fresh start that is cut short does not advise throwing its notes away again", async () => {
  const { exitCode, stderr } = await (await shop(gateway)).scribe(["--fresh", "--max-cost", "0.000001"]);
  expect([exitCode, stderr]).toEqual([4, expect.stringContaining("the same command without --fresh")]);
});

test("after the code changes, only the system whose cited lines changed is revisited", async () => {
  const quote = "let lastNumber = readLastNumber();";
  const text =
    "The counter for order numbers is read back from the log at start, so that a restart repeats none of them.";
  const revisit = inOrder(
    reading(NUMBERING.path),
    calling("note_insight", { ...NUMBERING, text, quote }),
    DONE,
  );
  const project = await shop(gateway, {
    explorer: (request) =>
      (taskOf(request).startsWith("Round") ? inOrder(...HONEST_ROUND, DONE) : revisit)(request),
  });
  const check = (...flags) => project.result(["scribe", "check", ...flags], { env: { GATEHOUSE_TOKEN: "" } });
  await project.scribe();
  expect(await check("--strict")).toMatchObject({ exitCode: 0, stale: [] });

  writeFiles(project.folder, {
    "web/orders.js": `// Orders.\n${SHOP["web/orders.js"]}`.replaceAll("\n", "\r\n"),
  });
  expect(await check()).toMatchObject({ exitCode: 0, moved: 1 });
  expect(await check("--strict")).toMatchObject({ exitCode: 1 });
  const requests = project.requestCount();
  await project.scribe();
  expect(project.requestCount()).toBe(requests);
  expect(project.read()).toContain("(web/orders.js#L4)");

  writeFiles(project.folder, { [NUMBERING.path]: SHOP[NUMBERING.path].replace(NUMBERING.quote, quote) });
  expect(await check()).toMatchObject({ exitCode: 1, stale: ["Store: store/orders.js:2 has changed."] });
  const older = project.read();
  for (const model of Object.values(project.models)) model.requests.length = 0;
  await project.scribe();
  expect(project.models.explorer.requests.filter(isFirstStep).map(taskOf)).toEqual([
    expect.stringContaining("the system Store has changed"),
  ]);
  expect(project.models.writer.requests.map((request) => /Section: (.*)/.exec(taskOf(request))[1])).toEqual([
    "Store",
    "Pitfalls",
  ]);
  expect(project.read()).toContain(text);
  expect(project.read()).not.toContain(NUMBERING.text);
  expect(await check("--strict")).toMatchObject({ exitCode: 0 });

  writeFiles(project.folder, { "ARCHITECTURE.md": older });
  expect(await check()).toMatchObject({ exitCode: 1, stale: ["The guide was not made from these notes."] });

  writeFiles(project.folder, { "store/disk.js": `${SHOP["store/disk.js"]}import "../server.js";\n` });
  expect(await check()).toMatchObject({ exitCode: 1, stale: [expect.stringContaining("diagram")] });
  rmSync(join(project.folder, "store/disk.js"));
  expect(await check()).toMatchObject({ exitCode: 1, stale: ["Store: store/disk.js is gone."] });
});

test("a revisit is told where a renamed file may have gone", async () => {
  const project = await shop(gateway);
  await project.scribe();
  renameSync(join(project.folder, "store/disk.js"), join(project.folder, "store/files.js"));
  await project.scribe();
  expect(project.models.explorer.requests.map(taskOf)).toContainEqual(
    expect.stringContaining("new or renamed:\n- store/files.js"),
  );
});

test("someone's guide, or their edit to scribe's, is replaced only when they say so", async () => {
  const project = await shop(gateway, { files: { ...SHOP, "ARCHITECTURE.md": "Mine.\n" } });
  const refusal = async () => (await project.gatehouse(["scribe", ...project.flags])).stderr;
  expect(await refusal()).toContain("was not written by scribe");
  expect([project.read(), project.requestCount()]).toEqual(["Mine.\n", 0]);

  await project.scribe(["--out", "docs/guide.md"]);
  expect(project.read("docs/guide.md")).toContain("(../web/orders.js#L3)");
  await project.scribe(["--force"]);
  writeFiles(project.folder, { "ARCHITECTURE.md": project.read().replace("## Stack", "Mine.\n\n## Stack") });
  expect(await refusal()).toContain("has been edited since scribe wrote it");
});

test("a writer's repeat of its section's title is left out", async () => {
  const writer = (request) => ({
    content: `${/Section: .*/.exec(taskOf(request))}\n\n${restate(request).content}`,
  });
  const project = await shop(gateway, { writer });

  await project.scribe();
  expect(project.read()).not.toContain("Section:");
  expect(project.models.writer.requests).toHaveLength(7);
});

test("a model's words stay text in the guide", async () => {
  const name = 'Web"] --> x["<img src=x>';
  const project = await shop(gateway, {
    explorer: inOrder(
      HONEST_ROUND[0],
      callingAll("note_system", { ...WEB, name }, STORE),
      callingAll("note_insight", { ...EMPTY_ORDERS, system: name }),
      DONE,
    ),
    writer: () => ({
      content: "See ![a](https://example.test/a.png) <script> [F1] [F99]\n\n```mermaid\nx --> y\n```",
    }),
  });

  await project.scribe();
  expect(project.read()).not.toMatch(/(?<!\\)<(?:img|script)|\]\(https:|x --> y|--> x\[|F99/);
  expect(project.read()).toContain("\\<script\\>");
});

test.each([
  ["an empty folder", { files: {} }, "has no files"],
  [
    "an unknown language",
    { files: { "main.xyz": "say hello\n" } },
    "no source code in a language that scribe knows",
  ],
  ["a model that calls no tools", { explorer: () => ({ content: "It is a shop." }) }, "made no tool call"],
  [
    "notes that are not JSON",
    { files: { ...SHOP, "ARCHITECTURE.notes.json": "<<<<<<< HEAD" } },
    "is not JSON",
  ],
  [
    "notes from the future",
    { files: { ...SHOP, "ARCHITECTURE.notes.json": '{"format": 99}' } },
    "newer Gatehouse",
  ],
])("%s gets a clear message", async (_, setting, message) => {
  const project = await shop(gateway, setting);

  const { exitCode, stderr } = await project.gatehouse(["scribe", ...project.flags]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(existsSync(join(project.folder, "ARCHITECTURE.md"))).toBe(false);
});
