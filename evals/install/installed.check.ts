// Tries the copy of Gatehouse whose command INSTALLED names. `.ci/packed-install` makes one and runs this.
import { cpSync, readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { SAMPLE_CHECK, SAMPLE_SOLUTION } from "../../runner/workflows/demo/sample.ts";
import { inOrder, startScriptedModel } from "../../runner/workflows/demo/scripted-model.ts";
import { needs } from "../../runner/workspace/needs.fixture.ts";
import { scratchFolder } from "../../runner/workspace/scratch.fixture.ts";
import { calling } from "../support/chat.ts";
import { startCloudflare } from "../support/cloudflare.ts";
import { fakeGguf } from "../support/hub.ts";
import { startService } from "../support/service.ts";

const SAMPLE = "runner/workflows/demo/sample";
const DONE = { content: "Done." };

const command = process.env.INSTALLED;
if (!command) throw new Error("Set INSTALLED to an installed gatehouse command, or run .ci/packed-install.");
const root = join(realpathSync(command), "../..");

const namesIn = (folder) => readdirSync(folder, { recursive: true }).sort();

/** Someone new, in a folder of these files, with a scripted model if there is a script. Each command must succeed. */
async function newcomer({ files, script, env: more } = {}) {
  const [folder, home] = [scratchFolder(files), scratchFolder()];
  const model = script && (await startScriptedModel(script));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: scratchFolder(),
    GATEHOUSE_HOME: join(home, "state"),
    GATEHOUSE_DISCOVER: model?.baseUrl ?? "off",
    ...more,
  };
  const gatehouse = (...args) => execa(command, args, { cwd: folder, env, extendEnv: false, input: "" });
  onTestFinished(() => Promise.all([gatehouse("gateway", "stop"), model?.close()]));
  const result = async (...args) => JSON.parse((await gatehouse(...args, "--json")).stdout);
  return { folder, model, gatehouse, result };
}

test.each([
  ["evals/tasks", "evals/tasks"],
  ["migrations", "migrations"],
  ["dist/sample", SAMPLE],
])("npm dropped or renamed nothing in %s", (packed, source) => {
  expect(namesIn(join(root, packed))).toEqual(namesIn(source).filter((name) => !name.startsWith("meta")));
});

test("it holds no source, and the licences of what is bundled", () => {
  expect(namesIn(root).filter((name) => /^(?!node_modules).*\.ts$/.test(name))).toEqual([]);
  expect(readFileSync(join(root, "dist/NOTICES.txt"), "utf8")).toMatch(
    /^hono .*Permission is hereby granted/ms,
  );
});

test("the demo succeeds", async () => {
  const { result } = await newcomer();

  expect(await result("demo")).toMatchObject({ outcome: "success" });
});

test("a run searches, edits and is verified", async () => {
  const { folder, model, result } = await newcomer({ script: SAMPLE_SOLUTION });
  cpSync(SAMPLE, folder, { recursive: true });

  const receipt = await result("run", "Fix the test", "--check", SAMPLE_CHECK, "--yes");

  expect(receipt).toMatchObject({ outcome: "success", changed_files: ["src/split.js"] });
  expect(JSON.stringify(model.requests.at(-1).body.messages)).toMatch(
    /split\.js\W+n?\d+:export function splitBill/,
  );
});

test("a run loads the packages for MCP and for reading a page", async () => {
  const site = await startService((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<p>Caf&eacute;</p>"),
  );
  const sample = { command: "node", args: [resolve("evals/support/mcp-server.js"), "stdio"] };
  const { model, result } = await newcomer({
    files: { ".mcp.json": JSON.stringify({ mcpServers: { sample } }) },
    script: inOrder(calling("mcp__sample__add", { a: 1, b: 2 }), calling("fetch", { url: site.url }), DONE),
  });

  await result("run", "Go", "--no-check", "--no-sandbox", "--yes");

  expect(JSON.stringify(model.requests.at(-1).body.messages)).toMatch(/sum 3.*Café/);
});

test("models test loads OpenAI's client", async () => {
  const script = ({ body }) => (body.tools ? calling("read_file", { path: "notes.txt" }) : DONE);
  const { result } = await newcomer({ script });

  expect(await result("models", "test")).toMatchObject({ passed: true });
});

test("models pull loads the reader of GGUF files", async () => {
  const bin = scratchFolder();
  symlinkSync(resolve("evals/support/llama-server.js"), join(bin, "llama-server"));
  const { folder, gatehouse } = await newcomer({ env: { PATH: `${bin}:${process.env.PATH}` } });
  writeFileSync(join(folder, "tiny.gguf"), fakeGguf(8192));

  const { stdout, stderr } = await gatehouse("models", "pull", "./tiny.gguf");

  expect(stdout + stderr).toContain("a window of 8192 tokens");
});

test("the browser runs a page's script", needs("Chromium"), async () => {
  const { model, result } = await newcomer({
    files: { "index.html": "<script>document.write('Total: ' + 6 * 7)</script>" },
    script: inOrder(calling("browser", { action: "open", url: "index.html" }), DONE),
  });

  await result("run", "Look at the page", "--no-check", "--yes");

  expect(model.requests.at(-1).body.messages.at(-1).content).toContain("Total: 42");
});

test("an eval scores one of the tasks that come with it", needs("bubblewrap"), async () => {
  const [task, path] = ["js-fix-top-scores", "scores.js"];
  const content = readFileSync(join("evals/tasks", task, "solution", path), "utf8");
  const script = inOrder(calling("read_file", { path }), calling("write_file", { path, content }), DONE);
  const { result } = await newcomer({ script });

  expect(await result("eval", "--task", task)).toMatchObject({ summary: [{ scored: 1, passed: 1 }] });
});

test("scribe loads its native and its WebAssembly parsers", async () => {
  const files = { "a.py": "import b", "b.py": "f()", "a.ts": 'import "./b";', "b.ts": "f();" };
  const { result } = await newcomer({ files });

  expect((await result("scribe", "scan")).imports).toEqual([
    ["a.py", "b.py"],
    ["a.ts", "b.ts"],
  ]);
});

test("deploy brings a Worker up on a stand-in for Cloudflare", async () => {
  const cloudflare = await startCloudflare(() => new Response(null, { status: 502 }));
  onTestFinished(cloudflare.close);
  const { result } = await newcomer({ env: cloudflare.env });

  expect(await result("deploy")).toMatchObject({ url: cloudflare.url, logged_in: true });
});
