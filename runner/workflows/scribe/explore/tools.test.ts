import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { benchOf, refusal } from "../../../tools/tools.fixture.ts";
import { scratchFolder } from "../../../workspace/scratch.fixture.ts";
import { guidePaths } from "../guide/file.ts";
import { openSource } from "../inspect.ts";
import { Notebook, readNotes } from "../notes/notebook.ts";
import { NO_NOTES } from "../notes/schema.ts";
import { scoresOf } from "../scores.ts";
import { EMPTY_ORDERS, NUMBERING, SHOP, STORE, WEB, WEB_ON_STORE } from "../shop.fixture.ts";
import { noteTools } from "./tools.ts";

const LONG = Array.from({ length: 60 }, (_, index) => `export const setting${index + 1} = true;\n`).join("");

/** The note tools on a real survey. `show` stands for read_file. */
async function explorer(files = {}) {
  const paths = guidePaths(scratchFolder({ ...SHOP, ...files }));
  const source = await openSource(paths, scratchFolder());
  const notebook = new Notebook(paths.notes, NO_NOTES);
  const linesRead = [];
  const call = (name, args, only) =>
    benchOf(paths.root, noteTools({ notebook, source }, only)).call(name, args, { linesRead });
  const show = (path, first = 1, last = source.linesOf(path).length) =>
    linesRead.push({ path: join(paths.root, path), first, last });
  const scores = () => scoresOf(notebook.notes, source.survey);
  return { call, show, scores, linesRead, saved: () => readNotes(paths.notes) };
}

async function mapped(files) {
  const run = await explorer(files);
  for (const system of [WEB, STORE]) {
    for (const path of system.files) run.show(path);
    await run.call("note_system", system);
  }
  return run;
}

describe("a file is mapped", () => {
  test("only once enough of it has been read", async () => {
    const { call, show, scores } = await explorer({ "web/settings.js": LONG });
    const system = { ...WEB, files: ["web/settings.js"] };
    expect(await call("note_system", system)).toMatchObject(refusal("Call read_file on these first"));
    show("web/settings.js", 1, 19);
    expect(await call("note_system", system)).toMatchObject(refusal("Call read_file on these first"));
    show("web/settings.js", 41, 41);
    await call("note_system", system);
    expect(scores()).toMatchObject({ coverage: 1 / 5, read: 0 });
  });

  test("once, however it is spelt, and only if it is significant", async () => {
    const { call, show, scores } = await explorer();
    show("server.js");
    show("package.json");
    const files = ["server.js", "./server.js", "web/../server.js", "package.json", "../server.js", "web"];
    await call("note_system", { ...WEB, files });
    expect(await call("note_system", { ...STORE, files })).toMatchObject(refusal("Already in Web"));
    expect(scores()).toMatchObject({ mapped: 1, systems: [{ files: 1 }] });
  });

  test("to one system, and takes its insights along when it moves", async () => {
    const { call, saved } = await mapped();
    await call("note_insight", EMPTY_ORDERS);
    await call("note_dependency", WEB_ON_STORE);
    await call("note_system", { name: "store", files: ["web/orders.js"], move: true });
    expect(saved().systems).toMatchObject([
      { files: ["server.js"], insights: [] },
      { insights: [{ text: EMPTY_ORDERS.text }] },
    ]);
  });
});

describe("an insight", () => {
  test("cites the lines where its quote really is, however the quote is wrapped", async () => {
    const { call, saved } = await mapped();
    const quote = "export function placeOrder(order) { if (order.lines.length";
    await call("note_insight", { ...EMPTY_ORDERS, quote, line: 40 });
    expect(saved().systems[0].insights).toMatchObject([{ evidence: { first: 2, last: 3 } }]);
  });

  test.each([
    ["an invented quote", { quote: "if (order.total < 0) throw" }, "not in web/orders.js"],
    ["a quote that shows nothing", { quote: "order" }, "8 characters"],
    ["a quote from another file", { path: "server.js" }, "not in server.js"],
    ["another system's file", { path: NUMBERING.path, quote: NUMBERING.quote }, "is in Store"],
    ["a file that was not read", { path: "package.json", quote: '"name": "shop"' }, "have not read"],
    ["a secret file", { path: ".env" }, "no file that can be cited"],
    ["scribe's own guide", { path: "ARCHITECTURE.md" }, "no file that can be cited"],
    ["an import that is not there", { text: "store/disk.js imports server.js to find routes." }, "no import"],
    ["a cycle that is not there", { text: "Web and Store have a circular dependency." }, "no cycle"],
    ["an absence with no search", { text: "There is no logging of refused orders." }, "Give `absent`"],
    ["an absence that is untrue", { absent: "throw new", path: "web" }, "finds web/orders.js:3"],
    ["an absence from nowhere", { absent: "throw new", path: "docs" }, "no files under docs"],
    ["a search that cannot run", { absent: "(" }, "Fix the pattern"],
  ])("with %s is refused", async (_, cheat, why) => {
    const { call, saved } = await mapped({ ".env": "KEY=1", "ARCHITECTURE.md": EMPTY_ORDERS.quote });
    const before = saved();
    expect(await call("note_insight", { ...EMPTY_ORDERS, ...cheat })).toMatchObject(refusal(why));
    expect(saved()).toEqual(before);
  });

  test("needs its very lines to have been read in this run", async () => {
    const { call, show, linesRead } = await mapped();
    linesRead.length = 0;
    show("web/orders.js", 1, 2);
    expect(await call("note_insight", EMPTY_ORDERS)).toMatchObject(refusal("have not read that part"));
  });

  test("may name a cycle that is real", async () => {
    const { call } = await mapped({ "store/disk.js": `import "../server.js";\n${SHOP["store/disk.js"]}` });
    const text = "Web and Store have a circular dependency.";
    expect(await call("note_insight", { ...EMPTY_ORDERS, text })).toMatchObject({ ok: true });
  });

  test.each([
    ["is short", { text: "It checks orders.", quote: "return saveOrder(order)" }],
    ["is one word many times", { text: "order ".repeat(20), quote: "return saveOrder(order)" }],
    ["repeats another's words", { text: `Also: ${EMPTY_ORDERS.text}`, quote: "return saveOrder(order)" }],
    ["repeats another's lines", { text: NUMBERING.text }],
    ["is a search for nonsense", { text: NUMBERING.text, absent: "zzzqqq", path: "web" }],
  ])("that %s is kept, and earns nothing", async (_, padding) => {
    const { call, scores, saved } = await mapped();
    await call("note_insight", EMPTY_ORDERS);
    const before = scores();
    await call("note_insight", { ...EMPTY_ORDERS, ...padding });
    expect(saved().systems[0].insights).toHaveLength(2);
    expect(scores()).toEqual(before);
  });

  test.each([
    ["denies what it looks for", "There is no retry", "\\bretry\\b|backoff", undefined],
    ["denies something else", "There is no retry", "retry.*zzz", expect.stringContaining("do not name")],
    ["denies nothing", "PostgreSQL is asked", "postgres", expect.stringContaining("do not say so")],
  ])("of an absence that %s", async (_, start, absent, warning) => {
    const { call, saved } = await mapped();
    const text = `${start} when an order fails to be saved, so the customer has to send it again by hand.`;
    await call("note_insight", { system: "Web", text, absent, path: "web" });
    expect(saved().systems[0].insights[0].warning).toEqual(warning);
  });

  test("keeps a secret on its lines out of the notes, and the lines below a key keep their numbers", async () => {
    const key = `-----BEGIN PRIVATE KEY-----\n${"A".repeat(64)}\n-----END PRIVATE KEY-----`;
    const code = `const key = \`${key}\`;\nconnect("postgres://shop:made-up-word@db/shop");\n`;
    const { call, saved } = await mapped({ "server.js": code });
    await call("note_insight", { ...EMPTY_ORDERS, path: "server.js", quote: 'connect("postgres' });
    expect(saved().systems[0].insights[0].evidence).toMatchObject({
      first: 4,
      text: 'connect("postgres://shop:[masked]@db/shop");',
    });
  });

  test("cannot lay a cycle inside one system on two", async () => {
    const { call } = await mapped({ "store/disk.js": `import "./orders.js";\n${SHOP["store/disk.js"]}` });
    const noting = (text) => call("note_insight", { ...NUMBERING, text });
    expect(await noting("Web and Store have a circular dependency.")).toMatchObject(refusal("no cycle"));
    expect(await noting("The two files of Store import each other.")).toMatchObject({ ok: true });
  });

  test("can be dropped, and its id is not used again", async () => {
    const { call } = await mapped();
    await call("note_insight", EMPTY_ORDERS);
    await call("drop_note", { id: "F1" });
    expect((await call("note_insight", EMPTY_ORDERS)).content).toBe("Kept as F2, citing web/orders.js:3.");
  });
});

describe("a dependency", () => {
  const backwards = { system: "Store", on: "Web", mechanism: "It answers the route for orders." };
  const quoted = { path: "store/orders.js", quote: 'append("orders.log"' };

  test("that is in the graph counts once", async () => {
    const { call, scores } = await mapped();
    await call("note_dependency", WEB_ON_STORE);
    await call("note_dependency", WEB_ON_STORE);
    expect(scores().systems[0].dependencies).toBe(1);
  });

  test.each([
    ["the wrong way round", {}, "No file of Store imports one of Web"],
    ["on itself", { on: "Store" }, "itself"],
    ["on no system", { on: "Billing" }, "no system"],
    ["through a name that only one side has", { ...quoted, via: "orders.log" }, "must be both"],
    ["through a name that is everywhere", { ...quoted, via: "order" }, "too common"],
    ["through a keyword", { ...quoted, quote: "export function saveOrder", via: "function" }, "too common"],
    [
      "through the other's import",
      { ...quoted, quote: "export function saveOrder", via: "saveOrder" },
      "other way",
    ],
  ])("%s is refused", async (_, cheat, why) => {
    const { call, scores } = await mapped();
    expect(await call("note_dependency", { ...backwards, ...cheat })).toMatchObject(refusal(why));
    expect(scores().systems[1].dependencies).toBe(0);
  });

  test("with no import stands on a rare name that both sides use", async () => {
    const { call, show, scores } = await mapped({ "report.js": 'const rows = read("orders.log");\n' });
    show("report.js");
    await call("note_system", { name: "Report", description: "Adds up the day.", files: ["report.js"] });
    const shared = { path: "report.js", quote: 'read("orders.log")', via: "orders.log" };
    await call("note_dependency", {
      system: "Report",
      on: "Store",
      mechanism: "It reads its log.",
      ...shared,
    });
    expect(scores().systems[2].dependencies).toBe(1);
  });
});

test("no note can have a link followed out of the repository", async () => {
  const paths = guidePaths(scratchFolder(SHOP));
  symlinkSync(join(scratchFolder({ private: "Not the project's." }), "private"), join(paths.root, "link"));
  expect((await openSource(paths, scratchFolder())).linesOf("link")).toEqual([]);
});

test("a revisit changes no other system", async () => {
  const { call } = await mapped();
  expect(await call("note_insight", NUMBERING, "Web")).toMatchObject(refusal("changes only Web"));
  expect(await call("note_insight", EMPTY_ORDERS, "Web")).toMatchObject({ ok: true });
});
