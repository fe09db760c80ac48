import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { redirectTo, refOf, startSite } from "../../runner/tools/browser/browser.fixture.ts";
import { needs } from "../../runner/workspace/needs.fixture.ts";
import { ifReadable } from "../../runner/workspace/readable.ts";
import { scratchFolder } from "../../runner/workspace/scratch.fixture.ts";
import { calling, latch } from "../support/chat.ts";
import { useGateway } from "../support/gateway.ts";
import { scriptedProject } from "../support/scripted-project.ts";

const gateway = useGateway();
const browser = (action, more) => calling("browser", { action, ...more });
const open = (url) => browser("open", { url });
const RUN = ["run", "Look at the page", "--no-check"];

const scripted = (steps, options) => scriptedProject(gateway, steps, options);

/** A shop whose cart misspells a field. */
const SHOP = {
  "package.json": '{"type": "module"}',
  "server.js": `import { readFile } from "node:fs/promises";
    import { createServer } from "node:http";
    createServer(async ({ url }, response) => {
      const isScript = url === "/cart.js";
      response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
      response.end(await readFile(isScript ? "cart.js" : "index.html"));
    }).listen(5173, "localhost", () => console.log("ready"));`,
  "index.html": `<button>Add tea</button><output>Empty</output><script type="module">
    import { total } from "/cart.js";
    document.querySelector("button").onclick = () =>
      document.querySelector("output").value = total({ items: [{ price: 4 }] });</script>`,
  "cart.js":
    'export const total = (cart) => "Total: " + cart.itmes.reduce((sum, { price }) => sum + price, 0);',
  "check.js":
    'import { total } from "./cart.js"; process.exit(total({ items: [{ price: 2 }] }) === "Total: 2" ? 0 : 1);',
};

describe("with Chromium and bubblewrap", needs("Chromium", "bubblewrap"), () => {
  test("an agent starts a dev server, finds a bug in the page, fixes it and is verified, and nobody is asked", async () => {
    const addTea = (page) => browser("click", { ref: refOf(page, '"Add tea"') });
    const project = await scripted(
      [
        open("localhost:5173"),
        calling("bash", { command: "node server.js", background: true }),
        calling("bash", { command: "until (: </dev/tcp/localhost/5173) 2>/dev/null; do sleep 0.1; done" }),
        open("http://localhost:5173"),
        addTea,
        browser("console"),
        (log) =>
          calling("edit_file", {
            path: /5173\/(\w+\.js):1/.exec(log)[1],
            old_string: "itmes",
            new_string: "items",
          }),
        open("http://localhost:5173"),
        addTea,
      ],
      { files: SHOP },
    );

    const result = await project.result(["run", "The cart stays empty", "--check", "node check.js"]);

    const [tooSoon, , , opened, broken, log, , , mended] = project.results();
    expect(tooSoon).toContain("Nothing listens on port 5173 in the sandbox");
    expect(opened).toContain('button "Add tea"');
    expect(broken).toMatch(/The console has 1 error.*Empty/s);
    expect(log).toContain("Cannot read properties of undefined (reading 'reduce')");
    expect(mended).toContain("Total: 4");
    expect(result).toMatchObject({ exitCode: 0, outcome: "success", changed_files: ["cart.js"] });
    expect(await project.approvals()).toEqual([]);
  });

  test("a page's origins wait for one approval, which a resume picks up, and a denied one stays out", async () => {
    const script = { "/a.js": 'document.title = "Loaded"' };
    const [scripts, images, denied] = await Promise.all(
      [script, {}, {}].map((pages) => startSite(pages, "127.0.0.2")),
    );
    const rules = [{ capability: "browser", origin: denied.url, verdict: "deny", reason: "No trackers." }];
    await gateway.admin.ok("POST /v1/policies", { id: "no-trackers", rules });
    const page = `<script src="${scripts.url}/a.js"></script><img src="${images.url}/a"><img src="${denied.url}/a">`;
    const project = await scripted([open("index.html"), open("index.html")], {
      files: { "index.html": page },
      token: { policy: "no-trackers" },
    });

    expect(await project.result(RUN)).toMatchObject({ exitCode: 3, outcome: "blocked" });
    const { id, arguments: args } = await project.pendingApproval();
    expect(args.urls).toEqual([scripts.url, images.url].sort());
    expect([scripts.hits, images.hits]).toEqual([[], []]);

    await project.approver.ok(`POST /v1/approvals/${id}/decision`, { decision: "approve" });
    expect(await project.result(["resume"])).toMatchObject({ exitCode: 0 });
    const [waiting, loaded] = project.results();
    expect(waiting).toContain("wait for an approver");
    expect(loaded).toMatch(/No trackers.*Title: Loaded/s);
    expect([scripts.hits, images.hits, denied.hits]).toEqual([["/a.js"], ["/a"], []]);
    expect(await project.approvals()).toMatchObject([{ id, status: "redeemed" }]);
  });

  test("--yes follows a redirect, and the host's loopback stays out of reach", async () => {
    const [host, target] = [
      await startSite({ "/": "Host" }),
      await startSite({ "/": "Arrived" }, "127.0.0.2"),
    ];
    const start = await startSite({ "/": redirectTo(target.url) }, "127.0.0.2");
    const project = await scripted([open(start.url), open(host.url)]);

    await project.result([...RUN, "--yes"], project.asApprover);

    expect(project.results()).toEqual([
      expect.stringContaining("Arrived"),
      expect.stringContaining("Nothing listens"),
    ]);
    expect(await project.approvals()).toHaveLength(2);
    expect(host.hits).toEqual([]);
  });

  test("with no sandbox loopback asks, and no approval opens the gateway", async () => {
    const host = await startSite({ "/": "On the host" });
    const project = await scripted([open(host.url), open(`${gateway.url}/health`)]);

    await project.result([...RUN, "--yes", "--no-sandbox"], project.asApprover);

    expect(project.results()).toEqual([
      expect.stringContaining("On the host"),
      expect.stringContaining("That is the gateway"),
    ]);
    expect(await project.approvals()).toHaveLength(2);
  });

  test("the browser ends with a runner that is killed", async () => {
    const [opened, never, TMPDIR] = [latch(), latch(), scratchFolder()];
    const project = await scripted([
      open("localhost:5173"),
      () => {
        opened.open();
        return never.opened;
      },
    ]);
    // Chromium and the way into the sandbox both have a folder of the run's on their command lines.
    const commandOf = (pid) => ifReadable(() => readFileSync(`/proc/${pid}/cmdline`, "utf8")) ?? "";
    const running = () =>
      readdirSync("/proc")
        .filter(Number)
        .map(commandOf)
        .filter((line) => line.includes(TMPDIR));

    const runner = project.gatehouse(RUN, { env: { TMPDIR } });
    await opened.opened;
    expect(running().join()).toContain("--headless");
    runner.kill("SIGKILL");
    await runner;

    await expect.poll(running, { timeout: 30_000 }).toEqual([]);
  });
});
